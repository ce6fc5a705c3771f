package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/jpeg"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/site"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func siteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "site [INPUT] -o DIR",
		Short: "Write a static web page that shows the scene",
		Example: `  scarp site alps.tif --title "Mont Blanc" -o public
  scarp site valley.toml --camera lake -o public/valley
  scarp site baked/scene.toml --allow . -o public`,
	}
	flags := command.Flags()
	dir := flags.StringP("output", "o", "", "the `folder` to write")
	title := flags.String("title", "", "the page's title, by default the input's name")
	view := cli.ViewFlag(command, "what to show at first")
	size := cli.SizeFlag(command, "1280x720", "the size of the still that stands in for the view, as `WxH`")
	allowed := flags.StringArray("allow", nil, "a `folder` outside the scene's own whose files may be published; may be repeated")
	flags.BoolP("quiet", "q", false, "show no progress")
	cli.Complete(command, "output", cli.Folders)
	cli.Complete(command, "allow", cli.Folders)
	settings := cli.SettingFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if *dir == "" {
			return cli.Usagef("name the folder to write, as in -o public")
		}
		var still pictureSpec
		still.width, still.height, err = size()
		if err != nil {
			return err
		}
		still.view, err = view()
		if err != nil {
			return err
		}
		input := strings.Join(args, "")
		s := site.Site{Title: cmp.Or(*title, siteNameOf(input), "Scarp"), Name: cmp.Or(siteNameOf(input), "landscape"), View: still.view}
		s.Prepare = func(copied *scarp.Scene) error { return prepare(command, copied) }
		s.Still = func(copied *scarp.Scene) ([]byte, error) {
			still.scene = copied
			return drawStill(command, still)
		}
		if err := site.CheckFolder(*dir); err != nil {
			return err
		}
		guard := new(output.Guard)
		if input != "" || settings() != nil {
			document, err := scenefile.Open(input, settings())
			if err != nil {
				return err
			}
			s.Scene, err = site.NewScene(command.Context(), document, site.Consent{Input: input, Sets: settings(), Folders: *allowed})
			if err != nil {
				return err
			}
			s.Build, guard, err = cli.BuildToWrite(command, document)
			if err != nil {
				return err
			}
		}
		report, err := s.Write(command.Context(), *dir, guard)
		if err != nil {
			return err
		}
		cli.PrintNotes(command, report.Notes...)
		return listPublished(command.OutOrStdout(), *dir, report.Files)
	}
	return command
}

// listPublished prints the size in bytes and the path of each file of a site.
func listPublished(w io.Writer, dir string, sizes map[string]int64) error {
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		fmt.Fprintf(&list, "%11d  %s\n", sizes[name], site.Printable(filepath.Join(dir, name)))
	}
	_, err := io.WriteString(w, list.String())
	return err
}

// siteNameOf turns maps/alps.tif into alps, and shape:torus into torus.
func siteNameOf(input string) string {
	if whole, err := filepath.Abs(input); err == nil && input != "" { // so that "." gives the folder's name
		input = filepath.Base(whole)
	}
	input = input[strings.LastIndex(input, ":")+1:]
	return strings.TrimLeft(strings.TrimSuffix(input, filepath.Ext(input)), `./\`)
}

// drawStill returns the page's still as a JPEG, or nil on a machine with no adapter: a site works without one.
func drawStill(command *cobra.Command, s pictureSpec) (still []byte, err error) {
	if adapters, err := gpu.Adapters(); err != nil || len(adapters) == 0 {
		cli.PrintNotes(command, "there is no GPU adapter to draw with, so the page has no still")
		return nil, nil
	}
	fitMapCamera(s.scene, s.width, s.height)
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
