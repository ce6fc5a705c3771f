//go:build !js

package main

import (
	"os"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/scarp3d/scarp/internal/viewer"
	"github.com/spf13/cobra"
)

func main() {
	command := &cobra.Command{
		Use:   "demo [INPUT]",
		Short: "Show elevation data, a model, a texture set or a scene in a window, or else the built-in landscape",
	}
	size := command.Flags().String("size", "1280x720", "the window's size, as `WxH`")
	viewName := command.Flags().String("view", string(scarp.Shaded), "what to show: "+cli.ViewNames())
	sets := cli.SettingFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		options := app.Options{Title: "Scarp"}
		if options.Width, options.Height, err = cli.ParseSize(*size); err != nil {
			return err
		}
		view, err := cli.ParseView(*viewName)
		if err != nil {
			return err
		}
		window, err := app.Open(options)
		if err != nil {
			return err
		}
		defer window.Close()
		v := viewer.New()
		v.SetView(view)
		v.Open(strings.Join(args, ""), sets())
		return v.Run(window, viewer.Front{})
	}
	os.Exit(cli.Run(command))
}
