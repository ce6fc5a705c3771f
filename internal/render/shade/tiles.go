package shade

import (
	"image"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// The lists of wgsl/render/shade/tile_lists.wgsl.
const (
	backgroundTiles = iota
	cachedTiles
	tileListCount
)

const (
	tilePixels = 64
	// listRow is the width of an indirect dispatch. With it, the tiles of the largest picture fit in WebGPU's limit on the rows.
	listRow = 32
	// maxRounds bounds the dispatches of a picture, and so its G-buffer holds at least a ninth of it.
	maxRounds = 9
	// minRoundBatches is enough to keep a large GPU busy, and for a moving frame of 1920x1080 to take four rounds. Their G-buffer takes 7.5 MB.
	minRoundBatches = 3680
	// straysPerTile is the mean number of the layer cache's misses that there is room for. Beyond that, whole tiles are resolved.
	straysPerTile = 16
	// extraBatches is how many more batches than tiles there can be: a last run of strays, and one from the tile that fills their list.
	extraBatches = 2
)

// listHead is ListHead in wgsl/render/shade/tiles.wgsl.
type listHead struct{ Columns, Rows, Layers, Count uint32 }

const listHeadBytes = int(unsafe.Sizeof(listHead{}))

// batchLimits is BatchLimits in wgsl/render/shade/batches.wgsl.
type batchLimits struct{ RoundBatches, MaxBatches, MaxStrays, Unused uint32 }

// batchesHeader is what comes before the entries of Batches there.
type batchesHeader struct {
	Rounds [maxRounds]listHead
	Limits batchLimits
	Strays uint32
}

// tileProgram returns the constants of those modules and of the layer cache's. A kernel that appends batches or stamps hits overrides them.
func tileProgram(flags map[string]any) wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"LIST_ROW": listRow, "MAX_ROUNDS": maxRounds, "TILE_LISTS": tileListCount, "BACKGROUND_TILES": backgroundTiles, "CACHED_TILES": cachedTiles,
		"LAYER_CACHE_REFRESH_FRAMES": refreshFrames, "TERRAIN_ROOTS": gputerrain.Roots, "APPENDS_BATCHES": false, "STAMPS_HITS": false,
	}}.With(wgsl.Program{Constants: flags})
}

// workLists is the buffers in which the GPU lists the work of shading for itself.
// They are two because a kernel cannot write the buffer that it is dispatched from.
type workLists struct {
	tiles, batches           *gpu.Buffer
	emptyTiles, emptyBatches *gpu.Buffer // the headers of empty lists
	roundBatches             int
}

type workListsSpec struct {
	size       image.Point // of the targets
	withStrays bool
	oneRound   bool // for a pass that has no G-buffer
}

func countTiles(size image.Point) int {
	tiles := pass.PixelWorkgroups(size)
	return tiles.X * tiles.Y
}

func divideUp(n, divisor int) int { return (n + divisor - 1) / divisor }

func (s workListsSpec) build(scope *gpu.Scope) *workLists {
	const wordBytes = 4
	maxBatches := listRow * divideUp(countTiles(s.size)+extraBatches, listRow)
	l := &workLists{roundBatches: maxBatches}
	if !s.oneRound {
		l.roundBatches = min(maxBatches, max(minRoundBatches, listRow*divideUp(maxBatches, listRow*maxRounds)))
	}
	header := batchesHeader{Limits: batchLimits{RoundBatches: uint32(l.roundBatches), MaxBatches: uint32(maxBatches)}}
	if s.withStrays {
		header.Limits.MaxStrays = uint32(straysPerTile * maxBatches)
	}
	for i := range header.Rounds {
		header.Rounds[i] = listHead{Columns: listRow, Layers: 1}
	}
	l.emptyTiles = scope.BufferOf("empty tile lists", gpu.Bytes(header.Rounds[:tileListCount]), gpu.Storage)
	l.emptyBatches = scope.BufferOf("empty batches", gpu.BytesOf(&header), gpu.Storage)
	l.tiles = scope.Buffer("tile lists", tileListCount*(listHeadBytes+wordBytes*maxBatches), gpu.Storage|gpu.Indirect)
	l.batches = scope.Buffer("batches", int(unsafe.Sizeof(header))+wordBytes*(maxBatches+int(header.Limits.MaxStrays)), gpu.Storage|gpu.Indirect)
	return l
}

func (l *workLists) emptyTileLists(c *pass.Context) {
	c.Commands.Copy(l.tiles, 0, l.emptyTiles, 0, l.emptyTiles.Size())
}

func (l *workLists) emptyBatchList(c *pass.Context) {
	c.Commands.Copy(l.batches, 0, l.emptyBatches, 0, l.emptyBatches.Size())
}

// rounds returns the most rounds that a viewport can take. The GPU alone knows how many have work.
func (l *workLists) rounds(size image.Point) int {
	return divideUp(countTiles(size)+extraBatches, l.roundBatches)
}

// batched waits for the GPU, and returns how many pixels the last frame's batches had room for. The lists may be nil.
func (l *workLists) batched() (pixels int, err error) {
	if l == nil {
		return 0, nil
	}
	heads, err := gpu.ReadAs[listHead](l.batches, 1)
	return tilePixels * int(heads[0].Count), err
}

// hasTerrainAndMeshes reports whether a pixel's root patch must be read to tell the terrain.
func hasTerrainAndMeshes(c *pass.Context) bool { return c.Terrain != nil && len(c.Objects) > 0 }

type classifyVariant struct{ terrainAndMeshes bool }

func (v classifyVariant) Shader() pass.Shader {
	return pass.Shader{Module: "render/shade/classify_tiles", Kernel: "classify_tiles", Program: tileProgram(map[string]any{
		"APPENDS_BATCHES": true, "TERRAIN_AND_MESHES": v.terrainAndMeshes,
	})}
}
