package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake/internal/atlas"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// maxTexels is what fits in a storage buffer and in a dispatch.
const maxTexels = 4_000_000

// plan says where everything lies in the atlas.
type plan struct {
	width, height int
	objects       []placement
	roots         int                    // of the terrain and all objects
	objectTexel   float64                // in metres; small objects have smaller ones
	faces         [][4]storedbake.Corner // of all layouts
	ground        storedbake.Terrain
	groundTexel   float64
	focus         focus
}

// shape is a mesh in some proportions, cut into charts.
type shape struct {
	*atlas.Charts
	mesh  *mesh.Mesh // as gpumesh.Canonical gives it
	quads int
}

// layout is a shape's charts at one density, packed into a rectangle.
type layout struct {
	first int // in plan.faces
	size  [2]int
}

// placement is an object's part of the atlas.
type placement struct {
	*scarp.Object
	*shape
	layout
	scale      float64 // metres to a unit of its shape
	texel      float64
	sides      int
	starts     [2][2]int // of its rectangle, on the side that its normals point to and on the other
	firstRoot  int
	firstChart int
}

func (p *placement) area() float64 { return p.Area * p.scale * p.scale }

func (p *placement) material(face int) *material.Material {
	if len(p.Materials) == 0 {
		return new(material.New(nil))
	}
	index := p.mesh.Faces[face].Material
	if index < 0 || index >= len(p.Materials) {
		index = len(p.Materials) - 1
	}
	return &p.Materials[index]
}

func (b *baker) makePlan() error {
	if err := b.unwrap(); err != nil {
		return err
	}
	b.findFocus()
	var area float64
	for i := range b.objects {
		if b.focus.of != storedbake.WarpFirstObject+i {
			area += b.objects[i].area() * float64(b.objects[i].sides)
		}
	}
	if b.focus.of >= storedbake.WarpFirstObject {
		area *= 2 // the ground has the other half of the texels
	}
	if area == 0 && b.scene.Terrain == nil {
		return errors.New("the scene has no surface to bake")
	}
	resolution := float64(b.options.Resolution)
	if size := b.options.TexelSize; size > 0 {
		if texels := area / (size * size); texels > maxTexels {
			return fmt.Errorf("texels of %g m on %.4g square metres come to %.3g, and %d is the most", size, area, texels, maxTexels)
		}
		if !b.arrange(size, 0) {
			return fmt.Errorf("texels of %g m do not fit an atlas of %d a side", size, storedbake.MaxSide)
		}
		return nil
	}
	// A small object beside large ones still gets this many texels across, at a cost of half as many again in all.
	least := min(48, resolution/math.Sqrt(2*float64(len(b.objects))))
	for coarser := 1.0; coarser < 100; coarser *= 1.25 {
		if b.arrange(max(coarser*math.Sqrt(area)/resolution, 1e-9), least/coarser) {
			return nil
		}
	}
	return fmt.Errorf("the objects have too many separate pieces for an atlas of %d texels a side", storedbake.MaxSide)
}

// unwrap cuts each mesh into charts, once for each of its proportions.
func (b *baker) unwrap() error {
	if len(b.scene.Objects) > storedbake.MaxObjects {
		return fmt.Errorf("the scene has %d objects, and %d is the most that can be baked", len(b.scene.Objects), storedbake.MaxObjects)
	}
	type key struct {
		mesh   *mesh.Mesh
		ratios [3]float64
	}
	shapes, twoSided := map[key]*shape{}, func(m material.Material) bool { return m.Cull == material.CullNone }
	root, chart := terraingpu.Roots, 1 // chart 0 is the terrain
	for i, object := range b.scene.Objects {
		if err := b.report(stage{"unwrapping", 0, 0.03}, float64(i)/float64(len(b.scene.Objects))); err != nil {
			return err
		}
		p := placement{Object: object, sides: 1, firstRoot: root, firstChart: chart}
		k := key{mesh: object.Mesh}
		p.scale, k.ratios = proportions(object.Transform)
		if shapes[k] == nil {
			m, places, err := gpumesh.Canonical(object.Mesh)
			if err != nil {
				return fmt.Errorf("object %d: %w", i, err)
			}
			s := &shape{atlas.Unwrap(m, places, k.ratios), m, m.Triangles() - len(m.Faces)}
			if shapes[k] = s; m.HasUV2 && s.Authored < len(m.Faces) {
				b.notef("object %d: the second UV set overlaps or has no area on %d of %d faces, which were unwrapped anew", i, len(m.Faces)-s.Authored, len(m.Faces))
			}
		}
		p.shape = shapes[k]
		// The objects of a model share a list of materials, and each wears only some.
		for face := range len(p.mesh.Faces) {
			if face == 0 && !slices.ContainsFunc(p.Materials, twoSided) {
				break
			}
			if p.material(face).Cull == material.CullNone {
				p.sides = 2
				break
			}
		}
		b.objects, root, chart = append(b.objects, p), root+len(p.mesh.Faces)+p.quads, chart+p.Count()
		if b.roots = root; root > maxTriangles {
			return fmt.Errorf("the objects have more than %d triangles, which is the most that can be baked", maxTriangles)
		}
	}
	return nil
}

