package cli

import (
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

// PrintNotes tells of what was guessed or had to give.
func PrintNotes(command *cobra.Command, notes ...string) {
	for _, note := range notes {
		command.PrintErrln("note:", note)
	}
}
