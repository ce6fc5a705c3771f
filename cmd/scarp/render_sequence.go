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

const (
	maxFrames        = 100_000
	minRate, maxRate = 0.01, 1000 // frames a second
)

// sequence holds the flags that make render write numbered frames: a turntable or a flight.
type sequence struct {
	command   *cobra.Command
	turntable bool
	keyNames  string // the value of --flight
	frames    int
	rate      float64 // frames a second
	quiet     bool
}

func sequenceFlags(command *cobra.Command) *sequence {
	f, flags := &sequence{command: command}, command.Flags()
	flags.BoolVar(&f.turntable, "turntable", false, "write numbered frames of one turn about the camera's target")
	flags.StringVar(&f.keyNames, "flight", "", "write numbered frames of a flight through saved `cameras`: a,b,c or all")
	flags.IntVar(&f.frames, "frames", 120, "the `number` of frames of a turntable or a flight")
	flags.Float64Var(&f.rate, "fps", 30, "the `rate` that the frames will be played at, by which the wind moves between them")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
	cli.Complete(command, "flight", cli.Cameras)
	return f
}

func (f *sequence) isFlight() bool { return f.command.Flags().Changed("flight") }

func (f *sequence) isRequested() bool { return f.turntable || f.isFlight() }

func (f *sequence) check() error {
	changed := f.command.Flags().Changed
	switch {
	case f.turntable && f.isFlight():
		return cli.Usagef("choose one of --turntable and --flight")
	case changed("frames") && !f.isRequested():
		return cli.Usagef("--frames needs --turntable or --flight")
	case changed("fps") && !f.isRequested():
		return cli.Usagef("--fps needs --turntable or --flight")
	case !(f.rate >= minRate && f.rate <= maxRate):
		return cli.Usagef("--fps %g: give a number from %g to %d", f.rate, minRate, maxRate)
	case f.frames < 1 || f.frames > maxFrames:
		return cli.Usagef("--frames %d: give a number from 1 to %d", f.frames, maxFrames)
	case f.isFlight() && (changed("camera") || changed("eye") || changed("target")):
		return cli.Usagef("--flight takes its places from the saved cameras, not from --camera, --eye or --target")
	}
	return nil
}

// cameras returns the camera of each frame. For a flight, the document's camera.name must be empty.
func (f *sequence) cameras(document *scenefile.Document, build *scenefile.Build, s pictureSpec) ([]scarp.Camera, error) {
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
	names := strings.Split(f.keyNames, ",")
	if f.keyNames == "all" {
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
		built, err := chosen.Build(scenefile.BuildOptions{Earlier: build})
		if err != nil {
			return nil, err
		}
		scene := built.Scene
		fitMapCamera(scene, s.width, s.height)
		if f.command.Flags().Changed("fov") {
			scene.Camera.FOV = s.scene.Camera.FOV
		}
		keys = append(keys, scene.Camera)
	}
	path, err := flight.Through(keys, f.frames, ground)
	if err != nil {
		return nil, cli.Usagef("--flight %s: %w", f.keyNames, err)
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

// files returns the output files for the path given with -o. Frames count as named by the user only if the path has a %d.
// Otherwise Scarp makes up the names, which may be those of the user's own pictures.
func (f *sequence) files(path string) []output.File {
	if !f.isRequested() {
		return []output.File{output.Named(path, "the picture (-o)")}
	}
	files := make([]output.File, f.frames)
	for i := range files {
		files[i] = output.File{Path: frameName(path, i+1, f.frames), Role: "a frame (-o)", Named: frameNumber.MatchString(filepath.Base(path))}
	}
	return files
}

// write draws the frames into a batch.
func (f *sequence) write(files *output.Batch, renderer *scarp.Renderer, draw drawFunc, s pictureSpec, cameras []scarp.Camera, frames []output.File) error {
	bar := newProgress(len(cameras), f.quiet, progressbar.OptionShowCount())
	defer bar.end()
	start := s.scene.Time
	for i, camera := range cameras {
		s.scene.Camera, s.scene.Time = camera, start+float64(i)/f.rate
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

// writeFrame seals a frame, even one that the user named, so that its bytes do not depend on the form of -o.
func writeFrame(files *output.Batch, frame output.File, encode func(io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return err
	}
	return files.WriteSealed(frame, data.Bytes())
}
