package post

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
)

const meanBytes = 8 // a pixel

// CanRefine reports whether the mean of a picture fits in a storage buffer, which it does up to 16 million pixels.
func CanRefine(size image.Point) bool { return meanBytes*size.X*size.Y <= gpu.MaxStorageBinding }

// Refine is the pass that averages the samples of a still or of a view at rest, one in each frame.
type Refine struct {
	constants pass.Uniform[refinementConstants]
	means     pass.Scratch[image.Point, gpu.Buffer]
	group     pass.Scratch[refineBindings, bind.Group]
	kernels   pass.Shaders[pass.Entry]
}

// RefineInputs is what the pass reads, and the picture that it writes.
type RefineInputs struct {
	Samples *gpu.Texture    // from ToneMap
	Picture *gpu.Texture    // from NewPicture
	Area    image.Rectangle // of both
}

type refineBindings struct {
	RefineInputs
	means *gpu.Buffer
}

// refinementConstants is Refinement in wgsl/render/post/refine.wgsl.
type refinementConstants struct {
	Corner, Size [2]uint32
	Share        float32
	Shows        uint32
	Unused       [2]uint32
}

// Holds reports whether the mean of earlier samples is still there. Other frames in between can free it.
func (p *Refine) Holds(size image.Point) bool { return p.means.Inputs() == size }

// Record adds a sample to the mean of some earlier ones. It leaves the picture as it is unless show is true.
func (p *Refine) Record(c *pass.Context, in RefineInputs, earlier int, show bool) {
	size := in.Area.Size()
	means := p.means.Get(c, size, func(scope *gpu.Scope) *gpu.Buffer {
		return scope.Buffer("mean of samples", meanBytes*size.X*size.Y, gpu.Storage)
	})
	uniform := p.constants.Write(c, "refinement", refinementConstants{
		Corner: [2]uint32{uint32(in.Area.Min.X), uint32(in.Area.Min.Y)}, Size: [2]uint32{uint32(size.X), uint32(size.Y)},
		Share: 1 / float32(earlier+1), Shows: pass.Flag(show),
	})
	group := p.group.Get(c, refineBindings{in, means}, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, bind.Set{
			"refinement": gpu.Constants(uniform), "samples_in": gpu.Sampled(in.Samples), "means": gpu.ReadWrite(means), "picture_out": gpu.Written(in.Picture),
		})
	})
	p.kernels.Get(c, pass.Entry{Module: "render/post/refine", Kernel: "accumulate_sample"}, group).DispatchPixels(c, size)
}
