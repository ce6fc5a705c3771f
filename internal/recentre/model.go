package recentre

import (
	"slices"

	"github.com/scarp3d/scarp/mesh"
)

// Stray reports whether a corner of a distant face lies back near 0, 0, 0, given the corner's reach and that of the face's
// farthest corner. Scanners and converters write such a vertex where they have no data.
func Stray(corner, farthest float64) bool {
	const minReach, minRatio = 1 << 17, 1024 // large enough to spare a long beam modelled in millimetres from the origin
	return farthest >= minReach && minRatio*corner < farthest
}

// BoxOf returns the bounding box of a valid mesh's faces, in its own space. For a recentred mesh it leaves out stray corners.
func BoxOf(m *mesh.Mesh) Box {
	box, origin := Empty(), Reach(m.Origin)
	for _, f := range m.Faces {
		for _, corner := range f.Corners[:f.Sides] {
			p := Widen(m.Vertices[corner].Position)
			if !Stray(Reach([3]float64{p[0] + m.Origin[0], p[1] + m.Origin[1], p[2] + m.Origin[2]}), origin) {
				box.Grow(p)
			}
		}
	}
	return box
}

// Bounds is [mesh.Model.Bounds] without stray corners, which would make a site seem thousands of kilometres wide.
func Bounds(model *mesh.Model) (lo, hi [3]float64) {
	lo, hi = model.Bounds()
	if slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return m.Origin != [3]float64{} }) {
		if core := Whole(Pieces(model)); !core.IsEmpty() && minReachPerSize*core.Size() < (Box{lo, hi}).Size() {
			return core.Lo, core.Hi
		}
	}
	return lo, hi
}

// Pieces returns a piece for each instance of a valid model.
func Pieces(model *mesh.Model) []Piece {
	boxes := make([]Box, len(model.Meshes))
	for i, m := range model.Meshes {
		boxes[i] = BoxOf(m)
	}
	pieces := make([]Piece, len(model.Instances))
	for i, in := range model.Instances {
		pieces[i] = Piece{Box: boxes[in.Mesh].Transformed(in.Transform), Precise: model.Meshes[in.Mesh].Origin != [3]float64{}}
	}
	return pieces
}
