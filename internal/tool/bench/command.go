package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/spf13/cobra"
)

// startName selects the time to the first picture in --workloads, as if it were a workload.
const startName = "start"

const (
	maxFrames                  = 100_000
	maxLeadIn                  = pathFrames / 2 // before its start, a path may soon run into the ground
	defaultSamples, maxSamples = 64, 256
)

var phases = []string{steadyPhase, turnPhase, cutPhase}

func workloadNames() []string {
	list := []string{startName}
	for _, w := range Workloads() {
		list = append(list, w.Name)
	}
	return list
}

// Command returns the benchmark as a command, with baselines unless they are nil.
func Command(baselines Baselines) *cobra.Command {
	command := &cobra.Command{
		Use: "bench", Args: cobra.NoArgs,
		Short: "Fly fixed paths, and report the time, triangles, memory and measured error of the frames",
		Example: "  scarp bench --data data --json bench.json\n  scarp bench --workloads 'mountains*' --size 640x360 --frames 20\n" +
			"  scarp bench --workloads landscape-shaded --release build/player --quality",
	}
	plan := Plan{Baselines: baselines, Progress: os.Stderr}
	flags := command.Flags()
	flags.StringVar(&plan.Data, "data", os.Getenv("SCARP_TEST_DATA"), "the `folder` of real data, by default $SCARP_TEST_DATA; without it, only the generated workloads run")
	flags.IntVar(&plan.Frames, "frames", 0, "consecutive timed frames of each path, which has 120 (default 120, or 6 on a software adapter)")
	flags.IntVar(&plan.LeadIn, "lead-in", 0, "frames before those (default 16, or 4 on a software adapter without --quality)")
	flags.StringVar(&plan.Release, "release", "", "the `file` that make player builds, to compare with the release or another commit")
	flags.StringSliceVar(&plan.Quality, "quality", nil, "compare shaded frames with stills, in all `phases` of the flight or those given")
	flags.Lookup("quality").NoOptDefVal = strings.Join(phases, ",")
	flags.IntVar(&plan.Samples, "samples", 0, "samples a pixel in the stills of --quality (default 64)")
	pictures := flags.String("pictures", "", "a `folder` for the pictures that --quality compares")
	flags.StringArrayVar(&plan.Sets, "set", nil, "a setting of the renderer, as `key=value`; may be repeated")
	flags.StringArrayVar(&plan.Variants, "variant", nil, "`settings`, with spaces between, for one more flight of each workload; may be repeated")
	flags.BoolVar(&plan.Steps, "steps", false, "fly once more, and time each dispatch and pass")
	size := flags.String("size", "", "the picture's size, as `WxH` (default 1920x1080, or 480x270 on a software adapter)")
	patterns := flags.StringSlice("workloads", []string{"*"}, "`names` or patterns, out of "+strings.Join(workloadNames(), ", "))
	jsonPath := flags.String("json", "", "a `file` for the report as JSON; - prints it in place of the tables")
	chartPath := flags.String("chart", "", "an SVG `file` of time against error, for which more settings are measured")
	reuse := flags.String("reuse", "", "an earlier JSON `file`, whose results stand in for running the baselines and for measuring the release's quality")
	if baselines != nil {
		flags.StringSliceVar(&plan.Against, "baselines", []string{Hardware, Static}, "the `names` of those to run; may be empty")
	}

	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if flags.Changed("frames") && (plan.Frames < 1 || plan.Frames > maxFrames) {
			return cli.Usagef("--frames %d: give from 1 to %d", plan.Frames, maxFrames)
		}
		if flags.Changed("lead-in") && (plan.LeadIn < 1 || plan.LeadIn > maxLeadIn) {
			return cli.Usagef("--lead-in %d: give from 1 to %d", plan.LeadIn, maxLeadIn)
		}
		if err := plan.checkQuality(flags.Changed); err != nil {
			return err
		}
		if err := plan.findRelease(); err != nil {
			return err
		}
		for i, name := range plan.Against {
			if (name != Hardware && name != Static) || slices.Index(plan.Against, name) < i {
				return cli.Usagef("--baselines %s: give %s, %s or both, once each", name, Hardware, Static)
			}
		}
		for i, variant := range plan.Variants {
			if variant == "" || slices.Index(plan.Variants, variant) < i {
				return cli.Usagef("--variant %q: each needs settings of its own", variant)
			}
		}
		if err := plan.pick(*patterns); err != nil {
			return err
		}
		if *size != "" {
			plan.Width, plan.Height, err = cli.ParseSize(*size)
			if err != nil {
				return err
			}
			if max(plan.Width, plan.Height) > gpu.MaxTextureSize {
				return cli.Usagef("--size %s: a frame has at most %d pixels a side", *size, gpu.MaxTextureSize)
			}
		}
		if _, err := os.ReadDir(cmp.Or(plan.Data, ".")); plan.Data != "" && err != nil {
			return err
		}
		plan.Earlier, err = readReport(*reuse)
		if err != nil {
			return err
		}
		plan.Curves = *chartPath != ""
		jsonFile, chartFile := output.Named(*jsonPath, "the report (--json)"), output.Named(*chartPath, "the chart (--chart)")
		if *jsonPath == "-" {
			jsonFile.Path = ""
		}
		guard := plan.guard(*reuse)
		if err := guard.Check(jsonFile, chartFile); err != nil {
			return err
		}
		plan.Save = func(r *Report) error { return r.save(guard, jsonFile, chartFile) }
		if *pictures != "" {
			plan.SavePictures = func(byName map[string]image.Image) error { return savePictures(guard, *pictures, byName) }
		}
		report, failure := plan.Run()
		if report == nil {
			return failure
		}
		if *jsonPath == "-" {
			return cmp.Or(report.writeJSON(command.OutOrStdout()), failure)
		}
		return cmp.Or(report.WriteTables(command.OutOrStdout()), failure)
	}
	return command
}

