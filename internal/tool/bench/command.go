package bench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/spf13/cobra"
)

// startName selects the time to the first picture in --workloads, as if it were a workload.
const startName = "start"

const maxFrames = 100_000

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
		Short:   "Fly fixed paths, and report the time, triangles, memory and measured error of the frames",
		Example: "  scarp bench --data data --json bench.json\n  scarp bench --workloads 'mountains*' --size 640x360 --frames 20",
	}
	plan := Plan{Baselines: baselines, Progress: os.Stderr}
	flags := command.Flags()
	flags.StringVar(&plan.Data, "data", os.Getenv("SCARP_TEST_DATA"), "the `folder` of real data, by default $SCARP_TEST_DATA; without it, only the generated workloads run")
	flags.IntVar(&plan.Frames, "frames", 0, "timed frames along each path (default 120, or 6 on a software adapter)")
	flags.StringArrayVar(&plan.Sets, "set", nil, "a setting of the renderer, as `key=value`; may be repeated")
	flags.StringArrayVar(&plan.Variants, "variant", nil, "`settings`, with spaces between, for one more flight of each workload; may be repeated")
	flags.BoolVar(&plan.Steps, "steps", false, "fly once more, and time each dispatch and pass")
	size := flags.String("size", "", "the picture's size, as `WxH` (default 1920x1080, or 480x270 on a software adapter)")
	patterns := flags.StringSlice("workloads", []string{"*"}, "`names` or patterns, out of "+strings.Join(workloadNames(), ", "))
	jsonPath := flags.String("json", "", "a `file` for the report as JSON; - prints it in place of the tables")
	chartPath := flags.String("chart", "", "an SVG `file` of time against error, for which more settings are measured")
	var reuse string
	if baselines != nil {
		flags.StringSliceVar(&plan.Against, "baselines", []string{Hardware, Static}, "the `names` of those to run; may be empty")
		flags.StringVar(&reuse, "reuse", "", "an earlier JSON `file` whose baseline results stand in for running them")
	}

	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if flags.Changed("frames") && (plan.Frames < 1 || plan.Frames > maxFrames) {
			return cli.Usagef("--frames %d: give from 1 to %d", plan.Frames, maxFrames)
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
		plan.Earlier, err = readReport(reuse)
		if err != nil {
			return err
		}
		plan.Curves = *chartPath != ""
		jsonFile, chartFile := output.Named(*jsonPath, "the report (--json)"), output.Named(*chartPath, "the chart (--chart)")
		if *jsonPath == "-" {
			jsonFile.Path = ""
		}
		guard := plan.guard(reuse)
		if err := guard.Check(jsonFile, chartFile); err != nil {
			return err
		}
		plan.Save = func(r *Report) error { return r.save(guard, jsonFile, chartFile) }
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

// guard protects the earlier report, and each workload's data.
func (p *Plan) guard(reuse string) *output.Guard {
	guard := new(output.Guard)
	guard.Reads(reuse, "the earlier report (--reuse)")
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
