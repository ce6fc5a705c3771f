package render

import (
	"cmp"
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/render/visibility"
)

// DefaultScale is the share of the picture's width that a moving frame renders, and MinScale the least that it can be.
const (
	DefaultScale = 0.67
	MinScale     = 0.25
)

const (
	// coastingFrames follow the last motion and are drawn like it, so that a gap in the input does not start a still.
	coastingFrames = 2
	// restSamples is the least that a view at rest converges with. It is shown from firstShownSamples on, when it is better than the history.
	restSamples       = 16
	firstShownSamples = 4
)

// liveKind is how a live frame makes its picture.
type liveKind int

const (
	wholeFrame    liveKind = iota // at full resolution, as a still of one sample is drawn
	temporalFrame                 // jittered at the render scale, and averaged with the history
	restSample                    // a sample of the still that the view converges to
	repeatedFrame                 // the picture is final, and is only displayed
)

// live is the state of a sequence of lit frames: see docs/live.md.
type live struct {
	continuity continuity
	// pictures[latest] is the picture. A moving frame writes the other and swaps them, and a view at rest has its samples there.
	pictures [2]pass.Scratch[image.Point, gpu.Texture]
	latest   int
	shown    pass.Result[*gpu.Texture] // stale if the picture is lost
	version  int                       // how often the picture has been written

	objectMotion post.ObjectMotion
	temporal     post.Temporal
	refine       post.Refine

	// The latest frame.
	kind     liveKind
	previous camera.Camera // of the frame before it
	isCut    bool
	coasted  int  // frames since the last motion
	isRough  bool // the picture is upscaled further than by default, or its frames cannot be averaged
	samples  int  // averaged so far
	// isFinal says that drawing the same scene again would change nothing.
	isFinal bool
}

// DrawLive is [Renderer.Draw] for the next frame of a window. It changes the frame to suit what has changed since the last.
// At rest the picture converges to a still of some number of samples, or of restSamples if that is more.
func (r *Renderer) DrawLive(f *pass.Frame, target gpu.Target, scale float64, samples int) error {
	l, scene := &r.live, r.context.Scene
	f.Live = true
	if !f.Lit() {
		err := r.Draw(f, post.Target{Color: target})
		l.isFinal = !r.isStreaming()
		return err
	}
	f.InFlight = l.wasMoving() && l.coasted < coastingFrames
	bounds, err := r.updateScene(f)
	if err == nil {
		l.previous = l.continuity.camera
		changed := l.continuity.advance(f, scene, bounds)
		if picture := &l.pictures[l.latest]; picture.Inputs() != f.Camera.Output || l.shown.Stale(r.context, picture.Held()) {
			changed = cut
		} else if pages, _ := scene.Loading(); pages > 0 {
			changed = max(changed, streamed)
		}
		features := scene.Features()
		// Lines would be upscaled with the picture. FXAA gives the better alpha channel.
		canAverage := f.Antialias && !f.Transparent && !f.View().ShowsTriangles()
		l.choose(f, changed, canAverage, max(cmp.Or(scale, DefaultScale), MinScale), max(samples, restSamples))
		f.KeepViewDepth = l.kind == temporalFrame && features.FlatParallax
	}
	if err == nil && l.kind == repeatedFrame {
		err = r.repeat(f, target)
	} else {
		err = r.submit(f, bounds, err, output{l, post.Target{Color: target}})
	}
	l.isFinal = err != nil || l.isFinal && !r.isStreaming()
	return err
}

// isStreaming reports whether terrain pages are on their way, and none has failed.
func (r *Renderer) isStreaming() bool {
	pages, err := r.context.Scene.Loading()
	return pages > 0 && err == nil
}

// Converged reports whether another live frame of the same scene would look the same as the last.
func (r *Renderer) Converged() bool { return r.live.isFinal }

// FramesToFullResolution returns how many frames at rest it takes to show one at full resolution, after motion at some scale.
func FramesToFullResolution(scale float64) int {
	if scale < DefaultScale {
		return coastingFrames + 1
	}
	return coastingFrames + firstShownSamples
}

func (l *live) wasMoving() bool { return l.kind == temporalFrame && !l.isCut }

