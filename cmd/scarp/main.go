// Scarp renders, exports and inspects terrain and meshes without a window.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/scarp3d/scarp/internal/cli"
	"github.com/spf13/cobra"
)

// commands makes the subcommands.
var commands = []func() *cobra.Command{renderCommand, exportCommand, inspectCommand, patchCommand, bakeCommand, siteCommand, benchCommand}

func main() {
	root := &cobra.Command{Use: "scarp", Short: "Render terrain and meshes with compute tessellation on WebGPU"}
	for _, command := range commands {
		root.AddCommand(command())
	}
	var notes strings.Builder // held back, so that a failure is one line
	root.SetErr(&notes)
	status := cli.Run(root)
	if status == 0 {
		fmt.Fprint(os.Stderr, notes.String())
	}
	os.Exit(status)
}
