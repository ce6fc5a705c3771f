//go:build !js

package main

import (
	"os"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/spf13/cobra"
)

func main() {
	command := &cobra.Command{
		Use:   "demo [INPUT]",
		Short: "Show an elevation file, or the built-in landscape, in a window",
	}
	size := command.Flags().String("size", "1280x720", "the window's size, as `WxH`")
	viewName := command.Flags().String("view", string(scarp.Shaded), "what to show: "+cli.ViewNames())
	load := cli.SceneFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		desktop := host{quitKey: "Escape", ready: func() {
			for _, control := range append(controls, [2]string{"Esc", "quit"}) {
				command.PrintErrf("%-20s %s\n", control[0], control[1])
			}
		}}
		if desktop.options.Width, desktop.options.Height, err = cli.ParseSize(*size); err != nil {
			return err
		}
		view, err := cli.ParseView(*viewName)
		if err != nil {
			return err
		}
		scene, err := load(args)
		if err != nil {
			return err
		}
		device, err := gpu.Open()
		if err != nil {
			return err
		}
		defer device.Close()
		return desktop.show(device, newViewer(scene, view))
	}
	os.Exit(cli.Run(command))
}
