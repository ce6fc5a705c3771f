package cli

import (
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// Build loads a document's scene and prints what was guessed.
func Build(command *cobra.Command, document *scenefile.Document) (*scenefile.Build, error) {
	build, err := document.Build(scenefile.BuildOptions{})
	if err != nil {
		return nil, err
	}
	PrintNotes(command, build.Notes...)
	return build, nil
}

// BuildToWrite is [Build] for a command that will write some files, with the guard that it returns.
// It refuses a file that the document names before loading anything, and one that those refer to straight after.
func BuildToWrite(command *cobra.Command, document *scenefile.Document, files ...output.File) (*scenefile.Build, *output.Guard, error) {
	input, guard := command.Flags().Arg(0), new(output.Guard)
	guard.ReadsDocument(input, document)
	if err := guard.Check(files...); err != nil {
		return nil, nil, err
	}
	build, err := Build(command, document)
	if err != nil {
		return nil, nil, err
	}
	guard.ReadsBuild(build)
	return build, guard, guard.Check(files...)
}

// PrintNotes tells of what was guessed or had to give.
func PrintNotes(command *cobra.Command, notes ...string) {
	for _, note := range notes {
		command.PrintErrln("note:", note)
	}
}