// checkQuality checks --quality and the flags that go with it.
func (p *Plan) checkQuality(given func(flag string) bool) error {
	for _, phase := range p.Quality {
		if !slices.Contains(phases, phase) {
			return cli.Usagef("--quality=%s: the phases are %s", phase, strings.Join(phases, ", "))
		}
	}
	switch {
	case len(p.Quality) == 0 && (given("samples") || given("pictures")):
		return cli.Usagef("--samples and --pictures need --quality")
	case given("samples") && (p.Samples < 2 || p.Samples > maxSamples):
		return cli.Usagef("--samples %d: give from 2 to %d", p.Samples, maxSamples)
	case len(p.Quality) > 0 && p.Frames == 1:
		return cli.Usagef("--quality compares consecutive frames, so it needs --frames 2 or more")
	}
	return nil
}

// findRelease checks that the release's player can be run. Its path is made absolute, so that $PATH is not searched.
func (p *Plan) findRelease() (err error) {
	if p.Release == "" {
		return nil
	}
	p.Release, err = filepath.Abs(p.Release)
	if err == nil {
		p.Release, err = exec.LookPath(p.Release)
	}
	if err != nil {
		return fmt.Errorf("--release: %w; make player builds one", err)
	}
	return nil
}

// pick selects the workloads whose names match any of the patterns.
func (p *Plan) pick(patterns []string) error {
	picked := map[string]bool{}
	for _, pattern := range patterns {
		matches := slices.DeleteFunc(workloadNames(), func(name string) bool { ok, _ := path.Match(pattern, name); return !ok })
		if len(matches) == 0 {
			return cli.Usagef("--workloads %s: the workloads are %s", pattern, strings.Join(workloadNames(), ", "))
		}
		for _, name := range matches {
			picked[name] = true
		}
	}
	p.Start, p.Workloads = picked[startName], slices.DeleteFunc(Workloads(), func(w Workload) bool { return !picked[w.Name] })
	return nil
}

func readReport(name string) (report *Report, err error) {
	if name == "" {
		return nil, nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	report = new(Report)
	if err := json.Unmarshal(text, report); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return report, nil
}

func (r *Report) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// guard protects the earlier report, the release, and each workload's data.
func (p *Plan) guard(reuse string) *output.Guard {
	guard := new(output.Guard)
	guard.Reads(reuse, "the earlier report (--reuse)")
	guard.Reads(p.Release, "the release's player (--release)")
	for _, w := range p.Workloads {
		for _, name := range w.Files {
			_ = filepath.WalkDir(filepath.Join(p.Data, name), func(path string, _ fs.DirEntry, _ error) error { // a missing file needs no protection
				guard.Reads(path, "data of the workload "+w.Name)
				return nil
			})
		}
	}
	return guard
}

func (r *Report) save(guard *output.Guard, jsonFile, chartFile output.File) (err error) {
	if jsonFile.Path != "" {
		err = guard.Write(jsonFile, r.writeJSON)
	}
	if chartFile.Path != "" {
		err = cmp.Or(err, guard.Write(chartFile, r.WriteChart))
	}
	return err
}

// savePictures writes PNG files in a folder. They are sealed, so that a later run may replace them.
func savePictures(guard *output.Guard, folder string, byName map[string]image.Image) error {
	names := slices.Sorted(maps.Keys(byName))
	files, failures := make([]bytes.Buffer, len(names)), make([]error, len(names))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	parallel.For(len(names), func(i int) { failures[i] = encoder.Encode(&files[i], byName[names[i]]) })
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return guard.Together(func(batch *output.Batch) error {
		err := batch.Folder(folder)
		for i := 0; i < len(names) && err == nil; i++ {
			err = batch.WriteSealed(output.File{Path: filepath.Join(folder, names[i]), Role: "a picture (--pictures)"}, files[i].Bytes())
		}
		return err
	})
}
