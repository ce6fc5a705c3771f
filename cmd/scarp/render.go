package main

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func renderCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "render [INPUT] -o FILE",
		Short: "Render an elevation file, a mesh, a texture set or the built-in landscape to a picture",
		Example: `  scarp render -o landscape.png
  scarp render alps.png --set terrain.cell_size=30 --set terrain.height_scale=0.1 -o alps.jpg
  scarp render alps.png --view position --stats stats.json -o position.pfm
  scarp render spot.obj --turntable --frames 90 -o frames/spot.png
  scarp render valley.toml --flight pass,lake,summit -o frames/%03d.jpg`,
	}
	output := command.Flags().StringP("output", "o", "", "the `file` to write: .png, .jpg, or .pfm for raw floats")
	size := command.Flags().String("size", "1280x720", "the picture's size, as `WxH`")
	viewName := command.Flags().String("view", string(scarp.Shaded), "what to show: "+cli.ViewNames())
	statsPath := command.Flags().String("stats", "", "a JSON `file` for the frame's figures")
	film, open := filmFlags(command), cli.DocumentFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		draw, err := pictureFormat(*output)
		if err = cmp.Or(err, film.check()); err != nil {
			return err
		}
		var shot shot
		if shot.width, shot.height, err = cli.ParseSize(*size); err != nil {
			return err
		}
		if shot.view, err = cli.ParseView(*viewName); err != nil {
			return err
		}
		document, err := open(args)
		if err == nil && film.flies() {
			err = document.Set("camera.name", "") // what one camera leaves out must not come from another
		}
		if err != nil {
			return err
		}
		build, err := buildScene(command, document)
		if err != nil {
			return err
		}
		shot.scene = build.Scene
		fitMap(shot.scene, shot.width, shot.height)
		var cameras []scarp.Camera
		if film.wanted() {
			if cameras, err = film.cameras(document, build, shot); err != nil {
				return err
			}
		}
		return withRenderer(func(renderer *scarp.Renderer) (err error) {
			if film.wanted() {
				err = inFolder(filepath.Dir(*output), func() error { return film.write(renderer, draw, shot, cameras, *output) })
			} else {
				err = writePicture(renderer, draw, shot, *output)
			}
			if err != nil || *statsPath == "" {
				return err
			}
			stats, err := renderer.Stats()
			if err != nil {
				return err
			}
			return atomicfile.Write(*statsPath, func(w io.Writer) error { return writeJSON(w, stats) })
		})
	}
	return command
}

// buildScene loads a document's scene and prints what was guessed.
func buildScene(command *cobra.Command, document *scenefile.Document) (*scenefile.Build, error) {
	build, err := document.Build(scenefile.BuildOptions{})
	if err != nil {
		return nil, err
	}
	for _, note := range build.Notes {
		command.PrintErrln("note:", note)
	}
	return build, nil
}

func writePicture(renderer *scarp.Renderer, draw drawFunc, s shot, path string) error {
	encode, err := draw(renderer, s)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, encode); err != nil {
		return err
	}
	return writeWorldFile(path, s.scene, s.width, s.height)
}

func withRenderer(use func(*scarp.Renderer) error) error {
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()
	return use(renderer)
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
