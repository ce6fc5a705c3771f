package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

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
		scene, err := cli.Scene(command, document)
		if err != nil {
			return err
		}
		text, err := bakedSceneText(document, strings.Join(args, ""), *dir)
		if err != nil {
			return err
		}
		// From here a signal must not end the program: that would leave an empty folder or a temporary file.
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return inFolder(*dir, func() error {
			baked, err := bakeScene(ctx, command, scene, options, *quiet)
			if err != nil {
				return err
			}
			if err := atomicfile.Write(filepath.Join(*dir, bakedLightmap), baked.Write); err != nil || text == nil {
				return err
			}
			return atomicfile.Write(filepath.Join(*dir, bakedScene), func(w io.Writer) error {
				_, err := w.Write(text)
				return err
			})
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

// inFolder makes a folder before the work, so that a bad path fails at once, and leaves no new empty one after a failure.
func inFolder(dir string, work func() error) error {
	_, absent := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	err := work()
	if err != nil && errors.Is(absent, fs.ErrNotExist) {
		_ = os.Remove(dir) // it fails only if there is something to keep
	}
	return err
}

// bakeScene returns as soon as the context ends, without waiting for a driver that may be compiling shaders.
func bakeScene(ctx context.Context, command *cobra.Command, scene *scarp.Scene, options bake.Options, quiet bool) (*lightmap.Lightmap, error) {
	const steps, planned = 100, 0.03 // a scene that cannot be baked is refused before that share, with just one line
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(!quiet),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30))
	var shown atomic.Bool
	options.Progress = func(stage string, done float64) {
		if done > planned {
			shown.Store(!quiet)
			bar.Describe(stage)
			_ = bar.Set(int(done * steps)) // a bake goes on without its progress
		}
	}
	defer func() {
		if shown.Load() {
			_, _ = os.Stderr.WriteString("\n") // likewise
		}
	}()

	var baked *lightmap.Lightmap
	var notes []string
	finished := make(chan error, 1)
	go func() {
		device, err := gpu.Open()
		if err == nil {
			baked, notes, err = bake.Bake(ctx, device, scene, options)
			device.Close()
		}
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-finished:
		for _, note := range notes {
			command.PrintErrln("note:", note)
		}
		return baked, err
	}
}
