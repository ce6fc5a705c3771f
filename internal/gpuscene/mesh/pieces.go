package gpumesh

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// Piece is the part of an instance that one of the finest groups of its mesh's hierarchy has. A large mesh is tessellated by pieces.
type Piece struct {
	Instance, Group int
	// FadingRelief, if above 0, is the metres of relief that fade out with distance, so that the piece meets undisplaced clusters.
	FadingRelief float64
}

// pieceSource makes the geometry of a mesh's pieces.
//
// A piece also has two rings of ghost faces around its own, which are not roots. All are in the order of the whole mesh,
// so two pieces choose the same owners for what they share, and sum the same directions and error terms there.
type pieceSource struct {
	h     *cluster.Hierarchy
	frame frame
	// The faces at a point p are faces[starts[p]:starts[p+1]]. A face's number is its group's, above its own within that.
	starts, faces []uint32
}

const groupFaces = cluster.MaxTriangles * cluster.MaxGroupClusters

func newPieceSource(source *mesh.Mesh, h *cluster.Hierarchy) *pieceSource {
	s := &pieceSource{h: h, frame: frameOf(source, h), starts: make([]uint32, len(h.Vertices)+1)}
	eachCorner := func(visit func(point, face uint32)) {
		for i := 0; i < len(h.Groups) && h.Groups[i].Level == 0; i++ {
			g := &h.Groups[i]
			for k, t := range g.Triangles {
				for _, corner := range t.Corners {
					visit(g.Corners[corner].Point, uint32(i*groupFaces+k))
				}
			}
		}
	}
	eachCorner(func(point, _ uint32) { s.starts[point]++ })
	for p := range h.Vertices {
		s.starts[p+1] += s.starts[p]
	}
	s.faces = make([]uint32, s.starts[len(h.Vertices)])
	eachCorner(func(point, face uint32) {
		s.starts[point]--
		s.faces[s.starts[point]] = face
	})
	return s
}

func (s *pieceSource) face(number uint32) (corners [3]cluster.Corner, slot uint16) {
	g := &s.h.Groups[number/groupFaces]
	t := g.Triangles[number%groupFaces]
	return [3]cluster.Corner{g.Corners[t.Corners[0]], g.Corners[t.Corners[1]], g.Corners[t.Corners[2]]}, t.Slot
}

// ghostsOf returns the faces of other groups that lie within two rings of a group's, in ascending order.
func (s *pieceSource) ghostsOf(group int) []uint32 {
	const maxFan = 256 // of a point's faces, so that a hub does not put the whole mesh in every piece
	ghosts := map[uint32]bool{}
	addAround := func(corners []cluster.Corner) {
		for _, c := range corners {
			fan := s.faces[s.starts[c.Point]:s.starts[c.Point+1]]
			for _, face := range fan[max(len(fan)-maxFan, 0):] { // the earliest, among which is the owner
				if int(face/groupFaces) != group {
					ghosts[face] = true
				}
			}
		}
	}
	addAround(s.h.Groups[group].Corners)
	for _, face := range slices.Collect(maps.Keys(ghosts)) {
		corners, _ := s.face(face)
		addAround(corners[:])
	}
	return slices.Sorted(maps.Keys(ghosts))
}

func (s *pieceSource) geometry(source *mesh.Mesh, group int, smoothing tess.Smoothing) (*geometry, error) {
	numbers, own := s.ghostsOf(group), make([]uint32, len(s.h.Groups[group].Triangles))
	for i := range own {
		own[i] = uint32(group*groupFaces + i)
	}
	before, _ := slices.BinarySearch(numbers, uint32(group*groupFaces))
	numbers = slices.Insert(numbers, before, own...)

	t, vertices, points := &topology{}, map[cluster.Corner]uint32{}, map[uint32]uint32{}
	for _, number := range numbers {
		corners, slot := s.face(number)
		face := mesh.Face{Sides: 3, Material: s.h.Materials[slot]}
		for k, c := range corners {
			index, known := vertices[c]
			if !known {
				index = uint32(len(t.vertices))
				if _, isWelded := points[c.Point]; !isWelded {
					points[c.Point] = index
				}
				v := s.h.Vertices[c.Vertex]
				v.Position = s.h.Position(c.Point)
				vertices[c], t.vertices, t.welded = index, append(t.vertices, v), append(t.welded, points[c.Point])
			}
			face.Corners[k] = index
		}
		t.faces = append(t.faces, face)
	}
	t.link()
	g, err := geometryOf(t, s.frame, source.HasColor, smoothing)
	if err == nil {
		g.ghostsBefore, g.ghosts = before, len(numbers)-len(own)
	}
	return g, err
}
