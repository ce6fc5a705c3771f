package bench

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/material"
)

func TestRunMeasuresSavesAndContinuesAfterAFailure(t *testing.T) {
	const coarse = "tessellation.error_px=4 culling.triangles=false"
	dir, saves := t.TempDir(), 0
	jsonPath, chartPath := filepath.Join(dir, "bench.json"), filepath.Join(dir, "bench.svg")
	plan := Plan{Options: tiny, Progress: io.Discard, Against: []string{Hardware}, Workloads: []Workload{
		{Name: "broken", Build: func(string) (Flight, error) { return Flight{}, errors.New("no ground") }},
		{Name: "absent", Files: []string{"absent.png"}},
		{Name: "hills & dales", Compared: true, Build: func(string) (Flight, error) {
			return functionFlight(material.New(nil), func(x, z float64) float64 { return 4 * math.Sin(x/4) * math.Cos(z/3) }), nil
		}},
	}}
	plan.Curves, plan.Sets, plan.Variants = true, []string{"tessellation.error_px=0.5"}, []string{coarse}
	plan.Save = func(r *Report) error {
		saves++
		return r.save(new(output.Guard), output.Named(jsonPath, "the report"), output.Named(chartPath, "the chart"))
	}
	plan.Baselines = func(contestant string, _ *Trial, _ gpu.Info, goal Entry) (Entry, string, error) {
		return Entry{Contestant: contestant, Geometry: Timing{3 * goal.Geometry.Median, 0}, Triangles: 1, ErrorPx: goal.ErrorPx, GoalPx: goal.ErrorPx, Reached: true}, "a stand-in", nil
	}
	if _, err := plan.Run(); err == nil || err.Error() != "broken: no ground" || saves != 3 {
		t.Fatalf("%v, after %d saves", err, saves)
	}

	report := must(readReport(jsonPath))
	own, variant := report.Results[0].Scarp, report.Results[1].Scarp
	if own.ErrorPx < 0.1 || own.ErrorPx > 0.5 || own.Covered < 0.5 || own.Geometry.Median <= 0 || own.Geometry.Median >= report.Results[0].Frame.Median || len(own.Curve) != 4 {
		t.Errorf("Scarp: %+v", own)
	}
	if variant.ErrorPx < 2*own.ErrorPx || variant.ErrorPx > 4 || variant.Triangles >= own.Triangles {
		t.Errorf("its variant: %+v", variant)
	}
	var tables strings.Builder
	if err := report.WriteTables(&tables); err != nil {
		t.Fatal(err)
	}
	// The variant has more error than the baseline, so its speed is in brackets.
	for _, want := range []string{"broken failed: no ground", "absent.png", "Variant [1]: " + coarse, "3.00x (", "a stand-in"} {
		if !strings.Contains(tables.String(), want) {
			t.Errorf("the tables lack %q:\n%s", want, &tables)
		}
	}
	var chart struct {
		Panels []struct {
			Dots []struct{} `xml:"circle"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(must(os.ReadFile(chartPath)), &chart); err != nil || len(chart.Panels) != 1 || len(chart.Panels[0].Dots) != 5 {
		t.Errorf("the chart is %v, %v", chart, err)
	}

	plan.Earlier, plan.Baselines = report, nil
	again := Result{Name: "hills & dales"}
	if err := plan.compare(Hardware, nil, gpu.Info{}, &again, new(Report)); err != nil || again.Baselines[0].Geometry != report.Results[0].Baselines[0].Geometry {
		t.Errorf("reuse gives %+v, %v", again, err)
	}
}

func TestTargetsCountOnlyBaselinesAtEqualError(t *testing.T) {
	result := func(name, variant string, ms, errorPx float64, baselines ...Entry) Result {
		return Result{Name: name, Variant: variant, Terrain: name != "mesh", Baselines: baselines, Scarp: Entry{Geometry: Timing{Median: ms}, ErrorPx: errorPx, Triangles: 100}}
	}
	hardware := func(ms float64, triangles int, reached bool) Entry {
		return Entry{Contestant: Hardware, Geometry: Timing{Median: ms}, Triangles: triangles, GoalPx: 1, Reached: reached}
	}
	report := Report{Options: Options{Variants: []string{"v"}}, Results: []Result{
		result("land", "", 1, 1, hardware(18, 400, true)), result("land", "v", 1, 1.1),
		result("mesh", "", 2, 1, hardware(1, 10, true)), result("mesh", "v", 0.25, 1),
		result("far", "", 1, 1, hardware(1000, 1e6, false)),
		result("more", "", 1.5, 1),
	}}
	report.Results[5].TenfoldOf = "land"
	targets := report.targets()
	for _, want := range []Target{
		{Name: "speed over hardware, geometric mean", Value: 3, Met: true},
		{Name: "speed over hardware, least", Value: 0.5},
		{Name: "terrain triangles drawn over hardware's, geometric mean", Value: 0.25, Met: true},
		{Name: "speed over hardware, geometric mean", Variant: "v", Value: 4, Met: true},
		{Name: "more over land, geometry", Value: 1.5},
	} {
		if !slices.ContainsFunc(targets, func(got Target) bool {
			return got.Name == want.Name && got.Variant == want.Variant && got.Met == want.Met && math.Abs(got.Value-want.Value) < 1e-9
		}) {
			t.Errorf("%+v is not in %+v", want, targets)
		}
	}
}

func TestWrongUsageNamesItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"--frames 0":                    "--frames 0",
		"--size 9000x9":                 "9000x9",
		"--workloads alps":              "pyrenees-air",
		"--baselines fast":              "fast",
		"--baselines static,static":     "once each",
		"--variant= ":                   "--variant",
		"--variant tesselation.mode=no": "tessellation.mode",
		"--set camera.fov=10":           "fix the surface and the camera",
		"--lead-in 0":                   "--lead-in 0",
		"--release gone":                "make player",
		"--quality=loop":                "steady, turn, cut",
		"--quality --samples 1":         "--samples 1",
		"--quality --frames 1":          "--frames 2",
		"--pictures out":                "need --quality",
		"--data gone":                   "gone",
		"--reuse run_test.go":           "run_test.go",
	} {
		command := Command(func(string, *Trial, gpu.Info, Entry) (Entry, string, error) { panic("it ran") })
		command.SetArgs(append([]string{"--data="}, strings.Fields(line)...))
		command.SetOut(new(bytes.Buffer))
		command.SetErr(new(bytes.Buffer))
		if err := command.Execute(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