// rounded returns the nearest of some even steps to an octave.
func rounded(x, steps float64) float64 { return math.Exp2(math.Round(math.Log2(x)*steps) / steps) }

// proportions returns the most that a transform stretches an axis, and roughly each axis's share of that.
func proportions(t mesh.Transform) (scale float64, ratios [3]float64) {
	for k := range ratios {
		ratios[k] = math.Hypot(math.Hypot(t[4*k], t[4*k+1]), t[4*k+2])
	}
	scale = max(ratios[0], ratios[1], ratios[2], 1e-30)
	for k := range ratios {
		ratios[k] = rounded(max(ratios[k]/scale, 1e-6), 2)
	}
	return scale, ratios
}

// arrange packs everything for a size of texel, and reports whether it fits.
func (b *baker) arrange(texel, leastAcross float64) bool {
	type key struct {
		*shape
		density float64
	}
	layouts := map[key]layout{}
	var sizes [][2]int
	b.objectTexel, b.faces = texel, nil
	for i := range b.objects {
		p := &b.objects[i]
		if p.texel = texel; p.area() > 0 {
			p.texel = min(texel, math.Sqrt(p.area())/leastAcross)
		}
		k := key{p.shape, rounded(p.scale/p.texel, 4)}
		isGround := b.focus.of == storedbake.WarpFirstObject+i
		if isGround {
			k.density = 0
		}
		if _, known := layouts[k]; !known {
			corners, size := p.Layout(k.density)
			if isGround {
				corners, size = b.focus.onObject(p, float64(b.options.Resolution))
				p.texel = b.focus.unit
			}
			if max(size[0], size[1]) > storedbake.MaxSide || len(b.faces)+len(corners) > storedbake.MaxFaces {
				return false
			}
			layouts[k], b.faces = layout{len(b.faces), size}, append(b.faces, corners...)
		}
		p.layout = layouts[k]
		sizes = append(sizes, slices.Repeat([][2]int{p.size}, p.sides)...)
	}
	if b.scene.Terrain != nil {
		sizes = append(sizes, b.layOutTerrain())
	}

	places, whole := atlas.Pack(sizes)
	b.width, b.height = whole[0], whole[1]
	for i := range b.objects {
		p := &b.objects[i]
		p.starts, places = [2][2]int{places[0], places[p.sides-1]}, places[p.sides:]
	}
	if b.scene.Terrain != nil {
		b.ground.Origin = [2]uint16{uint16(places[0][0]), uint16(places[0][1])}
	}
	return max(b.width, b.height) <= storedbake.MaxSide
}

func (b *baker) layOutTerrain() (size [2]int) {
	var extent [2]float64
	extent[0], extent[1] = b.scene.Terrain.Extent()
	resolution := float64(b.options.Resolution)
	b.groundTexel = max(math.Sqrt(extent[0]*extent[1])/resolution, max(extent[0], extent[1])/(storedbake.MaxSide-3))
	if b.focus.of == storedbake.WarpTerrain {
		b.ground, size = b.focus.onTerrain(extent, b.groundTexel, resolution)
		return size
	}
	for k := range size {
		size[k] = atlas.Span(extent[k] / b.groundTexel)
		b.ground.Scale[k], b.ground.Offset[k] = float32((float64(size[k])-2*atlas.Margin)/extent[k]), float32(size[k])/2
	}
	return size
}
