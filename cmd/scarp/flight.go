package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/flight"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

const mostFrames = 100_000

// film is the flags that make render write numbered frames.
type film struct {
	command   *cobra.Command
	turntable bool
	through   string
	frames    int
	quiet     bool
}

func filmFlags(command *cobra.Command) *film {
	f, flags := &film{command: command}, command.Flags()
	flags.BoolVar(&f.turntable, "turntable", false, "write numbered frames of one turn about the camera's target")
	flags.StringVar(&f.through, "flight", "", "write numbered frames of a flight through saved `cameras`: a,b,c or all")
	flags.IntVar(&f.frames, "frames", 120, "the `number` of frames of a turntable or a flight")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
	cli.Complete(command, "flight", cli.Cameras)
	return f
}

func (f *film) flies() bool { return f.command.Flags().Changed("flight") }

func (f *film) wanted() bool { return f.turntable || f.flies() }

func (f *film) check() error {
	changed := f.command.Flags().Changed
	switch {
	case f.turntable && f.flies():
		return cli.Usagef("choose one of --turntable and --flight")
	case changed("frames") && !f.wanted():
		return cli.Usagef("--frames needs --turntable or --flight")
	case f.frames < 1 || f.frames > mostFrames:
		return cli.Usagef("--frames %d: give a number from 1 to %d", f.frames, mostFrames)
	case f.flies() && (changed("camera") || changed("eye") || changed("target")):
		return cli.Usagef("--flight takes its places from the saved cameras, not from --camera, --eye or --target")
	}
	return nil
}

// cameras returns the camera of each frame. For a flight, the document must have no saved camera chosen.
func (f *film) cameras(document *scenefile.Document, build *scenefile.Build, s shot) ([]scarp.Camera, error) {
	var ground flight.Ground
	if s.scene.Terrain != nil {
		ground = s.scene.Terrain.HeightAt
	}
	if f.turntable {
		path, raised, err := flight.Turntable(s.scene.Camera, f.frames, ground)
		if err != nil {
			return nil, cli.Usagef("--turntable: %w", err)
		}
		if raised > 0 {
			f.command.PrintErrf("note: the turntable is raised by %.4g m to clear the ground\n", raised)
		}
		return path, nil
	}
	names := strings.Split(f.through, ",")
	if f.through == "all" {
		names = document.Cameras()
	}
	var keys []scarp.Camera
	for _, name := range names {
		name = strings.TrimSpace(name)
		if !slices.Contains(document.Cameras(), name) {
			return nil, cli.Usagef("--flight: there is no saved camera %q; the scene has %q", name, document.Cameras())
		}
		chosen := document.Clone()
		if err := chosen.Set("camera.name", name); err != nil {
			return nil, err
		}
		looking, err := chosen.Build(scenefile.BuildOptions{Earlier: build})
		if err != nil {
			return nil, err
		}
		seen := looking.Scene
		fitMap(seen, s.width, s.height)
		if f.command.Flags().Changed("fov") {
			seen.Camera.FOV = s.scene.Camera.FOV
		}
		keys = append(keys, seen.Camera)
	}
	path, err := flight.Through(keys, f.frames, ground)
	if err != nil {
		return nil, cli.Usagef("--flight %s: %w", f.through, err)
	}
	return path, nil
}

var frameNumber = regexp.MustCompile(`%(0\d)?d`)

// frameName puts a frame's number in place of a file name's %d or %04d, or else before its extension.
func frameName(path string, number, frames int) string {
	dir, name := filepath.Split(path)
	if frameNumber.MatchString(name) {
		return dir + frameNumber.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, number) })
	}
	extension, digits := filepath.Ext(name), max(4, len(strconv.Itoa(frames)))
	return fmt.Sprintf("%s_%0*d%s", strings.TrimSuffix(path, extension), digits, number, extension)
}

// files returns the pictures that the path of -o stands for. Only a %d in it names the frames: without one their
// names are of Scarp's making, and may be those of somebody's photographs.
func (f *film) files(path string) []output.File {
	if !f.wanted() {
		return []output.File{output.Named(path, "the picture (-o)")}
	}
	files := make([]output.File, f.frames)
	for i := range files {
		files[i] = output.File{Path: frameName(path, i+1, f.frames), Role: "a frame (-o)", Named: frameNumber.MatchString(filepath.Base(path))}
	}
	return files
}

// write draws the frames into a batch.
func (f *film) write(files *output.Batch, renderer *scarp.Renderer, draw drawFunc, s shot, cameras []scarp.Camera, frames []output.File) error {
	bar := newProgress(len(cameras), f.quiet, progressbar.OptionShowCount())
	defer bar.end()
	for i, camera := range cameras {
		s.scene.Camera = camera
		encode, err := draw(f.command.Context(), renderer, s)
		if err == nil {
			err = writeFrame(files, frames[i], encode)
		}
		if err != nil {
			return err
		}
		bar.show("frames", i+1)
	}
	return nil
}

// writeFrame seals every frame, so that its bytes do not depend on how it was named.
func writeFrame(files *output.Batch, frame output.File, encode func(io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return err
	}
	return files.WriteSealed(frame, data.Bytes())
}
