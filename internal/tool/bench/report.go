package bench

import (
	"fmt"
	"slices"
)

// The contestants, which are the renderers that are compared. All but Scarp are baselines.
const (
	Scarp    = "scarp"
	Hardware = "hardware" // OpenGL's fixed-function tessellation
	Static   = "static"   // a uniformly subdivided, pre-displaced mesh
)

// Report is what a run found. Times are in milliseconds.
type Report struct {
	Adapter string `json:"adapter"`
	OpenGL  string `json:"opengl,omitempty"`  // the baselines' renderer
	Release string `json:"release,omitempty"` // the commit that this build is compared with
	Options
	Software   bool     `json:"software"`
	Timestamps bool     `json:"timestamps"` // without them, every time is that of a whole frame by the CPU's clock
	StartMS    float64  `json:"start_to_first_picture_ms,omitempty"`
	Results    []Result `json:"workloads"`
	Targets    []Target `json:"targets"`
	Notes      []string `json:"notes,omitempty"`
}

// Options are what two runs must share to be compared.
type Options struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Frames int      `json:"frames"`          // of the steady phase
	LeadIn int      `json:"lead_in"`         // the frames before those, which are not measured
	Curves bool     `json:"curves"`          // coarser and finer settings are measured too
	Steps  bool     `json:"steps,omitempty"` // each dispatch and pass is timed too
	Sets   []string `json:"settings,omitempty"`
	// Each variant is a space-separated list of further settings, with which Scarp runs again against the same baselines.
	Variants []string `json:"variants,omitempty"`
	Quality  []string `json:"quality,omitempty"` // the phases in which it is measured
	Samples  int      `json:"samples,omitempty"` // a pixel, in the stills that it is measured against
}

// Result is what one workload gave.
type Result struct {
	Name       string  `json:"name"`
	Variant    string  `json:"variant,omitempty"`
	Terrain    bool    `json:"terrain"`
	Shaded     bool    `json:"shaded"`
	TenfoldOf  string  `json:"tenfold_of,omitempty"`
	StreamOf   string  `json:"stream_of,omitempty"`
	MemoryMB   float64 `json:"memory_target_mb,omitempty"`
	GeometryMS float64 `json:"geometry_target_ms,omitempty"`
	FrameMS    float64 `json:"frame_target_ms,omitempty"`
	Bare       bool    `json:"bare,omitempty"`    // a terrain without relief
	Forward    bool    `json:"forward,omitempty"` // shaded on the forward path
	Plain      bool    `json:"plain,omitempty"`   // with the hardware rasteriser and no occlusion culling

	Stages      []Stage `json:"stages"`
	Steps       []Stage `json:"steps,omitempty"` // of the stages, in order, from a flight of their own
	Frame       Timing  `json:"frame_ms"`        // of all stages
	CPU         Timing  `json:"cpu_ms"`
	Allocations int     `json:"allocations"`       // in the median frame
	Emitted     int     `json:"triangles_emitted"` // before the culling of single triangles
	BoundPx     float64 `json:"error_px_achieved"` // the largest error bound, which the triangle budget can raise

	Whole   FrameTimes `json:"whole_frames"`
	Quality *Quality   `json:"quality,omitempty"`
	Release *Release   `json:"release,omitempty"`

	Scarp     Entry   `json:"scarp"`
	Baselines []Entry `json:"baselines,omitempty"`
}

// Release is what the release gave on a workload.
type Release struct {
	Settings []string   `json:"settings,omitempty"` // those of the run and the variant that it has
	Whole    FrameTimes `json:"whole_frames"`
	Stages   []Stage    `json:"stages,omitempty"` // not on a software adapter, where the release's timestamps are one dispatch late
	Quality  *Quality   `json:"quality,omitempty"`
}

// Stage is the GPU time of all spans of one name. Its Timing is of the steady phase.
type Stage struct {
	Name string `json:"name"`
	Timing
	Each []float64 `json:"each_ms,omitempty"` // of all the frames that were flown, in order
}

// Timing summarises the times of a flight's frames, in milliseconds.
type Timing struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
}

// TimingOf returns the median and the 99th percentile of some times.
func TimingOf(times []float64) Timing { return Timing{percentile(times, 0.5), percentile(times, 0.99)} }

// Entry is one contestant's measurements on one workload.
type Entry struct {
	Contestant string  `json:"contestant"`
	Setting    Setting `json:"setting"`
	Geometry   Timing  `json:"geometry_ms"`
	Frames     int     `json:"frames"`
	WallMS     float64 `json:"wall_ms"`            // a frame's time by the CPU's clock, as a check on the GPU's. Scarp's includes its shading
	Triangles  int     `json:"triangles"`          // that go to the rasteriser, averaged over the sampled frames
	ErrorPx    float64 `json:"error_px,omitempty"` // measured; not in a shaded workload
	Covered    float64 `json:"covered,omitempty"`  // the fraction of sampled pixels that show a surface
	GPUBytes   int64   `json:"gpu_bytes"`
	Curve      []Point `json:"curve,omitempty"`

	// GoalPx is the error that a baseline had to match. If Reached is false, the entry is for its finest setting.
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
	Bare    float64 `json:"bare,omitempty"`     // where terrain has no relief, its edges are this many times as long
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

// errorMatchTolerance is the largest ratio of Scarp's error to a baseline's goal at which their times are compared.
const errorMatchTolerance = 1.03

// isComparable reports whether a baseline was matched to Scarp's error, or to a greater one.
func (r Result) isComparable(baseline Entry) bool {
	return baseline.Reached && r.Scarp.ErrorPx <= errorMatchTolerance*baseline.GoalPx
}

// baselines returns the entries that a result is compared with. A variant uses those of the default settings.
func (r *Report) baselines(of Result) []Entry { return r.result(of.Name, "").Baselines }

func (r *Report) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}
