package raster

import (
	"image"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// Capacity in the binned list besides one job for every triangle.
const (
	maxWide      = 1 << 15 // triangles too wide for the compute rasteriser; it takes any more itself
	maxClipped   = 1 << 17 // triangles that cross the near or far plane
	maxExtraJobs = 1 << 17 // for splitting a triangle among several teams
)

// drawArguments are those of an indexed indirect draw.
type drawArguments struct {
	Indices, Instances, FirstIndex uint32
	Unused                         [2]uint32
}

const (
	drawBytes   = int(unsafe.Sizeof(drawArguments{}))
	binnedDraws = 2 * pass.DepthBuckets
)

// counters is Bins in wgsl/render/raster/bin_counts.wgsl.
type counters struct {
	Draws           [binnedDraws]drawArguments
	Occluded        uint32
	Jobs            [2]uint32
	Wide, ExtraJobs uint32
	Clearing        [4]uint32
}

// bufferSizes is what the buffers are made for.
type bufferSizes struct {
	view              image.Point
	triangles         int
	depthKeys, binned int // bytes
}

// sizesFor gives a buffer that the options do not use the least size that can be bound.
func sizesFor(view image.Point, triangles int, options Options) bufferSizes {
	const word = 4
	s := bufferSizes{view, triangles, word, 3 * word * triangles}
	if options.Compute { // most triangles are then jobs of one word, where the hardware's take three
		s.depthKeys = word * view.X * view.Y
		s.binned = min(s.binned, word*(triangles+2*(maxWide+maxClipped))) + word*maxExtraJobs
	}
	return s
}

// orLarger keeps what is held for the same view and triangles, since frames may change rasterisers at any time.
func (s bufferSizes) orLarger(held bufferSizes) bufferSizes {
	if s.view != held.view || s.triangles != held.triangles {
		return s
	}
	return bufferSizes{s.view, s.triangles, max(s.depthKeys, held.depthKeys), max(s.binned, held.binned)}
}

// buffers are described where wgsl/render/raster declares them.
type buffers struct{ depthKeys, counters, binned *gpu.Buffer }

func newBuffers(scope *gpu.Scope, sizes bufferSizes) *buffers {
	return &buffers{
		depthKeys: scope.Buffer("compute rasteriser's depths", sizes.depthKeys, gpu.Storage),
		counters:  scope.Buffer("bin counters", int(unsafe.Sizeof(counters{})), gpu.Storage|gpu.Indirect),
		binned:    scope.Buffer("binned triangles", sizes.binned, gpu.Storage|gpu.Index),
	}
}
