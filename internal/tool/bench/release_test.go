package bench

import (
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
	"github.com/scarp3d/scarp/internal/tool/output"
)

// childRole makes this test program a child process: "player", or anything else for a program that is not one.
const childRole = "SCARP_TEST_BENCH_CHILD"

func TestMain(m *testing.M) {
	switch os.Getenv(childRole) {
	case "":
		m.Run()
	case "player":
		crash := Workload{Name: "crash", Build: func(string) (Flight, error) { os.Exit(3); return Flight{}, nil }}
		if player.Serve(os.Stdin, os.Stdout, "itself", append(Workloads(), crash)) != nil {
			os.Exit(1)
		}
	}
}

func modelWorkload() Workload {
	return Workloads()[slices.IndexFunc(Workloads(), func(w Workload) bool { return w.Name == "model-shaded" })]
}

// Both sides draw the same pictures, so every ratio of quality is 1.
func TestBuildEqualsItselfInAChildProcess(t *testing.T) {
	slow.SkipIfShort(t)
	t.Setenv(childRole, "player")
	dir, saves := t.TempDir(), 0
	plan := Plan{Options: tiny, Progress: io.Discard, Release: must(os.Executable()), Workloads: []Workload{modelWorkload()}}
	plan.LeadIn, plan.Quality, plan.Samples = 2, phases, 4
	plan.Sets = []string{"sun.shadows=false", "render.rasteriser=compute"} // by timing, the two might choose differently
	plan.SavePictures = func(byName map[string]image.Image) error {
		saves++
		return savePictures(new(output.Guard), filepath.Join(dir, "new"), byName)
	}
	report := must(plan.Run())
	result := report.Results[0]
	own, release := result.Quality, result.Release.Quality
	if report.Release != "itself" || len(report.Notes) > 0 || len(result.Release.Whole.Each) != 6 || result.Release.Whole.Cut <= 0 || len(own.Frames) != 6 {
		t.Fatalf("%+v\n%+v", report, result.Release)
	}
	for i, frame := range own.Frames {
		if frame != release.Frames[i] || frame.RMS <= 0 || frame.RMS > 12 || frame.FLIP <= 0 || (frame.Flicker > 0) != (i%2 == 1) {
			t.Errorf("this build has %+v, and the child %+v", frame, release.Frames[i])
		}
	}
	var tables strings.Builder
	if err := report.WriteTables(&tables); err != nil || !strings.Contains(tables.String(), "(1.000x)") || !strings.Contains(tables.String(), "model-shaded: flicker") {
		t.Errorf("%v:\n%s", err, &tables)
	}
	if files := must(os.ReadDir(filepath.Join(dir, "new"))); len(files) != 2*6*3 || files[0].Name() != "model-shaded-release-cut0-flip.png" {
		t.Errorf("the pictures are %v", files)
	}

	plan.Earlier = report
	if again := must(plan.Run()).Results[0]; again.Release.Quality != release || saves != 2 {
		t.Errorf("the release's quality was not reused, or the pictures not replaced")
	}
}

// The software adapter stands in for a GPU, on which frames are queued and timed by timestamps.
func TestQueuedFlightsGiveStagesOfBothBuilds(t *testing.T) {
	slow.SkipIfShort(t)
	t.Setenv(childRole, "player")
	device := gputest.Device(t)
	release := must(startRelease(must(os.Executable()), device.Info()))
	defer release.Close()
	plan := Plan{Options: tiny}
	plan.LeadIn, plan.Steps, plan.Sets = 2, true, []string{"sun.shadows=false"}
	r := runner{Plan: &plan, workload: modelWorkload(), own: player.New(device, Workloads()), release: release, timestamps: device.HasTimers()}
	result := must(r.run())[0]
	if result.Whole.Median != result.Frame.Median || result.Whole.Cut <= 0 || result.Scarp.Triangles == 0 || result.Scarp.GPUBytes == 0 {
		t.Errorf("%+v", result)
	}
	if r.timestamps && (len(result.Stages) < 3 || len(result.Release.Stages) != len(result.Stages) || len(result.Steps) < len(result.Stages)) {
		t.Errorf("the stages are %v, the child's %v, and the steps %v", result.Stages, result.Release.Stages, result.Steps)
	}
}

func TestReleaseRunsWithoutSettingsThatItLacks(t *testing.T) {
	t.Setenv(childRole, "player")
	release := must(player.Start(must(os.Executable())))
	defer release.Close()
	const variant = "render.future=1 render.path=sideways sun.elevation=9"
	applied := must(release.Load(player.Setup{Workload: "model-shaded", Width: 8, Height: 8, Settings: strings.Fields(variant)}))
	var report Report
	report.add(Result{Variant: variant, Release: &Release{Settings: applied}})
	if !slices.Equal(applied, []string{"sun.elevation=9"}) || len(report.Notes) != 2 || !strings.Contains(report.Notes[0], "render.future=1") {
		t.Errorf("it applied %v, and the notes are %v", applied, report.Notes)
	}
}

