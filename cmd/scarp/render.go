package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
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
	path := command.Flags().StringP("output", "o", "", "the `file` to write: .png, .jpg, or .pfm for raw floats")
	size := cli.SizeFlag(command, "1280x720", "the picture's size, as `WxH`")
	view := cli.ViewFlag(command, "what to show")
	statsPath := command.Flags().String("stats", "", "a JSON `file` for the frame's figures")
	cli.Complete(command, "output", cli.Files("png", "jpg", "jpeg", "pfm"))
	cli.Complete(command, "stats", cli.Files("json"))
	frames, open := sequenceFlags(command), cli.DocumentFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		draw, err := pictureFormat(*path)
		err = cmp.Or(err, frames.check())
		if err != nil {
			return err
		}
		var spec pictureSpec
		spec.width, spec.height, err = size()
		if err != nil {
			return err
		}
		spec.view, err = view()
		if err != nil {
			return err
		}
		document, err := open(args)
		if err == nil && frames.isFlight() {
			err = document.Set("camera.name", "") // so that a key camera does not inherit values from the scene's chosen one
		}
		if err != nil {
			return err
		}
		pictures, statsFile := frames.files(*path), output.Named(*statsPath, "the figures (--stats)")
		build, guard, err := cli.BuildToWrite(command, document, append(pictures, statsFile)...)
		if err != nil {
			return err
		}
		spec.scene = build.Scene
		fitMapCamera(spec.scene, spec.width, spec.height)
		var cameras []scarp.Camera
		var georef *georeference
		if frames.isRequested() {
			cameras, err = frames.cameras(document, build, spec)
		} else {
			georef = georeferenceOf(spec)
		}
		if err != nil {
			return err
		}
		return guard.Together(func(files *output.Batch) error {
			if frames.isRequested() {
				if err := files.Folder(filepath.Dir(*path)); err != nil {
					return err
				}
			}
			for _, picture := range pictures {
				notes, err := writeSideFiles(guard, files, picture.Path, georef)
				cli.PrintNotes(command, notes...)
				if err != nil {
					return err
				}
			}
			var statsWriter io.Writer
			if statsFile.Path != "" {
				statsWriter, err = files.Create(statsFile)
				if err != nil {
					return err
				}
			}
			if err := prepare(command, spec.scene); err != nil {
				return err
			}
			return withRenderer(func(renderer *scarp.Renderer) (err error) {
				if frames.isRequested() {
					err = frames.write(files, renderer, draw, spec, cameras, pictures)
				} else {
					err = writePicture(command.Context(), files, renderer, draw, spec, pictures[0])
				}
				if err != nil || statsWriter == nil {
					return err
				}
				stats, err := renderer.Stats()
				if err != nil {
					return err
				}
				return writeJSON(statsWriter, stats)
			})
		})
	}
	return command
}

// writePicture creates its file before it draws, so that a bad path fails at once.
func writePicture(ctx context.Context, files *output.Batch, renderer *scarp.Renderer, draw drawFunc, s pictureSpec, picture output.File) error {
	file, err := files.Create(picture)
	if err != nil {
		return err
	}
	encode, err := draw(ctx, renderer, s)
	if err == nil {
		err = encode(file)
	}
	return cmp.Or(err, file.Close())
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
