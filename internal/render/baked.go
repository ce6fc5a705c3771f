package render

import (
	"errors"
	"math"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/lightdata"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/terrain"
)

// The table of wgsl/gpuscene/lightmap/lookup.wgsl has six words of heading, two for each object, and then the bake's faces.
const bakedHeading, bakedObjectWords, bakedWordBytes = 6, 2, 16

// baked is a lightmap on the GPU, and which parts of a scene it still fits.
type baked struct {
	source  *lightmap.Lightmap // or nil
	bake    *lightdata.Bake
	objects map[uint64]int // by their keys
	room    int            // for objects in the table

	table   *gpu.Buffer
	atlas   *gpu.Texture
	sampler *gpu.Sampler

	written    [][4]uint32 // the table up to its faces
	spare      [][4]uint32 // room for the next
	keys       lightdata.Keys
	ground     groundShape // what terrainKey was worked out for
	terrainKey uint64
}

type groundShape struct {
	grid                        *terrain.Grid
	edits                       int
	cell                        [2]float64
	scale, offset, exaggeration float64
}

// newBaked uploads a lightmap, which may be nil, for a scene of some number of objects.
func newBaked(scope *gpu.Scope, source *lightmap.Lightmap, objects int) (*baked, error) {
	b := &baked{source: source, bake: &lightdata.Bake{Width: 1, Height: 1}, objects: map[uint64]int{}, keys: lightdata.Keys{}}
	if source != nil {
		b.bake, b.room = (*lightdata.Sealed)(source).Open(), objects+objects/2+16
		if len(b.bake.Light) == 0 {
			return nil, errors.New("the scene's lightmap is empty: make one with bake.Bake or lightmap.Read")
		}
	}
	for i := range b.bake.Objects {
		b.objects[b.bake.Objects[i].Key] = i
	}
	b.table = scope.Buffer("lightmap table", (b.firstFace()+len(b.bake.Faces))*bakedWordBytes, gpu.Storage)
	b.atlas = scope.Texture(gpu.TextureSpec{Label: "lightmap", Width: b.bake.Width, Height: b.bake.Height, Layers: 2, Format: gpu.RGBA16F})
	b.sampler = scope.Sampler(gpu.SamplerSpec{})
	if source != nil && scope.Err() == nil {
		scope.Fail(b.table.Write(b.firstFace()*bakedWordBytes, gpu.Bytes(b.bake.Faces)))
		scope.Fail(b.atlas.Write(0, 0, gpu.Bytes(b.bake.Light)))
		scope.Fail(b.atlas.Write(0, 1, gpu.Bytes(b.bake.Slope)))
	}
	return b, scope.Err()
}

func (b *baked) firstFace() int { return bakedHeading + b.room*bakedObjectWords }

// holds reports whether this will do for a lightmap and some number of objects.
func (b *baked) holds(source *lightmap.Lightmap, objects int) bool {
	return source == b.source && (source == nil || objects <= b.room)
}

func (b *baked) bindings() []gpu.Binding {
	return []gpu.Binding{gpu.ReadOnly(b.table), gpu.Sampled(b.atlas), gpu.Filter(b.sampler)}
}

// update finds the terrain, which may be nil, and the instances in the bake. Update the meshes first.
func (b *baked) update(t *terrain.Terrain, instances []gpumesh.Instance, meshes *gpumesh.Source) error {
	if b.source == nil {
		return nil
	}
	b.spare = append(b.spare[:0], make([][4]uint32, bakedHeading)...)
	words := b.spare
	focused := func(what int) uint32 {
		if int(b.bake.Focus) == what {
			return 1
		}
		return 0
	}
	words[0][0], words[0][2] = uint32(len(instances)), focused(lightdata.FocusTerrain)
	words[2] = [4]uint32{uint32(b.bake.Terrain.Start[0]), uint32(b.bake.Terrain.Start[1])}
	copy(gpu.Bytes(words[3:]), gpu.BytesOf(&b.bake.Lens))
	if ground := b.bake.Terrain; t != nil && ground.Key != 0 && ground.Key == b.keyOf(t) {
		bits := math.Float32bits
		words[0][1], words[1] = 1, [4]uint32{bits(ground.Scale[0]), bits(ground.Scale[1]), bits(ground.Offset[0]), bits(ground.Offset[1])}
	}
	if len(b.keys) > 2*b.room { // let go of meshes that have left the scene
		clear(b.keys)
	}
	root := terraingpu.Roots
	for _, instance := range instances {
		faces, quads := meshes.Count(instance.Mesh)
		head, places := [4]uint32{uint32(root), uint32(quads)}, [4]uint32{}
		if i, found := b.objects[b.keys.Object(instance.Mesh, instance.Transform)]; found && int(b.bake.Objects[i].Faces) == faces {
			o := &b.bake.Objects[i]
			head[2], head[3] = uint32(b.firstFace())+o.First, focused(lightdata.FocusObject+i)
			places = [4]uint32{uint32(o.Front[0]), uint32(o.Front[1]), uint32(o.Back[0]), uint32(o.Back[1])}
		}
		words, root = append(words, head, places), root+faces+quads
	}
	if b.spare = words; slices.Equal(words, b.written) {
		return nil
	}
	b.written, b.spare = words, b.written
	return b.table.Write(0, gpu.Bytes(words))
}

func (b *baked) keyOf(t *terrain.Terrain) uint64 {
	if now := (groundShape{t.Grid, terraingpu.Edits(t.Grid), t.CellSize, t.HeightScale, t.HeightOffset, t.Exaggeration}); now != b.ground {
		b.ground, b.terrainKey = now, lightdata.TerrainKey(t)
	}
	return b.terrainKey
}
