package raster

import (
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
	Cutouts         [4]uint32
	Zero            uint32
}

// bufferSizes is what the buffers are made for.
type bufferSizes struct {
	triangles int
	binned    int // bytes
}

const wordBytes = 4

func sizesFor(triangles int, options Options) bufferSizes {
	s := bufferSizes{triangles, 3 * wordBytes * triangles}
	if options.Compute { // most triangles are then jobs of one word, where the hardware's take three
		s.binned = min(s.binned, wordBytes*(triangles+2*(maxWide+maxClipped))) + wordBytes*maxExtraJobs
	}
	if options.Compute && options.Alpha { // any triangle may be the hardware's, or a cut-out's job
		s.binned = wordBytes * (opaqueIndices(triangles) + 3*triangles + maxExtraJobs + triangles)
	}
	return s
}

// opaqueIndices returns the words for the hardware's triangles without alpha, where the compute rasteriser takes most of those.
func opaqueIndices(triangles int) int { return 3 * min(triangles, maxWide+maxClipped) }

// orLarger keeps what is held for the same triangles, since frames may change rasterisers at any time.
func (s bufferSizes) orLarger(held bufferSizes) bufferSizes {
	if s.triangles == held.triangles {
		s.binned = max(s.binned, held.binned)
	}
	return s
}

// buffers are described where wgsl/render/raster declares them.
type buffers struct{ counters, binned *gpu.Buffer }

func newBuffers(scope *gpu.Scope, sizes bufferSizes) *buffers {
	return &buffers{
		counters: scope.Buffer("bin counters", int(unsafe.Sizeof(counters{})), gpu.Storage|gpu.Indirect),
		binned:   scope.Buffer("binned triangles", sizes.binned, gpu.Storage|gpu.Index),
	}
}
