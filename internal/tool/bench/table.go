package bench

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

func (t Timing) String() string { return fmt.Sprintf("%.2f/%.2f", t.Median, t.P99) }

// WriteTables writes the report for people to read.
func (r *Report) WriteTables(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	linef := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // Flush has the error
	linef("%s, %dx%d, %d frames. Times are ms, median/99th percentile.", r.Adapter, r.Width, r.Height, r.Frames)
	if r.OpenGL != "" {
		linef("The baselines ran on %s.", r.OpenGL)
	}
	if r.Release != "" {
		linef("The release is %s.", r.Release)
	}
	if !r.Timestamps {
		linef("The adapter has no timestamps: Scarp's times are whole frames by the CPU's clock.")
	}
	if len(r.Sets) > 0 {
		linef("Settings: %s", strings.Join(r.Sets, " "))
	}
	for _, variant := range r.Variants {
		linef("Variant%s: %s", r.tag(variant), variant)
	}
	r.stageTable(linef)
	r.stepTables(linef)
	r.comparisonTable(linef)
	r.frameTable(linef)
	r.qualityTable(linef)
	linef("\ntarget\tmeasured\tlimit\t\tworkloads")
	for _, t := range r.Targets {
		sign, verdict := map[bool]string{true: ">=", false: "<="}[t.AtLeast], map[bool]string{true: "met", false: "MISSED"}[t.Met]
		linef("%s\t%.4g\t%s %.3g\t%s\t%d", t.Name+r.tag(t.Variant), t.Value, sign, t.Limit, verdict, max(len(t.Over), 1))
	}
	for _, note := range r.Notes {
		linef("note: %s", note)
	}
	return table.Flush()
}

func (r *Report) stageTable(linef func(string, ...any)) {
	var names []string
	for _, result := range r.Results {
		stages := result.Stages
		if result.Release != nil {
			stages = slices.Concat(stages, result.Release.Stages)
		}
		for _, stage := range stages {
			if !slices.Contains(names, stage.Name) {
				names = append(names, stage.Name)
			}
		}
	}
	cells := func(stages []Stage) string {
		row := slices.Repeat([]string{"-"}, len(names))
		for _, stage := range stages {
			row[slices.Index(names, stage.Name)] = stage.String()
		}
		return strings.Join(row, "\t")
	}
	linef("\nworkload\t%s\tall\tCPU\tallocs\temitted\tbound px", strings.Join(names, "\t"))
	for _, result := range r.Results {
		name := result.Name + r.tag(result.Variant)
		linef("%s\t%s\t%v\t%v\t%d\t%d\t%.2f", name, cells(result.Stages), result.Frame, result.CPU, result.Allocations, result.Emitted, result.BoundPx)
		if result.Release != nil && result.Release.Stages != nil {
			linef("  release\t%s\t\t\t\t\t", cells(result.Release.Stages))
		}
	}
}

func (r *Report) stepTables(linef func(string, ...any)) {
	for _, result := range r.Results {
		if len(result.Steps) > 0 {
			linef("\nsteps of %s\tmicroseconds", result.Name+r.tag(result.Variant))
		}
		for _, step := range result.Steps {
			linef("%s\t%.0f/%.0f", step.Name, 1000*step.Median, 1000*step.P99)
		}
	}
}

// tag returns a variant's number as " [1]", or "" for the default settings.
func (r *Report) tag(variant string) string {
	if variant == "" {
		return ""
	}
	return fmt.Sprintf(" [%d]", slices.Index(r.Variants, variant)+1)
}

