package source

import (
	"math"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/disjoint"
)

// site is the faces of a file that share one local origin.
type site struct {
	mesh   *mesh.Mesh
	groups []uint32 // Smoothing groups by face, or nil.
}

// sites divides the mesh among local origins. It returns nil if no local origin is needed.
func (d *Builder) sites() []site {
	if d.exact == nil {
		return nil
	}
	all, withoutStrays := recentre.Empty(), recentre.Empty()
	for i := range d.Mesh.Faces {
		f := &d.Mesh.Faces[i]
		farthest := d.farthest(f)
		for _, corner := range f.Corners[:f.Sides] {
			all.Grow(d.exact[corner])
			if !d.isStray(corner, farthest) {
				withoutStrays.Grow(d.exact[corner])
			}
		}
	}
	switch {
	case all.Compact() && !d.rounded:
		return nil // Nothing was lost, and the renderer measures a distant mesh from its middle anyway.
	case withoutStrays.Compact():
		return d.divide([]recentre.Group{{Origin: withoutStrays.Origin()}}, func(uint32) int { return 0 })
	case !withoutStrays.Far() && withoutStrays.Reach() < recentre.Remote:
		return nil
	}
	pieces, pieceOf := d.connectedPieces()
	groups := recentre.Groups(pieces)
	if groups == nil {
		return nil
	}
	groupOf := make([]int, len(pieces))
	for i, g := range groups {
		for _, piece := range g.Pieces {
			groupOf[piece] = i
		}
	}
	return d.divide(groups, func(vertex uint32) int { return groupOf[pieceOf[vertex]] })
}

// farthest returns the largest absolute coordinate among a face's corners.
func (d *Builder) farthest(f *mesh.Face) (reach float64) {
	for _, corner := range f.Corners[:f.Sides] {
		reach = max(reach, recentre.Reach(d.exact[corner]))
	}
	return reach
}

func (d *Builder) isStray(vertex uint32, farthest float64) bool {
	return recentre.Stray(recentre.Reach(d.exact[vertex]), farthest)
}

// rotateStrayLast rotates a face's corners until the first is not stray (see [recentre.Stray]), because the renderer measures the
// other corners from the first.
func (d *Builder) rotateStrayLast(f mesh.Face) mesh.Face {
	for farthest := d.farthest(&f); d.isStray(f.Corners[0], farthest); {
		first := f.Corners[0]
		copy(f.Corners[:f.Sides], f.Corners[1:f.Sides])
		f.Corners[f.Sides-1] = first
	}
	return f
}

// connectedPieces returns the connected components of the faces, and each vertex's component. Stray corners connect nothing. A
// component must stay in one mesh, or displacement would tear it apart.
func (d *Builder) connectedPieces() (pieces []recentre.Piece, pieceOf []uint32) {
	sets := disjoint.New(len(d.exact))
	firstAt := map[[3]float64]uint32{}
	for i, p := range d.exact {
		if first, known := firstAt[p]; known {
			sets.Join(first, uint32(i))
		} else {
			firstAt[p] = uint32(i)
		}
	}
	anchors := make([]bool, len(d.exact)) // The vertices that are a corner of some face, and not a stray one.
	for _, f := range d.Mesh.Faces {
		f = d.rotateStrayLast(f)
		farthest := d.farthest(&f)
		for _, corner := range f.Corners[:f.Sides] {
			if !d.isStray(corner, farthest) {
				anchors[corner] = true
				sets.Join(f.Corners[0], corner)
			}
		}
	}
	pieces = make([]recentre.Piece, sets.Number())
	for i := range pieces {
		pieces[i].Box = recentre.Empty()
	}
	for i, p := range d.exact {
		if anchors[i] {
			pieces[sets[i]].Grow(p)
		}
	}
	return pieces, sets
}

// divide gives each group a mesh of its faces, with only the vertices that those use, in the file's order.
func (d *Builder) divide(groups []recentre.Group, groupOf func(vertex uint32) int) (sites []site) {
	d.retriangulate()
	faces := make([][]uint32, len(groups))
	for i := range d.Mesh.Faces {
		f := &d.Mesh.Faces[i]
		*f = d.rotateStrayLast(*f)
		group := groupOf(f.Corners[0])
		faces[group] = append(faces[group], uint32(i))
	}
	const unused = math.MaxUint32
	indices := make([]uint32, len(d.exact)) // For each of the builder's vertices, its index in the current site's mesh.
	for group, members := range faces {
		if members == nil {
			continue
		}
		s := site{mesh: &mesh.Mesh{
			Name: d.Mesh.Name, HasUV: d.Mesh.HasUV, HasColor: d.Mesh.HasColor, Origin: groups[group].Origin, WeldLimit: recentre.WeldLimit,
		}}
		for i := range indices {
			indices[i] = unused
		}
		count := 0
		for _, face := range members {
			f := &d.Mesh.Faces[face]
			for _, corner := range f.Corners[:f.Sides] {
				if indices[corner] == unused {
					indices[corner], count = 0, count+1
				}
			}
		}
		s.mesh.Vertices, s.mesh.Faces = make([]mesh.Vertex, 0, count), make([]mesh.Face, 0, len(members))
		for i, index := range indices {
			if index != unused {
				v := d.Mesh.Vertices[i]
				v.Position = recentre.Offset(d.exact[i], s.mesh.Origin)
				indices[i], s.mesh.Vertices = uint32(len(s.mesh.Vertices)), append(s.mesh.Vertices, v)
			}
		}
		for _, face := range members {
			f := d.Mesh.Faces[face]
			for k, corner := range f.Corners[:f.Sides] {
				f.Corners[k] = indices[corner]
			}
			s.mesh.Faces = append(s.mesh.Faces, f)
			if d.Groups != nil {
				s.groups = append(s.groups, d.Groups[face])
			}
		}
		sites = append(sites, s)
	}
	return sites
}
