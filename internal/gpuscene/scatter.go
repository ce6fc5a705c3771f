package gpuscene

import (
	"fmt"
	"reflect"
	"slices"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gpuscatter "github.com/scarp3d/scarp/internal/gpuscene/scatter"
	"github.com/scarp3d/scarp/material"
)

// Scatter has the fields of scarp.Scatter.
type Scatter = gpuscatter.Scatter

// scatterCopy is a snapshot's copy of a scatter.
type scatterCopy struct {
	Scatter
	instance gpumesh.Instance // with its mesh and materials
	shape    gpuscatter.Shape
}

func (s *snapshot) addScatter(index int, from *Scatter, known map[material.Material]int) error {
	if from.Mask != nil && !reflect.TypeOf(from.Mask).Comparable() {
		return fmt.Errorf("scatter %d: its mask must be a pointer to an image", index)
	}
	own := scatterCopy{Scatter: *from}
	own.Materials, own.Layers = slices.Clone(from.Materials), slices.Clone(from.Layers)
	own.instance = gpumesh.Instance{Mesh: from.Mesh, Materials: s.addMaterials(materialsOrDefault(from.Materials), known)}
	s.features.OtherAlpha = s.features.OtherAlpha || !from.Mesh.HasUV && s.anyHasAlpha(own.instance.Materials)
	var sway float64
	for _, m := range from.Materials {
		sway = max(sway, m.Sway)
	}
	own.shape = gpuscatter.ShapeOf(from.Mesh, sway)
	s.scatter, s.scatterReach = append(s.scatter, own), max(s.scatterReach, own.shape.Radius*from.Size[1])
	return nil
}

func (c *scatterCopy) equals(other *Scatter) bool {
	a, b := &c.Scatter, other
	return a.Mesh == b.Mesh && a.Mask == b.Mask && a.Density == b.Density && a.Altitude == b.Altitude && a.Slope == b.Slope && slices.Equal(a.Layers, b.Layers) &&
		a.Size == b.Size && a.Turn == b.Turn && a.TintFrom == b.TintFrom && a.TintTo == b.TintTo && a.Lean == b.Lean && a.Seed == b.Seed &&
		slices.Equal(a.Materials, b.Materials)
}

// newScatterSet lays out the scatters, once the kinds have their records.
func (s *Scene) newScatterSet(r *Request) (*gpuscatter.Set, error) {
	var sources []gpuscatter.Source
	for i := range s.snapshot.scatter {
		own := &s.snapshot.scatter[i]
		source := gpuscatter.Source{Scatter: &own.Scatter, Shape: own.shape}
		if k := s.snapshot.kinds.ofScatter[i]; k != noKind {
			source.Record, source.LeastTriangles = s.meshes.Value().KindRecord(int(k)), s.snapshot.kinds.all[k].leastTriangles()
		}
		sources = append(sources, source)
	}
	return gpuscatter.New(sources, r.Terrain)
}