func TestFaultsOfTheReleaseAreNamed(t *testing.T) {
	program := must(os.Executable())
	expect := func(err error, cause string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v, want %q", err, cause)
		}
	}
	t.Setenv(childRole, "other")
	_, err := player.Start(program)
	expect(err, "is not a player")

	t.Setenv(childRole, "player")
	release := must(player.Start(program))
	defer release.Close()
	_, err = release.Load(player.Setup{Workload: "alps"})
	expect(err, "no workload alps")
	_, err = release.Fly(player.Take{Keep: []int{0}})
	expect(err, "no workload is loaded")
	_, err = release.Load(player.Setup{Workload: "crash"})
	expect(err, "exit status 3")
	if !release.Ended() {
		t.Error("it has not ended")
	}

	other := release.Adapter
	other.Name = "another card"
	_, err = startRelease(program, other)
	expect(err, "another card")
}

func TestTargetsOfWholeFramesAndQuality(t *testing.T) {
	quality := func(sharpness float64, frames ...FrameQuality) *Quality { return &Quality{frames, 10, sharpness} }
	land := Result{
		Name: "land", Shaded: true, MemoryMB: 300, BoundPx: 1.5, Stages: []Stage{{Name: "tessellate", Timing: Timing{Median: 0.4}}},
		Scarp:   Entry{GPUBytes: 301e6, Triangles: 100, Setting: Setting{Size: 1}},
		Whole:   FrameTimes{Median: 2, P99: 3, Cut: 6, AfterCut: 4},
		Quality: quality(4, FrameQuality{RMS: 1, FLIP: 3}, FrameQuality{RMS: 3, FLIP: 1, Flicker: 1}),
		Release: &Release{Whole: FrameTimes{Median: 5}, Quality: quality(5, FrameQuality{RMS: 4, FLIP: 3}, FrameQuality{RMS: 2, FLIP: 2, Flicker: 2})},
	}
	forward, streamed := land, land
	forward.Variant, forward.Forward = "forward", true
	streamed.Name, streamed.StreamOf, streamed.Scarp.Triangles = "streamed", "land", 175
	bare := Result{
		Name: "bare", Bare: true, Stages: []Stage{{Name: "tessellate", Timing: Timing{Median: 0.2}}}, Scarp: Entry{Geometry: Timing{Median: 1}},
		Baselines: []Entry{{Contestant: Hardware, Geometry: Timing{Median: 2}, Reached: true}},
	}
	plain := bare
	plain.Variant, plain.Plain = "plain", true
	report := Report{Options: Options{Variants: []string{"forward", "plain"}}, Results: []Result{land, forward, streamed, bare, plain}}
	targets := report.targets()
	for _, want := range []Target{
		{Name: "land: speed over the release", Value: 2.5, Limit: 2, Met: true},
		{Name: "land: speed over the release", Variant: "forward", Value: 2.5, Limit: 3},
		{Name: "land: 99th percentile over median", Value: 1.5, Limit: 2, Met: true},
		{Name: "land: cut over the release's median", Value: 1.2, Limit: 1},
		{Name: "land: worst frame after the cut, over the same", Value: 0.8, Limit: 1, Met: true},
		{Name: "land: GPU memory, MB", Value: 301, Limit: 300},
		{Name: "land: RMS from the still, over the release's", Value: 1.5, Limit: 1.1},
		{Name: "land: FLIP from the still, over the release's", Value: 1, Limit: 1.1, Met: true},
		{Name: "land: flicker over the release's", Value: 0.5, Limit: 1, Met: true},
		{Name: "land: stills' sharpness over the release's", Value: 0.8, Limit: 0.99},
		{Name: "streamed over land, triangles", Value: 1.75, Limit: 1.3},
		{Name: "error bound over its setting, which the budget raises, greatest", Value: 1.5, Limit: 1},
		{Name: "tessellation of bare terrain, greatest median, ms", Value: 0.2, Limit: 0.15},
		{Name: "tessellation of the rest, greatest median, ms", Value: 0.4, Limit: 0.5, Met: true},
		{Name: "speed over hardware, geometric mean", Value: 2, Limit: 3},
		{Name: "speed over hardware, geometric mean", Variant: "plain", Value: 2, Limit: 1.1, Met: true},
	} {
		if !slices.ContainsFunc(targets, func(got Target) bool {
			return got.Name == want.Name && got.Variant == want.Variant && got.Met == want.Met && got.Limit == want.Limit && math.Abs(got.Value-want.Value) < 1e-9
		}) {
			t.Errorf("%+v is missing", want)
		}
	}
}
