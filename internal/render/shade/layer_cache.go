package shade

import (
	"image"
	"math"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// A bucket has four tags of a word, and four texels of two. A block of cells takes 16 buckets from wherever its hash falls.
	bucketBytes, blockBuckets = 4 * (4 + 8), 16
	stamps                    = 16
	// refreshFrames is the longest that a texel outlasts the page of streamed terrain that it was made from.
	refreshFrames = 16
	// cellPx is the width of a cell in output pixels. Wider cells put a moving frame farther from a still than one sample a pixel is.
	cellPx = 0.8
	// minCellPx, in rendered pixels, keeps cells from being so small that few would be used twice.
	minCellPx = 0.4
	// maxReliefPx is the deepest relief that is cached, in output pixels. Parallax and self-shadows hardly show in it.
	maxReliefPx = 2.5
)

// bucketsFor returns the size of the table for a picture. If a view needs more, some pixels miss in every frame.
func bucketsFor(size image.Point) int {
	const (
		ampleBytesPerPixel = 32 // enough for a picture that is all terrain
		leastBytesPerPixel = 14 // enough for one that is half sky
		usualBytes         = 29_000_000
		maxBytes           = gpu.MaxStorageBinding - 4096 // room for the settings and the last block
	)
	pixels := size.X * size.Y
	return min(ampleBytesPerPixel*pixels, max(usualBytes, leastBytesPerPixel*pixels), maxBytes) / bucketBytes
}

// layerCacheSettings is LayerCacheSettings in wgsl/render/shade/layer_cache.wgsl, which describes the cache and the fields.
type layerCacheSettings struct {
	EyeResidual                     [3]float32
	MinPixelSize                    float32
	SkyTransform                    [4]float32
	CellPx, Buckets                 float32
	Stamp, Generation, RefreshClock uint32
	UnusedA                         uint32
	UnusedB                         [2]uint32
}

// LayerCache keeps the terrain's evaluated materials from one moving frame to the next.
// The GPU decides what it holds, and a pixel that misses is shaded in full, so a picture never waits for it.
type LayerCache struct {
	table pass.Scratch[image.Point, gpu.Buffer]
	off   pass.Resource[struct{}, gpu.Buffer]

	contents pass.Result[layerCacheInputs]
	pages    gputerrain.Revision
	settings layerCacheSettings
	// refreshing is for how many more frames the table may hold texels from pages that have been replaced.
	refreshing int
}

// layerCacheInputs is what the texels are made from, besides the pages.
type layerCacheInputs struct {
	look gpuscene.TerrainLook
	mode tess.Mode
}

// Layers is the layer cache as one frame uses it.
type Layers struct {
	table *gpu.Buffer
	// inUse is false if the table is a placeholder that takes no pixel.
	inUse bool
}

// Record returns the cache, readied for the frame. Only a moving frame uses it, and other frames leave it as it is.
func (p *LayerCache) Record(c *pass.Context) Layers {
	off := Layers{table: p.off.Get(c, struct{}{}, func(scope *gpu.Scope) *gpu.Buffer {
		return newLayerTable(scope, 1, layerCacheSettings{MinPixelSize: math.MaxFloat32})
	})}
	if c.Failed() || c.Terrain == nil || !c.Lit() {
		return off
	}
	// Contour lines must stay sharp, facets change with the tessellation, and a texel has no room for baked light.
	relief, faceted := c.Scene.TerrainRelief()
	if c.Terrain.Overlay.Contours.Interval > 0 || faceted || c.Scene.Lightmap().Baked() {
		return off
	}
	p.table.Keep(c)
	if !p.advance(c) {
		return off
	}

	size := c.TargetSize()
	buckets := bucketsFor(size)
	table := p.table.Get(c, size, func(scope *gpu.Scope) *gpu.Buffer {
		return newLayerTable(scope, buckets+blockBuckets+1, layerCacheSettings{})
	})
	if table == nil {
		return off
	}
	s, eye, outputPx := &p.settings, c.Camera.Eye, float64(c.Camera.Height)/float64(c.Camera.Output.Y)
	width, depth := c.Terrain.Extent()
	s.EyeResidual = eye.Sub(vec.Of(eye.Float32())).Float32()
	s.SkyTransform = [4]float32{float32(1 / width), float32(1 / depth), float32(eye.X/width + 0.5), float32(eye.Z/depth + 0.5)}
	s.MinPixelSize, s.CellPx = float32(relief/(maxReliefPx*outputPx)), float32(max(outputPx*cellPx, minCellPx))
	s.Buckets, s.Stamp = float32(buckets), (s.Stamp+1)%stamps
	c.Fail(table.Write(0, gpu.BytesOf(s)))
	return Layers{table, true}
}

// advance discards the texels that are stale, and reports whether the frame should use the cache.
// A frame that empties it does not, so that a terrain that changes all the time pays nothing for it.
//
// Pages stream in all through a flight, and each changes the surface only slightly. So moving frames replace the texels a few at a time.
func (p *LayerCache) advance(c *pass.Context) bool {
	terrain, _ := c.Scene.Terrain()
	if pages := terrain.Revision(); pages != p.pages {
		p.pages, p.refreshing = pages, refreshFrames
	}
	wanted := c.Moving && !c.Still && !c.View().ShowsTriangles()
	if inputs := (layerCacheInputs{c.Scene.TerrainLook(), c.Tessellation.Mode}); p.contents.Stale(c, inputs) || p.refreshing > 0 && !wanted {
		p.contents.Set(c, inputs)
		p.settings.Generation++
		p.refreshing = 0
		return false
	}
	if p.refreshing > 0 {
		p.refreshing--
		p.settings.RefreshClock++
	}
	return wanted
}

func newLayerTable(scope *gpu.Scope, buckets int, settings layerCacheSettings) *gpu.Buffer {
	table := scope.Buffer("layer cache", int(unsafe.Sizeof(settings))+buckets*bucketBytes, gpu.Storage)
	if table != nil {
		scope.Fail(table.Write(0, gpu.BytesOf(&settings)))
	}
	return table
}

// cachedVariant selects a variant of the kernel that looks tiles up in the cache.
type cachedVariant struct{ lightsHits, terrainAndMeshes bool }

func (v cachedVariant) Shader() pass.Shader {
	return pass.Shader{Module: "render/shade/cached_tiles", Kernel: "shade_cached", Program: shadow.Program().With(environment.Program()).With(tileProgram(map[string]any{
		"APPENDS_BATCHES": true, "STAMPS_HITS": true, "LIGHTS_HITS": v.lightsHits, "TERRAIN_AND_MESHES": v.terrainAndMeshes, "TRANSLUCENCY": false,
	}))}
}
