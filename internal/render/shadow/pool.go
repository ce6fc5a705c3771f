package shadow

import (
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

const (
	// poolRows is the slots in a column of the pool's texture, which grows by columns.
	poolRows = gpu.MaxTextureSize / pageSide
	// depthsPerTexel lie side by side in a texel of that texture, so that a filter reads half as many texels as depths.
	depthsPerTexel = 4
)

type poolSize struct {
	slots, tableEntries int
	resolution          int // that it was made for
}

// pool is the pages of all shadow maps on the GPU. wgsl/render/shadow/pages.wgsl gives the layout.
type pool struct {
	size  poolSize
	pages *gpu.Texture
	// table is pageCache.table, and from size.tableEntries on the slots of the pages that the frame draws.
	table    *gpu.Buffer
	uploaded []uint32

	contents pass.Result[poolInputs]
}

// poolInputs is what all pages depend on.
type poolInputs struct {
	revision     gpuscene.Revision
	tessellation tess.Settings // without the error, which each page records
	orthographic bool
}

func newPool(scope *gpu.Scope, size poolSize) *pool {
	spec := gpu.TextureSpec{
		Label: "shadow pages", Width: size.slots / poolRows * pageSide / depthsPerTexel, Height: poolRows * pageSide, Format: gpu.RGBA32U, Usage: gpu.Writable,
	}
	if size.slots == 0 {
		spec.Width, spec.Height = 1, 1
	}
	words := size.tableEntries + size.slots + 1
	return &pool{size: size, pages: scope.Texture(spec), table: scope.Buffer("shadow page table", 4*words, gpu.Storage), uploaded: make([]uint32, 0, words)}
}

// poolSize returns the size of pool for the plan, which is the one that is held if that will do. A new pool starts empty, so it has room to grow,
// and it shrinks only with the shadow resolution.
func (p *plan) poolSize(held poolSize) poolSize {
	// The least room for the clipmaps, and the room that a new pool gives them, over the pages that they need.
	const minRoom, newRoom = 1.1, 1.3
	slots := func(room float64) int {
		clipmapPages := int(room * float64(p.neededPages-p.localPages))
		if p.Terrain != nil && !p.Camera.Orthographic() { // a look at the horizon will need them all
			clipmapPages = p.clipmapPages
		}
		return (min(clipmapPages, p.clipmapPages) + p.localPages + poolRows) / poolRows * poolRows // with the one that is never used
	}
	if held.resolution != p.side {
		held = poolSize{}
	}
	if held.slots >= slots(minRoom) && held.tableEntries >= p.tableEntries+p.localPages {
		return held
	}
	return poolSize{max(held.slots, slots(newRoom)), max(held.tableEntries, p.tableEntries+p.localPages), p.side}
}

// upload writes a cache's table, unless it is there already, and the slots that it draws.
func (p *pool) upload(cache *pageCache) error {
	if len(cache.drawn) > 0 {
		p.uploaded = p.uploaded[:0]
		for _, page := range cache.drawn {
			p.uploaded = append(p.uploaded, page.slot)
		}
		err := p.table.Write(4*p.size.tableEntries, gpu.Bytes(p.uploaded))
		p.uploaded = p.uploaded[:0]
		if err != nil {
			return err
		}
	}
	if slices.Equal(p.uploaded, cache.table) {
		return nil
	}
	p.uploaded = append(p.uploaded[:0], cache.table...)
	return p.table.Write(0, gpu.Bytes(p.uploaded))
}
