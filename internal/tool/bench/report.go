package bench

import (
	"fmt"
	"slices"
)

// Contestants.
const (
	Scarp    = "scarp"
	Hardware = "hardware" // OpenGL's fixed-function tessellation
	Static   = "static"   // a uniformly subdivided, pre-displaced mesh
)

// Report is what a run found. Times are in milliseconds.
type Report struct {
	Adapter string `json:"adapter"`
	OpenGL  string `json:"opengl,omitempty"` // the baselines' renderer
	Options
	// Without timestamps, every time is that of a whole frame by the CPU's clock.
	Software   bool     `json:"software"`
	Timestamps bool     `json:"timestamps"`
	StartMS    float64  `json:"start_to_first_picture_ms,omitempty"`
	Results    []Result `json:"workloads"`
	Targets    []Target `json:"targets"`
	Notes      []string `json:"notes,omitempty"`
}

// Options are what two runs must share to be compared.
type Options struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Frames int      `json:"frames"`
	Curves bool     `json:"curves"`          // coarser and finer settings are measured too
	Steps  bool     `json:"steps,omitempty"` // each dispatch and pass is timed too
	Sets   []string `json:"settings,omitempty"`
	// Each variant is more settings, with spaces between, for another flight of Scarp against the same baselines.
	Variants []string `json:"variants,omitempty"`
}

// Result is what one workload gave.
type Result struct {
	Name    string `json:"name"`
	Variant string `json:"variant,omitempty"`
	Terrain bool   `json:"terrain"`
	Shaded  bool   `json:"shaded"`
	Tenfold string `json:"tenfold_of,omitempty"`

	Stages      []Stage `json:"stages"`
	Steps       []Stage `json:"steps,omitempty"` // of the stages, in order, from a flight of their own
	Frame       Timing  `json:"frame_ms"`        // of all stages
	CPU         Timing  `json:"cpu_ms"`
	Allocations int     `json:"allocations"`       // in the median frame
	Emitted     int     `json:"triangles_emitted"` // before the culling of single triangles
	BoundPx     float64 `json:"error_px_achieved"` // the most that the budget let the error be

	Scarp     Entry   `json:"scarp"`
	Baselines []Entry `json:"baselines,omitempty"`
}

// Stage is the GPU time of all spans of one name.
type Stage struct {
	Name string `json:"name"`
	Timing
}

// Timing sums up the times of a flight's frames.
type Timing struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
}

// TimingOf sums up some times.
func TimingOf(times []float64) Timing { return Timing{percentile(times, 0.5), percentile(times, 0.99)} }

// Entry is what one contestant did.
type Entry struct {
	Contestant string  `json:"contestant"`
	Setting    Setting `json:"setting"`
	Geometry   Timing  `json:"geometry_ms"`
	Frames     int     `json:"frames"`
	WallMS     float64 `json:"wall_ms"`            // of the median frame by the CPU's clock, as a check on the GPU's. Scarp's includes its shading
	Triangles  int     `json:"triangles"`          // that go to the rasteriser, in the mean judged frame
	ErrorPx    float64 `json:"error_px,omitempty"` // measured; not in a shaded workload
	Covered    float64 `json:"covered,omitempty"`  // the share of judged pixels that show a surface
	GPUBytes   int64   `json:"gpu_bytes"`
	Curve      []Point `json:"curve,omitempty"`

	// A baseline was to reach GoalPx. If it could not, this is its finest setting.
	GoalPx  float64   `json:"goal_px,omitempty"`
	Reached bool      `json:"reached,omitempty"`
	Tried   []Attempt `json:"tried,omitempty"`
}

// Attempt is a setting with which a baseline reached its goal, and its median time.
type Attempt struct {
	Setting Setting `json:"setting"`
	MS      float64 `json:"ms"`
}

// Point is the median time and the error at one setting.
type Point struct {
	ErrorPx float64 `json:"error_px"`
	MS      float64 `json:"ms"`
}

// Setting is a contestant's level of detail.
type Setting struct {
	Size    float64 `json:"size"`
	Unit    string  `json:"unit"`
	Patch   int     `json:"patch,omitempty"`    // the most segments along a patch of terrain
	Cap     float64 `json:"cap,omitempty"`      // the shortest segment of bare terrain, in cells
	CubicPx float64 `json:"cubic_px,omitempty"` // heights are filtered bilinearly where a cell is smaller on screen
	FadePx  float64 `json:"fade_px,omitempty"`  // terrain has no relief where its reach is smaller on screen
	Bare    float64 `json:"bare,omitempty"`     // there, its edges are this many times as long
	Mips    bool    `json:"mips,omitempty"`     // relief is filtered to the size of the triangles
	Odd     bool    `json:"odd,omitempty"`      // fractional spacing is odd, and else even
}

func (s Setting) String() string {
	text := fmt.Sprintf("%.3g %s", s.Size, s.Unit)
	if s.Patch > 0 {
		text += fmt.Sprintf(", patch %d, cap %.3g, cubic over %g px", s.Patch, s.Cap, s.CubicPx)
	}
	if s.FadePx > 0 {
		text += fmt.Sprintf(", relief over %.2g px, bare edges x%g", s.FadePx, s.Bare)
	}
	if s.Mips {
		text += ", mips"
	}
	if s.Odd {
		text += ", odd"
	}
	return text
}

func (r *Report) result(name, variant string) *Result {
	if i := slices.IndexFunc(r.Results, func(r Result) bool { return r.Name == name && r.Variant == variant }); i >= 0 {
		return &r.Results[i]
	}
	return nil
}

// equalWithin is how far Scarp's error may be over the one that a baseline was matched to, for the two to be compared.
const equalWithin = 1.03

// counts reports whether a baseline was matched to Scarp's error, or to a greater one.
func (r Result) counts(baseline Entry) bool {
	return baseline.Reached && r.Scarp.ErrorPx <= equalWithin*baseline.GoalPx
}

// baselines returns those that a result is compared with. Variants have none of their own.
func (r *Report) baselines(of Result) []Entry { return r.result(of.Name, "").Baselines }

func (r *Report) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