// choose decides the frame's kind, and sets its size, jitter and samples.
func (l *live) choose(f *pass.Frame, changed change, canAverage bool, scale float64, samples int) {
	wasMoving := l.wasMoving()
	canRefine := f.Antialias && post.CanRefine(f.Camera.Output)
	f.Cut, f.InMotion = changed == cut, changed == moved && !canAverage && canRefine
	l.isCut, l.coasted = changed == cut, l.coasted+1
	f.Jump = l.continuity.jumped && canRefine
	if changed == moved {
		l.coasted = 0
	}
	if changed != unchanged || l.samples < samples && !l.refine.Holds(f.Camera.Output) {
		l.samples = 0
	}

	// The pages of a flight settle as it ends, and the history is better meanwhile than frames of one sample.
	isReduced := scale < DefaultScale
	coasts := wasMoving && changed != cut && (l.coasted <= coastingFrames || changed == streamed && !isReduced)
	switch {
	case changed == cut && isReduced, changed == moved && !canAverage && isReduced:
		// A frame with no history needs more pixels than a moving one, so its scale is reduced only in proportion.
		l.kind, l.isCut, l.isRough = temporalFrame, true, true
		rescale(f, scale/DefaultScale, 1)
	case canAverage && (changed == moved || coasts):
		l.kind, l.isRough = temporalFrame, isReduced || !canRefine
		rescale(f, scale, max(scale, DefaultScale))
		f.Camera.Jitter, f.Moving, f.Antialias = movingJitter(l.version), true, false
	case changed != unchanged || l.isRough:
		l.kind, l.isRough = wholeFrame, false
	case canRefine && l.samples < samples:
		l.kind = restSample
		f.Camera.Jitter, f.Still, f.Samples, f.Antialias = stillJitter(scattered(l.samples, samples), samples), true, samples, false
		l.samples++
	default:
		l.kind = repeatedFrame
	}
	l.isFinal = l.kind != temporalFrame && (!canRefine || l.samples >= samples)
}

// rescale has a frame rendered at a share of its width, and multiplies the error that it allows in rendered pixels.
// Coarser triangles shift what is drawn on them, which no upscaling undoes. So down to the default scale they stay those of the still.
func rescale(f *pass.Frame, scale, errorFactor float64) {
	const minErrorPx, minEdgePx = 0.01, 0.25 // the settings' limits
	f.Camera.Rescale(scale)
	errorFactor *= float64(f.Camera.Height) / (scale * float64(f.Camera.Output.Y)) // for the rounding to whole pixels
	t := &f.Tessellation
	t.ErrorPx, t.EdgePx = max(t.ErrorPx*errorFactor, minErrorPx), max(t.EdgePx*errorFactor, minEdgePx)
}

// movingJitter returns a point of the R2 sequence (Roberts 2018), any run of which covers a pixel evenly.
func movingJitter(frame int) (jitter [2]float64) {
	const plastic = 1.324717957244746
	for i, step := range [2]float64{1 / plastic, 1 / (plastic * plastic)} {
		jitter[i] = math.Mod(0.5+float64(frame)*step, 1) - 0.5
	}
	return jitter
}

// scattered permutes the numbers below n, so that the first few of a still's samples already spread over the pixel.
func scattered(i, n int) int {
	gcd := func(a, b int) int {
		for b != 0 {
			a, b = b, a%b
		}
		return a
	}
	stride := n * 3 / 10
	for gcd(stride, n) != 1 {
		stride++
	}
	return i * stride % n
}

func (l *live) picture(c *pass.Context, index int) *gpu.Texture {
	size := c.TargetSize()
	return l.pictures[index].Get(c, size, func(scope *gpu.Scope) *gpu.Texture { return post.NewPicture(scope, size) })
}

func (l *live) recordPicture(c *pass.Context, toneMap *post.ToneMap, in post.ToneMapInputs, visible visibility.Buffer) *gpu.Texture {
	picture, writes := l.picture(c, l.latest), true
	switch l.kind {
	case temporalFrame:
		inputs := post.TemporalInputs{Depths: visible.Depth, Blended: in.Image.Blended, Pictures: [2]*gpu.Texture{l.picture(c, 0), l.picture(c, 1)}}
		inputs.ObjectMotion = l.objectMotion.Record(c, visible, &l.continuity.objects, l.continuity.swayed)
		inputs.Samples = toneMap.Record(c, in, visible.Spent())
		if c.KeepViewDepth {
			inputs.Depths = in.Image.Values
		}
		past := post.Past{Index: l.latest, Version: l.version, Relit: l.continuity.relit}
		if !l.isCut {
			past.Camera = &l.previous
		}
		l.temporal.Record(c, inputs, past)
		l.latest = 1 - l.latest
		picture = inputs.Pictures[l.latest]
	case restSample:
		writes = l.samples >= firstShownSamples
		samples := toneMap.Record(c, in, l.picture(c, 1-l.latest))
		l.refine.Record(c, post.RefineInputs{Samples: samples, Picture: picture, Area: image.Rectangle{Max: c.TargetSize()}}, l.samples-1, writes)
	default:
		toneMap.Record(c, in, picture)
	}
	if writes {
		l.version++
	}
	if l.kind == wholeFrame || !writes {
		l.temporal.Keep(c)
		l.pictures[1-l.latest].Keep(c)
	}
	l.shown.Set(c, picture)
	return picture
}

// repeat displays the live picture again.
func (r *Renderer) repeat(f *pass.Frame, target gpu.Target) error {
	c := r.context
	c.BeginRepeat(f)
	c.Mark("start")
	r.display.Record(c, post.DisplayInputs{Color: r.live.pictures[r.live.latest].Held()}, post.Target{Color: target})
	return c.Submit()
}
