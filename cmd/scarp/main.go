// Scarp renders, exports, bakes, publishes and inspects terrain and meshes without a window.
// Each subcommand is in the file of its name, and is listed in commands. docs/commands.md is the manual.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/spf13/cobra"
)

// commands lists the constructors of the subcommands.
var commands = []func() *cobra.Command{renderCommand, exportCommand, inspectCommand, patchCommand, bakeCommand, siteCommand, benchCommand}

func main() {
	root := &cobra.Command{
		Use:   "scarp",
		Short: "Render terrain and meshes with compute tessellation on WebGPU",
		Long: `Render terrain and meshes with compute tessellation on WebGPU.

An INPUT is a scene (.toml), elevation data, a mesh, a folder or zip of textures, or a built-in such as shape:torus or builtin:conifer.
Without one, it is the built-in landscape.`,
		Example: `  scarp render -o landscape.png
  scarp inspect dem.tif
  scarp render dem.tif --set sun.elevation=10 -o dem.jpg
  scarp export model.glb --set material.source=rocks.zip -o rocky.glb
  scarp site dem.tif -o public`,
	}
	for _, newCommand := range commands {
		command := newCommand()
		cli.AdapterFlags(command) // each of them opens or lists adapters
		root.AddCommand(command)
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(scarp completion bash)\n  scarp completion fish > ~/.config/fish/completions/scarp.fish"
	}
	var notes strings.Builder // buffered, so that a failure prints only its one line
	root.SetErr(&notes)
	status := cli.Run(root)
	if status == 0 {
		fmt.Fprint(os.Stderr, notes.String())
	}
	os.Exit(status)
}
