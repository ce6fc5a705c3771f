package render

import (
	"image"
	"runtime"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

// smallPx returns the widest triangle that the compute rasteriser takes, given the pixels of [Renderer.computedPixels].
func (r *Renderer) smallPx(pixels int) float32 {
	if pixels == 0 {
		return 0
	}
	return r.sizes.RasterPx
}

// fillWorkgroups returns how many workgroups share the compute rasteriser's jobs, given the same pixels.
func fillWorkgroups(pixels int) int { return min(max(pixels/512, 64), 8192) }

// Room in the lists, besides a job for every triangle: for triangles that are too wide for the compute rasteriser,
// for those that need clipping, and for the further jobs of triangles that several teams share.
const mostWide, clippedRoom, spareJobs = 1 << 16, 1 << 17, 1 << 17

// subpixels returns the steps to a pixel of the grid that hardware rounds vertices to. A browser may be on a phone.
func subpixels() float64 {
	if runtime.GOOS == "js" {
		return 16
	}
	return 256
}

// The phases of wgsl/render/sift.wgsl, and the pyramids of wgsl/render/pyramid.wgsl.
const (
	firstPhase, secondPhase, notingPhase = 0, 1, 2
	lastFrame, thisFrame                 = 0, 1
)

const (
	listBytes   = 5 * 4 // of one draw's arguments
	hiddenAt    = 2 * listBytes
	pyramidTile = 32
	tileBytes   = 2 * 85 * 4
)

// rasterSpec is what decides the sizes of a raster's buffers.
type rasterSpec struct {
	pixels      int // of the largest picture or shadow map that the compute rasteriser draws
	tiles       image.Point
	listedBytes int
}

// raster is the buffers for sifting the tessellator's triangles, which the camera and the shadow maps take turns with.
type raster struct {
	spec                             rasterSpec
	nearest, pyramids, lists, listed *gpu.Buffer
}

func newRaster(scope *gpu.Scope, spec rasterSpec) (*raster, error) {
	return &raster{
		spec:     spec,
		nearest:  scope.Buffer("nearest depths", 4*max(spec.pixels, 1), gpu.Storage),
		pyramids: scope.Buffer("depth pyramids", spec.tiles.X*spec.tiles.Y*tileBytes, gpu.Storage),
		lists:    scope.Buffer("large triangles' draws", hiddenAt+5*4, gpu.Storage|gpu.Indirect),
		listed:   scope.Buffer("large triangles", spec.listedBytes, gpu.Storage|gpu.Index),
	}, scope.Err()
}

func tilesOver(size image.Point) image.Point {
	return size.Add(image.Pt(pyramidTile-1, pyramidTile-1)).Div(pyramidTile)
}

// computedPixels returns how many pixels the compute rasteriser needs for a size, or 0 if it is not to be used.
// It runs no fragment shader, so it cannot cut anything out.
func (r *Renderer) computedPixels(f *Frame, size image.Point) int {
	if !f.ComputeRaster || r.world.content.seeThrough || 4*size.X*size.Y > gpu.MaxStorageBinding {
		return 0
	}
	return size.X * size.Y
}

// sifting is what is done with the camera's triangles before the hardware gets them.
type sifting struct {
	pixels   int // for the compute rasteriser, or 0
	occludes bool
}

func (r *Renderer) siftingFor(f *Frame) sifting {
	if r.geometryVariant(f).has(marked | deep) {
		return sifting{}
	}
	s := sifting{occludes: f.Culling.Occlusion && !f.Still} // a still has no last frame to guess from
	if !f.ForwardPath || !f.Lit() {                         // that path draws the triangles again, and needs the very depths that the hardware finds
		s.pixels = r.computedPixels(f, f.window().Size())
	}
	return s
}

func (r *Renderer) prepareRaster(f *Frame) error {
	side := r.shadows.value.side
	spec := rasterSpec{
		pixels: max(r.computedPixels(f, f.window().Size()), r.computedPixels(f, image.Pt(side, side))),
		tiles:  tilesOver(f.window().Size()), listedBytes: r.world.tessellator.value.Indices.Size(),
	}
	r.sifting = r.siftingFor(f)
	if r.computedPixels(f, image.Pt(side, side)) > 0 && (r.sifting.pixels > 0 || !r.sifting.occludes) {
		spec.listedBytes = min(spec.listedBytes, spec.listedBytes/3+4*(2*mostWide+2*clippedRoom)) // a job is one word, and a triangle three
	}
	spec.listedBytes += 4 * spareJobs
	return r.raster.renew(r.device, func(have *raster) bool {
		return have.spec.pixels == spec.pixels && have.spec.tiles == spec.tiles && have.spec.listedBytes >= spec.listedBytes
	},
		func(scope *gpu.Scope) (*raster, error) { return newRaster(scope, spec) })
}

// triangles is an index buffer, and the arguments of its draw.
type triangles struct {
	indices, draw *gpu.Buffer
	offset        int
}

// late reports whether they are the second phase's.
func (t triangles) late() bool { return t.offset > 0 }

// offered returns all the triangles that the tessellator left.
func (r *Renderer) offered() triangles {
	t := r.world.tessellator.value
	return triangles{t.Indices, t.Draw, 0}
}

// sift runs a phase, and returns the triangles that it leaves for the hardware.
// The pixels are those of [Renderer.computedPixels].
func (r *Renderer) sift(c *gpu.Commands, phase, pixels int, group *gpu.Bindings) triangles {
	if phase == firstPhase {
		c.Clear(r.raster.value.lists)
	}
	c.DispatchIndirect(r.kernel(c, "render/sift", "sift", 0, group), r.world.tessellator.value.Draw, tess.TriangleDispatch, group)
	if pixels > 0 {
		c.Dispatch(r.kernel(c, "render/sift", "fill_in_teams", 0, group), fillWorkgroups(pixels), group)
	}
	return triangles{r.raster.value.listed, r.raster.value.lists, phase * listBytes}
}

func (r *Renderer) merge(c *gpu.Commands, size image.Point, group *gpu.Bindings) {
	tiles := tilesOver(size)
	c.Dispatch2D(r.kernel(c, "render/merge", "merge", 0, group), tiles.X, tiles.Y, group)
}

// Hidden waits for the last frame, and returns how many triangles occlusion culling left out of it.
func (r *Renderer) Hidden() (int, error) {
	if !r.sifting.occludes || r.raster.value == nil {
		return 0, nil
	}
	words, err := gpu.ReadAs[uint32](r.raster.value.lists, hiddenAt/4+1)
	if err != nil {
		return 0, err
	}
	return int(words[hiddenAt/4]), nil
}