func (r *Report) comparisonTable(linef func(string, ...any)) {
	linef("\nworkload\tcontestant\tgeometry\twall\ttriangles\terror px\tcovered\tMB\tScarp's speed\tsetting")
	for _, result := range r.Results {
		row := func(e Entry, tag, speed string) {
			measured := fmt.Sprintf("%.3f\t%.1f%%", e.ErrorPx, 100*e.Covered)
			if result.Shaded {
				measured = "-\t-"
			}
			linef("%s\t%s\t%v\t%.2f\t%d\t%s\t%.0f\t%s\t%v", result.Name, e.Contestant+tag, e.Geometry, e.WallMS, e.Triangles, measured, float64(e.GPUBytes)/1e6, speed, e.Setting)
		}
		row(result.Scarp, r.tag(result.Variant), "")
		for _, e := range result.Baselines {
			row(e, "", r.speeds(result.Name, e))
		}
	}
}

// speeds returns Scarp's speed over a baseline, and then that of each variant. A ratio at unequal error is in brackets.
func (r *Report) speeds(workload string, baseline Entry) string {
	var cells []string
	for _, result := range r.Results {
		if result.Name != workload {
			continue
		}
		format := "(%.2fx)"
		if result.isComparable(baseline) {
			format = "%.2fx"
		}
		cells = append(cells, fmt.Sprintf(format, speedUp(result, baseline)))
	}
	return strings.Join(cells, " ")
}

// figures formats some cells, with a dash for each that was not measured.
func figures(format string, values ...float64) string {
	cells := slices.Repeat([]string{"-"}, len(values))
	for i, value := range values {
		if value > 0 && !math.IsInf(value, 0) {
			cells[i] = fmt.Sprintf(format, value)
		}
	}
	return strings.Join(cells, "\t")
}

// frameTable has the whole frames of the workloads that are shaded, or of all beside the release.
func (r *Report) frameTable(linef func(string, ...any)) {
	results := slices.DeleteFunc(slices.Clone(r.Results), func(r Result) bool { return !r.Shaded && r.Release == nil })
	if len(results) > 0 {
		linef("\nwhole frames\tbuild\tmedian\t99th percentile\tturn\tcut\tworst after it\twall\twork")
	}
	columns := func(t FrameTimes) []float64 {
		return []float64{t.Median, t.P99, t.Turn, t.Cut, t.AfterCut, t.Wall, t.Work}
	}
	for _, result := range results {
		own := columns(result.Whole)
		linef("%s\t%s\t%s", result.Name+r.tag(result.Variant), Scarp, figures("%.2f", own...))
		if result.Release != nil {
			release := columns(result.Release.Whole)
			linef("\trelease\t%s", figures("%.2f", release...))
			for i := range release {
				release[i] /= own[i]
			}
			linef("\tspeed\t%s", figures("%.2fx", release...))
		}
	}
}

// qualityTable has each measured frame's figures, each followed by its ratio to the release's.
func (r *Report) qualityTable(linef func(string, ...any)) {
	cell := func(own, release float64) string {
		if own > 0 && release > 0 {
			return fmt.Sprintf("%.4g (%.3fx)", own, own/release)
		}
		return figures("%.4g", own)
	}
	for _, result := range r.Results {
		own := result.Quality
		if own == nil {
			continue
		}
		release := &Quality{Frames: make([]FrameQuality, len(own.Frames))}
		if result.Release != nil && result.Release.Quality != nil {
			release = result.Release.Quality
		}
		linef("\nquality of %s\tRMS\tFLIP\tflicker\tat fixed pixels\tsharpness\tRMS between the builds' stills", result.Name+r.tag(result.Variant))
		for i, f := range own.Frames {
			g := release.Frames[i]
			linef("%s, frame %d\t%s\t%s\t%s\t%s\t%s\t%s", f.Phase, f.Frame, cell(f.RMS, g.RMS), cell(f.FLIP, g.FLIP),
				cell(f.Flicker, g.Flicker), cell(f.ScreenFlicker, g.ScreenFlicker), cell(f.Sharpness, g.Sharpness), cell(f.FromRelease, 0))
		}
		linef("still, 1 sample\t\t\t\t\t%s\t", cell(own.OneSampleSharpness, release.OneSampleSharpness))
		linef("still, %d samples\t\t\t\t\t%s\t", r.Samples, cell(own.StillSharpness, release.StillSharpness))
	}
}
