package post

import (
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
	history   pass.Scratch[*gpu.Texture, history] // by the picture
	groups    pass.Scratch[temporalBindings, [2]*bind.Group]
	kernels   pass.Shaders[temporalVariant]
	seeding   pass.Shaders[pass.Entry]
}

// TemporalInputs is what the pass reads, and the picture that it writes.
type TemporalInputs struct {
	Samples *gpu.Texture // from ToneMap
	// Depths is the visibility buffer's Depth, or with Frame.KeepViewDepth a shade.Image's Values.
	Depths       *gpu.Texture
	ObjectMotion *gpu.Texture // from ObjectMotion
	Picture      *gpu.Texture // from NewPicture
}

// Past describes what the picture holds before the pass.
type Past struct {
	Camera *camera.Camera // that it was drawn with, or nil if it is of no use
	// Version rises whenever the picture is written. Unless this pass wrote it last, the history is started again from it.
	Version int
	// Relit says that lights or shadows have moved since, so that history must fade sooner.
	Relit bool
}

// history is two textures that wgsl/render/post/history.wgsl describes. A frame reads one and writes the other.
type history struct {
	textures [2]*gpu.Texture
	seeding  *bind.Group // writes the first
	latest   int
	result   pass.Result[int] // by the version of the picture that it matches
}

type temporalBindings struct {
	TemporalInputs
	history *history
}

// reprojectionConstants is Reprojection in wgsl/render/post/temporal.wgsl.
type reprojectionConstants struct {
	PreviousClipFromEye [16]float32
	Jitter              [2]float32
	Retention, Unused   float32
}

// relitRetention shortens the history to about four frames. It was chosen by eye, on the edge of a moving shadow.
const relitRetention = 0.8

// Record writes the next version of the picture.
func (p *Temporal) Record(c *pass.Context, in TemporalInputs, past Past) {
	size := c.TargetSize()
	h := p.history.Get(c, in.Picture, func(scope *gpu.Scope) *history { return newHistory(c, scope, in.Picture) })
	constants := reprojectionConstants{Jitter: [2]float32{float32(c.Camera.Jitter[0]), float32(c.Camera.Jitter[1])}}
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
				"object_motion": gpu.Sampled(in.ObjectMotion), "picture_out": gpu.Written(in.Picture),
				"history_in": gpu.Sampled(h.textures[i]), "history_out": gpu.Written(h.textures[1-i]),
			})
		}
		return &groups
	})
	if groups == nil {
		return
	}
	if past.Camera != nil && h.result.Stale(c, past.Version) {
		p.seeding.Get(c, pass.Entry{Module: "render/post/seed_history", Kernel: "seed_history"}, h.seeding).DispatchPixels(c, size)
		h.latest = 0
	}
	p.kernels.Get(c, temporalVariant{c.KeepViewDepth, c.Transparent}, groups[h.latest]).DispatchPixels(c, size)
	h.latest = 1 - h.latest
	h.result.Set(c, past.Version+1)
}

// Keep holds on to the history through a frame that does not use it.
func (p *Temporal) Keep(c *pass.Context) { p.history.Keep(c) }

func newHistory(c *pass.Context, scope *gpu.Scope, picture *gpu.Texture) *history {
	h := new(history)
	for i := range h.textures {
		h.textures[i] = pass.NewTexture(scope, "temporal history", image.Pt(picture.Size()), gpu.RG32U, gpu.Writable)
	}
	h.seeding = bind.New(scope, c.FrameBindings(), bind.Set{"picture_in": gpu.Sampled(picture), "history_out": gpu.Written(h.textures[0])})
	return h
}

type temporalVariant struct{ hitDepths, transparent bool }

func (v temporalVariant) Shader() pass.Shader {
	constants := map[string]any{"HIT_DEPTHS": v.hitDepths, "TRANSPARENT": v.transparent}
	return pass.Shader{Module: "render/post/temporal", Kernel: "accumulate_moving", Program: wgsl.Program{Constants: constants}}
}
