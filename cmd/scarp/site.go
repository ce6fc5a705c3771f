package main

import (
	"bytes"
	"cmp"
	"context"
	"image/jpeg"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/scarp3d/scarp/internal/site"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func siteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "site [INPUT] -o DIR",
		Short: "Write a static web page that shows the scene",
		Example: `  scarp site alps.tif --title "Mont Blanc" -o public
  scarp site valley.toml --camera lake -o public/valley`,
	}
	flags := command.Flags()
	dir := flags.StringP("output", "o", "", "the `folder` to write")
	title := flags.String("title", "", "the page's title, by default the input's name")
	view := cli.ViewFlag(command, "what to show at first")
	size := cli.SizeFlag(command, "1280x720", "the size of the still that stands in for the view, as `WxH`")
	cli.Complete(command, "output", cli.Folders)
	settings := cli.SettingFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if *dir == "" {
			return cli.Usagef("name the folder to write, as in -o public")
		}
		var still shot
		if still.width, still.height, err = size(); err != nil {
			return err
		}
		if still.view, err = view(); err != nil {
			return err
		}
		input := strings.Join(args, "")
		s := site.Site{Title: cmp.Or(*title, nameOf(input), "Scarp"), Name: cmp.Or(nameOf(input), "landscape"), View: still.view}
		s.Still = func(copied *scenefile.Document) ([]byte, error) {
			return await(command.Context(), func() ([]byte, error) { return drawStill(command, copied, still) })
		}
		if input != "" || settings() != nil {
			if s.Document, err = scenefile.Open(input, settings()); err != nil {
				return err
			}
			build, err := cli.Build(command, s.Document)
			if err != nil {
				return err
			}
			s.Used = build.Files
		}
		return atomicfile.Together(func(files *atomicfile.Batch) error {
			if err := files.Folder(*dir); err != nil {
				return err
			}
			return atomicfile.Hold(func() error { return s.Write(command.Context(), *dir) })
		})
	}
	return command
}

// await returns as soon as the context ends, without waiting for a driver that may be compiling shaders.
func await(ctx context.Context, work func() ([]byte, error)) ([]byte, error) {
	var result []byte
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-finished:
		return result, err
	}
}

// nameOf turns maps/alps.tif into alps, and shape:torus into torus.
func nameOf(input string) string {
	if whole, err := filepath.Abs(input); err == nil && input != "" { // which names the folder "."
		input = filepath.Base(whole)
	}
	input = input[strings.LastIndex(input, ":")+1:]
	return strings.TrimLeft(strings.TrimSuffix(input, filepath.Ext(input)), `./\`)
}

// drawStill returns a JPEG. A site can do without one, so that a machine with no adapter can still publish.
func drawStill(command *cobra.Command, document *scenefile.Document, s shot) (still []byte, err error) {
	if s.scene, _, err = document.Scene(); err != nil {
		return nil, err
	}
	if adapters, err := gpu.Adapters(); err != nil || len(adapters) == 0 {
		cli.PrintNotes(command, "there is no GPU adapter to draw with, so the page has no still")
		return nil, nil
	}
	fitMap(s.scene, s.width, s.height)
	s.scene.Render.Transparent = false
	var file bytes.Buffer
	err = withRenderer(func(renderer *scarp.Renderer) error {
		picture, err := renderer.ImageContext(command.Context(), s.scene, s.view, s.width, s.height)
		if err != nil {
			return err
		}
		return jpeg.Encode(&file, picture, &jpeg.Options{Quality: 70})
	})
	return file.Bytes(), err
}
