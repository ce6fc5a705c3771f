// Package gpulightmap holds a baked lightmap on the GPU, and matches the scene's terrain and objects to its charts.
// Whatever has moved or changed since the bake finds no chart, and is lit by the sky.
package gpulightmap

import (
	"errors"
	"math"

	"github.com/scarp3d/scarp/gpu"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// row is an element of the table that wgsl/gpuscene/lightmap/lookup.wgsl describes and reads.
type row = [4]uint32

// The table has a header, then some rows for each instance, and then the bake's faces.
const (
	rowBytes     = 16
	headerRows   = 6
	instanceRows = 2
)

// Lightmap is a bake on the GPU, or a stand-in of one texel for a scene that has none.
type Lightmap struct {
	source   *lightmap.Lightmap // or nil
	bake     *storedbake.Bake
	objects  map[uint64]int // the bake's objects, by their hashes
	capacity int            // the instances that the table has rows for

	table   *gpu.Buffer
	atlas   *gpu.Texture
	sampler *gpu.Sampler

	header         [headerRows]row // as it was uploaded
	rows           []row           // of the placed instances
	endRoot        int             // of those
	dirty          [2]int          // the range of those that is not uploaded
	objectKeys     storedbake.ObjectKeys
	terrainKey     uint64
	terrainKeyMemo cache.Memo[terrainShape]
}

// terrainShape is what a terrain's hash depends on.
type terrainShape struct {
	grid                        *terrain.Grid
	edits                       int
	cell                        [2]float64
	scale, offset, exaggeration float64
}

// New uploads a lightmap, which may be nil, for a scene of some number of objects. The scope owns the result.
func New(scope *gpu.Scope, source *lightmap.Lightmap, objects int) (*Lightmap, error) {
	l := &Lightmap{source: source, bake: &storedbake.Bake{Width: 1, Height: 1}, objects: map[uint64]int{}, objectKeys: storedbake.ObjectKeys{}}
	if source != nil {
		l.bake = (*storedbake.Opaque)(source).Unwrap()
		l.capacity = objects + objects/2 + 16 // so that adding a few objects does not upload the atlas again
		if len(l.bake.Radiance) == 0 {
			return nil, errors.New("the scene's lightmap is empty: make one with bake.Bake or lightmap.Read")
		}
	}
	for i := range l.bake.Objects {
		l.objects[l.bake.Objects[i].Key] = i
	}
	l.table = scope.Buffer("lightmap table", (l.firstFaceRow()+len(l.bake.Faces))*rowBytes, gpu.Storage)
	l.atlas = scope.Texture(gpu.TextureSpec{Label: "lightmap", Width: l.bake.Width, Height: l.bake.Height, Layers: 2, Format: gpu.RGBA16F})
	l.sampler = scope.Sampler(gpu.SamplerSpec{})
	if source != nil && scope.Err() == nil {
		scope.Fail(l.table.Write(l.firstFaceRow()*rowBytes, gpu.Bytes(l.bake.Faces)))
		scope.Fail(l.atlas.Write(0, 0, gpu.Bytes(l.bake.Radiance)))
		scope.Fail(l.atlas.Write(0, 1, gpu.Bytes(l.bake.Gradient)))
	}
	return l, scope.Err()
}

func (l *Lightmap) firstFaceRow() int { return headerRows + l.capacity*instanceRows }

// Fits reports whether l can serve for a lightmap and some number of objects.
func (l *Lightmap) Fits(source *lightmap.Lightmap, objects int) bool {
	return source == l.source && (source == nil || objects <= l.capacity)
}

// Baked reports whether there is a bake.
func (l *Lightmap) Baked() bool { return l.source != nil }

// Program returns the constants of shaders that may look up baked light.
func (l *Lightmap) Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"BAKED": l.Baked(), "BAKED_HEADER_ROWS": headerRows, "BAKED_INSTANCE_ROWS": instanceRows, "BAKED_STEPS": float64(storedbake.StepsPerTexel),
	}}
}

// Bindings returns the resources of wgsl/gpuscene/lightmap/lookup.wgsl.
func (l *Lightmap) Bindings() bind.Set {
	return bind.Set{"baked_table": gpu.ReadOnly(l.table), "baked_atlas": gpu.Sampled(l.atlas), "baked_filter": gpu.Filter(l.sampler)}
}

// Has reports whether an instance is in the bake.
func (l *Lightmap) Has(instance *gpumesh.Instance) bool {
	if !l.Baked() {
		return false
	}
	_, found := l.objects[l.objectKeys.Of(instance.Mesh, instance.Transform)]
	return found
}

