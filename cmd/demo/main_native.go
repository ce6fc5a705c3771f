//go:build !js

package main

import (
	"os"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/viewer"
	"github.com/scarp3d/scarp/internal/tool/viewer/desktop"
	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func main() {
	command := &cobra.Command{
		Use:   "demo [INPUT]",
		Short: "Show elevation data, a model, a texture set or a scene in a window, or else the built-in landscape",
		Example: `  demo
  demo alps.tif --set sun.elevation=10
  demo model.glb --set material.source=rocks.zip --view wireframe
  source <(demo completion bash)`,
	}
	var examples []string
	for _, e := range gallery.Examples() {
		examples = append(examples, e.Name)
	}
	size := cli.SizeFlag(command, "1440x810", "the window's size, as `WxH`")
	chosenView := cli.ViewFlag(command, "what to show")
	example := command.Flags().String("example", "", "the `name` of a scene of the gallery: "+strings.Join(examples, ", "))
	cli.Complete(command, "example", cli.Words(examples...))
	governed := command.Flags().Bool("governor", true, "vary the render scale and the error to hold the display's frame rate")
	sets := cli.SettingFlags(command)
	cli.AdapterFlags(command)

	var status int // of the window's process
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		options := app.Options{Title: "Scarp", AskToClose: true}
		options.Width, options.Height, err = size()
		if err != nil {
			return err
		}
		view, err := chosenView()
		if err != nil {
			return err
		}
		input := strings.Join(args, "")
		if *example != "" && (input != "" || !slices.Contains(examples, *example)) {
			return cli.Usagef("--example takes no INPUT, and is one of %s", strings.Join(examples, ", "))
		}
		if !desktop.Supervised() {
			if *example == "" {
				if _, err := scenefile.Open(input, sets()); err != nil { // before a window opens
					return err
				}
			}
			status, err = desktop.Supervise()
			return err
		}

		checkpoint, err := desktop.ReadCheckpoint()
		if err != nil {
			return err
		}
		v := viewer.New()
		v.Devices.WarmUps, v.Display.Ungoverned = true, !*governed
		v.View.Set(view)
		switch {
		case checkpoint.Session != nil:
			options.Width, options.Height = max(checkpoint.Width, 1), max(checkpoint.Height, 1)
			v.Resume(checkpoint.Session, checkpoint.Documents)
			v.Notices.Tell("The GPU was reset, and the scene has been restored")
		case *example != "":
			v.Loader.OpenExample(*example, sets()...)
		default:
			v.Loader.Open(input, sets())
		}
		window, err := app.Open(options)
		if err != nil {
			return err
		}
		defer window.Close()
		return desktop.Run(v, window)
	}
	os.Exit(max(cli.Run(command), status))
}
