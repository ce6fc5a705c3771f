package cli

import (
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// loadScene loads a document's scene and prints its notes.
func loadScene(command *cobra.Command, document *scenefile.Document) (*scenefile.Build, error) {
	build, err := document.Build(scenefile.BuildOptions{})
	if err != nil {
		return nil, err
	}
	PrintNotes(command, build.Notes...)
	return build, nil
}

// BuildToWrite loads a scene for a command that will write some files, and also returns the guard to write them with.
// An output that the document names as an input is refused before loading; one that an input refers to, straight after.
func BuildToWrite(command *cobra.Command, document *scenefile.Document, files ...output.File) (*scenefile.Build, *output.Guard, error) {
	input, guard := command.Flags().Arg(0), new(output.Guard)
	guard.ReadsDocument(input, document)
	if err := guard.Check(files...); err != nil {
		return nil, nil, err
	}
	build, err := loadScene(command, document)
	if err != nil {
		return nil, nil, err
	}
	guard.ReadsBuild(build)
	return build, guard, guard.Check(files...)
}

// PrintNotes prints notes, such as what was guessed or reduced, to the command's standard error.
func PrintNotes(command *cobra.Command, notes ...string) {
	for _, note := range notes {
		command.PrintErrln("note:", note)
	}
}
