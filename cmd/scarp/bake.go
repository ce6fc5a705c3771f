package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/scrub"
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
		plan, err := planBake(document, strings.Join(args, ""), *dir)
		if err != nil {
			return err
		}
		build, guard, err := cli.BuildToWrite(command, document, plan.lightmap, plan.scene)
		if err != nil {
			return err
		}
		cli.PrintNotes(command, plan.notes...)
		return guard.Together(func(files *output.Batch) error {
			if err := files.Folder(*dir); err != nil {
				return err
			}
			if err := prepare(command, build.Scene); err != nil {
				return err
			}
			baked, err := bakeScene(command, build.Scene, options, *quiet)
			if err != nil {
				return err
			}
			if err := files.Write(plan.lightmap, baked.Write); err != nil || plan.scene.Path == "" {
				return err
			}
			return files.WriteSealed(plan.scene, plan.sceneText)
		})
	}
	return command
}

// bakePlan is the files that a bake will write.
type bakePlan struct {
	lightmap  output.File
	scene     output.File // its path is empty if the existing scene file already has the same settings
	sceneText []byte
	notes     []string
}

// planBake chooses the output files. The lightmap takes a numbered name if a foreign file has the usual one.
func planBake(document *scenefile.Document, input, dir string) (p bakePlan, err error) {
	first := filepath.Join(dir, bakedLightmap)
	p.lightmap = output.File{Path: first, Role: "the lightmap", Ours: isLightmap}
	for n := 2; new(output.Guard).Check(p.lightmap) != nil; n++ {
		p.lightmap.Path = output.Numbered(first, n)
	}
	if p.lightmap.Path != first {
		p.notes = append(p.notes, fmt.Sprintf("%s is kept, since it is not a lightmap that Scarp can read; the new one is %s", first, p.lightmap.Path))
	}

	var text bytes.Buffer
	baked := document.Clone()
	if err := errors.Join(baked.Set("lightmap.source", p.lightmap.Path), baked.Write(&text, dir)); err != nil {
		return p, err
	}
	scene := output.File{Path: filepath.Join(dir, bakedScene), Role: "the baked scene", Updates: true}
	if hasSameSettings(scene.Path, text.Bytes()) {
		return p, nil
	}
	in, inErr := os.Stat(input)
	out, outErr := os.Stat(scene.Path)
	if inErr == nil && outErr == nil && os.SameFile(in, out) && !output.Sealed(scene.Path) {
		return p, cli.Usagef("%s would be replaced: it is both the input and the baked scene; choose another folder, or put lightmap.source = %q and any other settings in it",
			input, filepath.Base(p.lightmap.Path))
	}
	p.scene, p.sceneText = scene, text.Bytes()
	if scenefile.KindOf(input) == scenefile.SceneFile {
		original, err := os.ReadFile(input)
		if err != nil {
			return p, err
		}
		p.sceneText = append(scrub.TOMLNotices(original), p.sceneText...)
	}
	return p, nil
}

// isLightmap reports whether a file is an unedited lightmap. The format has its own checksum, so it needs no seal.
func isLightmap(path string) bool {
	_, err := lightmap.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	return err == nil
}

// hasSameSettings reports whether a scene file has the settings of some text, whatever its comments and layout.
func hasSameSettings(path string, text []byte) bool {
	var written bytes.Buffer
	document, err := scenefile.Open(path, nil)
	return err == nil && document.Write(&written, filepath.Dir(path)) == nil && bytes.Equal(written.Bytes(), text)
}

func bakeScene(command *cobra.Command, scene *scarp.Scene, options bake.Options, quiet bool) (baked *lightmap.Lightmap, err error) {
	// The bar appears only after planning, so that a scene that cannot be baked is refused in one line.
	const steps, planned = 100, 0.03 // steps of the bar, and the fraction of the work that is planning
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
