package post

import (
	"cmp"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// Temporal is the pass that antialiases and upscales a moving frame, by averaging it with the frames before.
type Temporal struct {
	constants pass.Uniform[reprojectionConstants]
	history   pass.Scratch[image.Point, history]
	groups    pass.Scratch[temporalBindings, [2]*bind.Group] // by the picture that is read
	kernels   pass.Shaders[temporalVariant]
}

// TemporalInputs is what the pass reads and writes.
type TemporalInputs struct {
	Samples *gpu.Texture // from ToneMap, packed
	// Depths is the visibility buffer's Depth, or with Frame.KeepViewDepth a shade.Image's Values.
	Depths       *gpu.Texture
	ObjectMotion *gpu.Texture    // from ObjectMotion
	Blended      *gpu.Texture    // a shade.Image's, or nil
	Pictures     [2]*gpu.Texture // from NewPicture: it reads one and writes the other
}

// Past describes the last picture.
type Past struct {
	Index  int            // among the pictures
	Camera *camera.Camera // that it was drawn with, or nil if it is of no use
	// Version rises with each picture. Unless this pass wrote the last, the history is started again from it.
	Version int
	// Relit says that lights or shadows have moved since, so that history must fade sooner.
	Relit bool
}

// history is the words that go with each picture: see wgsl/render/post/history.wgsl.
type history struct {
	words  [2]*gpu.Texture
	result pass.Result[int] // by the version of the picture that it matches
}

type temporalBindings struct {
	TemporalInputs
	history *history
}

// reprojectionConstants is Reprojection in wgsl/render/post/temporal.wgsl.
type reprojectionConstants struct {
	PreviousClipFromEye [16]float32
	Jitter              [2]float32
	Retention           float32
	HasWords            uint32
}

// relitRetention shortens the history to about four frames. It was chosen by eye, on the edge of a moving shadow.
const relitRetention = 0.8

// Record writes the next picture.
func (p *Temporal) Record(c *pass.Context, in TemporalInputs, past Past) {
	size := c.TargetSize()
	h := p.history.Get(c, size, func(scope *gpu.Scope) *history { return newHistory(scope, size) })
	if h == nil {
		return
	}
	constants := reprojectionConstants{
		Jitter: [2]float32{float32(c.Camera.Jitter[0]), float32(c.Camera.Jitter[1])}, HasWords: pass.Flag(!h.result.Stale(c, past.Version)),
	}
	if past.Camera != nil {
		constants.PreviousClipFromEye, constants.Retention = past.Camera.Reprojection(c.Camera.Eye), 1
		if past.Relit {
			constants.Retention = relitRetention
		}
	}
	uniform := p.constants.Write(c, "reprojection", constants)
	groups := p.groups.Get(c, temporalBindings{in, h}, func(scope *gpu.Scope) *[2]*bind.Group {
		var groups [2]*bind.Group
		for i := range groups {
			groups[i] = bind.New(scope, c.FrameBindings(), bind.Set{
				"reprojection": gpu.Constants(uniform), "samples_in": gpu.Sampled(in.Samples), "depths_in": gpu.Sampled(in.Depths),
				"object_motion": gpu.Sampled(in.ObjectMotion), "picture_in": gpu.Sampled(in.Pictures[i]), "picture_out": gpu.Written(in.Pictures[1-i]),
				"words_in": gpu.Sampled(h.words[i]), "words_out": gpu.Written(h.words[1-i]), "blended": gpu.Sampled(cmp.Or(in.Blended, in.ObjectMotion)),
			})
		}
		return &groups
	})
	if groups == nil {
		return
	}
	p.kernels.Get(c, temporalVariant{c.KeepViewDepth, c.Transparent, in.Blended != nil}, groups[past.Index]).DispatchPixels(c, size)
	h.result.Set(c, past.Version+1)
}

// Keep holds on to the history through a frame that does not use it.
func (p *Temporal) Keep(c *pass.Context) { p.history.Keep(c) }

func newHistory(scope *gpu.Scope, size image.Point) *history {
	h := new(history)
	for i := range h.words {
		h.words[i] = pass.NewTexture(scope, "temporal history", size, gpu.R32U, gpu.Writable)
	}
	return h
}

type temporalVariant struct{ hitDepths, transparent, blended bool }

func (v temporalVariant) Shader() pass.Shader {
	constants := map[string]any{"HIT_DEPTHS": v.hitDepths, "TRANSPARENT": v.transparent, "BLENDED": v.blended}
	return pass.Shader{Module: "render/post/temporal", Kernel: "accumulate_moving", Program: wgsl.Program{Constants: constants}}
}
