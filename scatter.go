package scarp

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// Scatter covers the terrain with copies of a mesh, such as trees, rocks or grass. Start from [NewScatter].
//
// The places are found on the GPU, around the view. They depend only on the terrain's size, the density, the seed and the scatter's
// place in the scene's list. A copy has its origin on the displaced ground. None stands in a hole or under water.
type Scatter struct {
	// Mesh and Materials are as in an [Object]. Relief shows by parallax, and moves no vertex.
	Mesh      *mesh.Mesh
	Materials []material.Material
	// Mask, if not nil, is stretched over the terrain with north at the top. Its brightness is the share of the copies that remain.
	// It must not change once it has been drawn.
	Mask image.Image

	Density float64 `key:"density" range:"0,1000" unit:"/m²" help:"Copies on a square metre of the map, where the rules allow any"`
	// These two are as in a terrain's layer: from and to, where two zeros mean anywhere.
	Altitude [2]float64 `key:"altitude" range:"-1e30,1e30" unit:"m" help:"The heights that copies stand at, from and to; two zeros for any"`
	Slope    [2]float64 `key:"slope" range:"0,90" unit:"degrees" help:"The slopes that they stand on, from and to; two zeros for any"`
	// Layers has the indexes of the terrain's layers that they stand on. If it is empty, they stand on any.
	Layers []int

	// Each copy takes a random value between the ends of each range.
	Size     [2]float64 `key:"size" range:"0.001,1000" help:"The least and the greatest factor of a copy's size"`
	Turn     [2]float64 `key:"turn" range:"-360,360" unit:"degrees" level:"advanced" help:"The least and the greatest turn about its upright axis"`
	TintFrom [3]float64 `key:"tint.from" range:"0,16" help:"Linear red, green and blue that multiply its colour: one end of the range"`
	TintTo   [3]float64 `key:"tint.to" range:"0,16" help:"The other end of the range of colours"`
	Lean     float64    `key:"lean" range:"0,1" help:"How far a copy leans with the ground: 0 is upright, and 1 along its normal"`
	Seed     int        `key:"seed" range:"0,2147483647" level:"advanced" help:"Each seed gives other places"`
}

// NewScatter returns a scatter of the model that some objects make together, with a density in copies a square metre.
// The copies are upright, at full size and in any turn, and stand anywhere.
//
// The objects' transforms and colours are applied to a new mesh. A single object with neither shares its own.
func NewScatter(density float64, objects ...*Object) (*Scatter, error) {
	if err := validateObjects(objects); err != nil {
		return nil, err
	}
	s := &Scatter{Density: density, Size: [2]float64{1, 1}, Turn: [2]float64{0, 360}, TintFrom: [3]float64{1, 1, 1}, TintTo: [3]float64{1, 1, 1}}
	if err := settings.Validate("scatter", s); err != nil {
		return nil, err
	}
	model, materials, err := modelOf(objects)
	if err != nil {
		return nil, err
	}
	s.Materials = materials
	s.Mesh, err = flatten.Model(model)
	if err != nil {
		return nil, fmt.Errorf("the model cannot be scattered: %w", err)
	}
	if len(s.Mesh.Faces) == 0 {
		return nil, errors.New("the model has no faces to scatter")
	}
	return s, nil
}

// modelOf returns objects as the instances of a model, whose faces refer to one list of materials.
func modelOf(objects []*Object) (model *mesh.Model, materials []material.Material, err error) {
	type listKey struct {
		first  *material.Material
		length int
		hasUV  bool
	}
	type partKey struct {
		mesh *mesh.Mesh
		list listKey
	}
	model = new(mesh.Model)
	starts, parts, plain := map[listKey]int{}, map[partKey]int{}, []material.Material{material.New(nil)}
	anyUV := slices.ContainsFunc(objects, func(o *Object) bool { return o.Mesh.HasUV })
	for i, o := range objects {
		list := o.Materials
		if len(list) == 0 {
			list = plain
		}
		key := partKey{o.Mesh, listKey{&list[0], len(list), o.Mesh.HasUV}}
		if _, known := starts[key.list]; !known {
			starts[key.list] = len(materials)
			for _, m := range list {
				if anyUV && !o.Mesh.HasUV && !m.Mapping.Projected() { // the merged mesh has UVs, but not on this part
					m.Mapping = material.MappingTriplanar
				}
				materials = append(materials, m)
			}
		}
		if _, known := parts[key]; !known {
			if err := o.Mesh.Validate(); err != nil {
				return nil, nil, fmt.Errorf("object %d: %w", i, err)
			}
			part := o.Mesh
			if len(objects) > 1 {
				part = new(*o.Mesh)
				part.Faces = slices.Clone(part.Faces)
				for k, f := range part.Faces {
					part.Faces[k].Material = starts[key.list] + int(min(uint(f.Material), uint(len(list)-1))) // any other index gets the last
				}
			}
			parts[key], model.Meshes = len(model.Meshes), append(model.Meshes, part)
		}
		model.Instances = append(model.Instances, mesh.Instance{Mesh: parts[key], Transform: o.Transform, Color: o.Color})
	}
	return model, materials, nil
}

const (
	maxScatters = 32
	maxMaskSide = 8192 // pixels
)

// validateScatter needs a valid terrain, and allocates only for an error.
func (s *Scene) validateScatter() error {
	if len(s.Scatter) > maxScatters {
		return fmt.Errorf("the scene has %d scatters, and %d is the most", len(s.Scatter), maxScatters)
	}
	for i, scatter := range s.Scatter {
		switch {
		case scatter == nil || scatter.Mesh == nil:
			return fmt.Errorf("scatter %d has no mesh; start from NewScatter", i)
		case s.Terrain == nil:
			return fmt.Errorf("scatter %d has no terrain to stand on", i)
		}
		if err := settings.ValidateNth("scatter", i, scatter); err != nil {
			return err
		}
		if err := scatter.validateRules(s.Terrain); err != nil {
			return fmt.Errorf("scatter.%d.%w", i, err)
		}
	}
	return nil
}

// validateRules returns an error that starts with a key.
func (s *Scatter) validateRules(ground *terrain.Terrain) error {
	keys := [...]string{"altitude", "slope", "size", "turn"}
	for i, ends := range [...][2]float64{s.Altitude, s.Slope, s.Size, s.Turn} {
		if ends[0] > ends[1] {
			return fmt.Errorf("%s: it runs from %g down to %g; give the lower end first", keys[i], ends[0], ends[1])
		}
	}
	for _, layer := range s.Layers {
		if count := len(ground.Materials()); layer < 0 || layer >= count {
			return fmt.Errorf("layer: there is no layer %d; the terrain has %d, counted from 0", layer, count)
		}
	}
	if s.Mask != nil {
		if size := s.Mask.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxMaskSide {
			return fmt.Errorf("mask: an image of %dx%d is outside 1 to %d pixels a side", size.X, size.Y, maxMaskSide)
		}
	}
	return nil
}

// Wind bends the objects whose materials have a sway.
type Wind struct {
	Speed   float64 `key:"speed" range:"0,40" unit:"m/s" help:"How fast it blows; 0 is a calm"`
	Azimuth float64 `key:"azimuth" range:"-360,720" unit:"degrees" help:"Where it blows from, clockwise from north (-Z)"`
}