// Place finds the placed instances in the bake. Upload the meshes first.
func (l *Lightmap) Place(instances []gpumesh.Instance, meshes *gpumesh.Meshes) {
	if !l.Baked() {
		return
	}
	if len(l.objectKeys) > 2*l.capacity { // forget the meshes that have left the scene
		clear(l.objectKeys)
	}
	l.rows = l.rows[:0]
	root := gputerrain.Roots
	for i := range instances {
		rows := l.rowsOf(&instances[i], uint32(root), meshes)
		faces, quads := meshes.FaceCounts(instances[i].Mesh)
		l.rows, root = append(l.rows, rows[:]...), root+faces+quads // a quad is two root patches
	}
	l.dirty, l.endRoot = [2]int{0, len(l.rows)}, root
}

// Move looks again for some of the placed instances, given by their indexes.
func (l *Lightmap) Move(instances []gpumesh.Instance, moved []int, meshes *gpumesh.Meshes) {
	if !l.Baked() {
		return
	}
	for _, i := range moved {
		old := (*[instanceRows]row)(l.rows[i*instanceRows:])
		if rows := l.rowsOf(&instances[i], old[0][0], meshes); rows != *old {
			*old, l.dirty = rows, [2]int{min(l.dirty[0], i*instanceRows), max(l.dirty[1], (i+1)*instanceRows)}
		}
	}
}

func (l *Lightmap) rowsOf(instance *gpumesh.Instance, firstRoot uint32, meshes *gpumesh.Meshes) [instanceRows]row {
	faces, quads := meshes.FaceCounts(instance.Mesh)
	head, origins := row{firstRoot, uint32(quads)}, row{}
	if i, found := l.objects[l.objectKeys.Of(instance.Mesh, instance.Transform)]; found && int(l.bake.Objects[i].Faces) == faces {
		o := &l.bake.Objects[i]
		head[2], head[3] = uint32(l.firstFaceRow())+o.First, l.isWarped(storedbake.WarpFirstObject+i)
		origins = row{uint32(o.Front[0]), uint32(o.Front[1]), uint32(o.Back[0]), uint32(o.Back[1])}
	}
	return [instanceRows]row{head, origins}
}

// Write finds the terrain, which may be nil, in the bake, and uploads what has changed in the table.
func (l *Lightmap) Write(t *terrain.Terrain) error {
	if !l.Baked() {
		return nil
	}
	if from, to := l.dirty[0], l.dirty[1]; from < to {
		if err := l.table.Write((headerRows+from)*rowBytes, gpu.Bytes(l.rows[from:to])); err != nil {
			return err
		}
	}
	l.dirty = [2]int{len(l.rows), 0}
	header := l.headerOf(t, len(l.rows)/instanceRows)
	if header == l.header {
		return nil
	}
	l.header = header
	return l.table.Write(0, gpu.BytesOf(&l.header))
}

func (l *Lightmap) headerOf(t *terrain.Terrain, instances int) (rows [headerRows]row) {
	chart := &l.bake.Terrain
	rows[0] = row{uint32(instances), 0, l.isWarped(storedbake.WarpTerrain), uint32(l.endRoot)}
	if t != nil && chart.Key != 0 && chart.Key == l.keyOf(t) {
		bits := math.Float32bits
		rows[0][1], rows[1] = 1, row{bits(chart.Scale[0]), bits(chart.Scale[1]), bits(chart.Offset[0]), bits(chart.Offset[1])}
	}
	rows[2] = row{uint32(chart.Origin[0]), uint32(chart.Origin[1])}
	copy(gpu.Bytes(rows[3:]), gpu.BytesOf(&l.bake.Warp))
	return rows
}

// isWarped returns 1 for the one surface whose texels the bake has concentrated, and otherwise 0.
func (l *Lightmap) isWarped(surface int) uint32 {
	if int(l.bake.WarpTarget) == surface {
		return 1
	}
	return 0
}

func (l *Lightmap) keyOf(t *terrain.Terrain) uint64 {
	shape := terrainShape{t.Grid, (*heightfield.Grid)(t.Grid).Version(), t.CellSize, t.HeightScale, t.HeightOffset, t.Exaggeration}
	if l.terrainKeyMemo.Stale(shape) {
		l.terrainKey = storedbake.TerrainKey(t)
		l.terrainKeyMemo.Set(shape)
	}
	return l.terrainKey
}
