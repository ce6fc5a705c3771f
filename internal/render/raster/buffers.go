package raster

import (
	"image"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

const (
	// tileSide is the side in pixels of the tiles that the merge, the Hi-Z pyramids and the dirty flags work in.
	tileSide = 32
	// hiZTileCells is a tile's cells in one pyramid: 8x8, 4x4, 2x2 and 1.
	hiZTileCells = 64 + 16 + 4 + 1

	// Capacity in the binned list besides one job for every triangle.
	maxWide      = 1 << 16 // triangles too wide for the compute rasteriser; it takes any more itself
	maxClipped   = 1 << 17 // triangles that cross the near or far plane
	maxExtraJobs = 1 << 17 // for splitting a triangle among several teams
)

func tilesOver(size image.Point) image.Point {
	return size.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
}

// drawArguments are those of an indexed indirect draw.
type drawArguments struct {
	Indices, Instances, FirstIndex uint32
	Unused                         [2]uint32
}

const drawBytes = int(unsafe.Sizeof(drawArguments{}))

// counters is Bins in wgsl/render/raster/bins.wgsl.
type counters struct {
	Draws           [2]drawArguments
	Occluded        uint32
	Jobs            [2]uint32
	Wide, ExtraJobs uint32
}

// bufferSizes is what the buffers are made for.
type bufferSizes struct {
	view                   image.Point
	depthKeys, hiZ, binned int // bytes
}

// sizesFor gives a buffer that the options do not use the least size that can be bound.
func sizesFor(view image.Point, t *tess.Tessellator, options Options) bufferSizes {
	const word = 4
	s := bufferSizes{view, word, word, word}
	if options.Bin {
		s.binned = t.Indices.Size()
		if options.Compute { // most triangles are then jobs of one word, where the hardware's take three
			s.depthKeys = word * view.X * view.Y
			s.binned = min(s.binned, s.binned/3+2*word*(maxWide+maxClipped))
		}
		s.binned += word * maxExtraJobs
	}
	if options.OcclusionCulling {
		tiles := tilesOver(view)
		s.hiZ = 2 * word * hiZTileCells * tiles.X * tiles.Y
	}
	return s
}

// orLarger keeps what is held for a view of the same size. Picks alternate with live frames and have other options,
// and replacing the buffers would lose the previous frame's Hi-Z.
func (s bufferSizes) orLarger(held bufferSizes) bufferSizes {
	if s.view != held.view {
		return s
	}
	return bufferSizes{s.view, max(s.depthKeys, held.depthKeys), max(s.hiZ, held.hiZ), max(s.binned, held.binned)}
}

// buffers are described where wgsl/render/raster declares them.
type buffers struct{ depthKeys, hiZ, counters, binned *gpu.Buffer }

func newBuffers(scope *gpu.Scope, sizes bufferSizes) *buffers {
	return &buffers{
		depthKeys: scope.Buffer("compute rasteriser's depths", sizes.depthKeys, gpu.Storage),
		hiZ:       scope.Buffer("Hi-Z", sizes.hiZ, gpu.Storage),
		counters:  scope.Buffer("bin counters", int(unsafe.Sizeof(counters{})), gpu.Storage|gpu.Indirect),
		binned:    scope.Buffer("binned triangles", sizes.binned, gpu.Storage|gpu.Index),
	}
}
