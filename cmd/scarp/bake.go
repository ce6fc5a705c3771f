package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

const bakedScene, bakedLightmap = "scene.toml", "lightmap.bin"

func bakeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bake INPUT -o DIR",
		Short: "Bake the sky's light, emission and bounces into a lightmap, and write a scene that uses it",
		Example: `  scarp bake room.toml -o baked && scarp render baked/scene.toml -o room.png
  scarp bake temple.glb --texel-size 0.05 --samples 256 -o baked`,
	}
	options, flags := bake.DefaultOptions(), command.Flags()
	dir := flags.StringP("output", "o", "", "the `folder` for "+bakedScene+" and "+bakedLightmap)
	flags.IntVar(&options.Resolution, "resolution", options.Resolution, "the objects together get about `N` x N texels, and the terrain as many")
	flags.Float64Var(&options.TexelSize, "texel-size", 0, "the width of the objects' texels in `metres`, whatever the resolution")
	flags.IntVar(&options.Samples, "samples", options.Samples, "the least `rays` from a texel; the noisiest get up to 8 times as many")
	flags.IntVar(&options.Bounces, "bounces", options.Bounces, "the most `times` that light bounces")
	quiet := flags.BoolP("quiet", "q", false, "show no progress")
	cli.Complete(command, "output", cli.Folders)
	open := cli.DocumentFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		if *dir == "" {
			return cli.Usagef("name the folder to write, as in -o baked")
		}
		if err := options.Validate(); err != nil {
			return cli.Usagef("--%w", err)
		}
		document, err := open(args)
		if err != nil {
			return err
		}
		if err := document.Set("lightmap.source", ""); err != nil { // an earlier bake may be gone or damaged
			return err
		}
		build, err := cli.Build(command, document)
		if err != nil {
			return err
		}
		text, err := bakedSceneText(document, strings.Join(args, ""), *dir)
		if err != nil {
			return err
		}
		return atomicfile.Together(func(files *atomicfile.Batch) error {
			if err := files.Folder(*dir); err != nil {
				return err
			}
			baked, err := bakeScene(command, build.Scene, options, *quiet)
			if err != nil {
				return err
			}
			if err := files.Write(filepath.Join(*dir, bakedLightmap), baked.Write); err != nil || text == nil {
				return err
			}
			return files.WriteText(filepath.Join(*dir, bakedScene), string(text))
		})
	}
	return command
}

// bakedSceneText returns the scene file that uses the bake, or nil if the input is that file already.
// It refuses to replace an input whose comments and layout would be lost.
func bakedSceneText(document *scenefile.Document, input, dir string) ([]byte, error) {
	var text, before bytes.Buffer
	if err := errors.Join(document.Set("lightmap.source", filepath.Join(dir, bakedLightmap)), document.Write(&text, dir)); err != nil {
		return nil, err
	}
	in, inErr := os.Stat(input)
	out, outErr := os.Stat(filepath.Join(dir, bakedScene))
	if inErr != nil || outErr != nil || !os.SameFile(in, out) {
		return text.Bytes(), nil
	}
	original, err := scenefile.Open(input, nil)
	if err != nil {
		return nil, err
	}
	written, err := os.ReadFile(input)
	switch err = errors.Join(err, original.Write(&before, dir)); {
	case err != nil || bytes.Equal(before.Bytes(), text.Bytes()):
		return nil, err
	case !bytes.Equal(before.Bytes(), written):
		return nil, cli.Usagef("%s would be replaced: choose another folder, or put lightmap.source = %q and any other settings in it", input, bakedLightmap)
	}
	return text.Bytes(), nil
}

func bakeScene(command *cobra.Command, scene *scarp.Scene, options bake.Options, quiet bool) (baked *lightmap.Lightmap, err error) {
	const steps, planned = 100, 0.03 // a scene that cannot be baked is refused before that share, with just one line
	bar := newProgress(steps, quiet, progressbar.OptionSetPredictTime(false))
	defer bar.end()
	options.Progress = func(stage string, done float64) {
		if done > planned {
			bar.show(stage, int(done*steps))
		}
	}
	var notes []string
	err = withDevice(func(device *gpu.Device) (err error) {
		baked, notes, err = bake.Bake(command.Context(), device, scene, options)
		return err
	})
	cli.PrintNotes(command, notes...)
	return baked, err
}
