// Scarp renders and inspects terrain without a window.
package main

import (
	"os"

	"github.com/scarp3d/scarp/internal/cli"
	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "scarp", Short: "Render terrain with compute tessellation on WebGPU"}
	root.AddCommand(renderCommand(), inspectCommand(), patchCommand())
	os.Exit(cli.Run(root))
}
