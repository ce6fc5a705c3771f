package gpumesh

import (
	"fmt"
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// word is one element of the geometry buffer. A mesh there is the words of its faces, and then those of its vertices.
type word = [4]uint32

// The words of a face. All but faceInterior have a component for each corner, or for the side that starts at that corner.
const (
	faceVertices       = iota // where the vertex's words start within the mesh, or noVertex
	faceSideOwners            // face<<3 | side<<1 | 1 if the owner's side runs the other way
	faceCornerOwners          // face<<2 | corner
	faceSideCurvatures        // the first half of the side's packed errorTerms
	faceSideMappings          // the second half
	faceInterior              // both halves of the face's own errorTerms; the axis of its cone of normals, and that cone's spread
	faceStartNormals          // the normals that curve the side at its start and at its end; only with smoothing
	faceEndNormals
)

// noVertex is the fourth vertex of a triangle.
const noVertex = math.MaxInt32

func wordsPerFace(smoothing tess.Smoothing) int {
	if smoothing == tess.Flat {
		return faceInterior + 1
	}
	return faceEndNormals + 1
}

// The words of a vertex.
const (
	vertexPosition = iota // x, y, z and the direction of displacement
	vertexUV              // u, v, the normal and the tangent
	vertexColor           // red, green, blue, and 1 + alpha with the sign of the tangent's handedness
	wordsPerVertex
)

// geometry is one mesh as the shaders read it.
type geometry struct {
	frame
	words        []word
	firstWord    int // in the buffer, once it is uploaded
	smoothing    tess.Smoothing
	faces, quads int
	// A piece's ghost faces are not roots. Some come before its own, and the rest after.
	ghosts, ghostsBefore int
}

func (g *geometry) counts() patchCounts {
	return patchCounts{g.faces - g.ghosts + g.quads, g.faces - g.ghosts, g.quads}
}

func (g *geometry) faceWords(face int) []word {
	n := wordsPerFace(g.smoothing)
	return g.words[face*n:][:n]
}

// vertexOffset returns where a vertex's words start.
func (g *geometry) vertexOffset(vertex int) int {
	return g.faces*wordsPerFace(g.smoothing) + vertex*wordsPerVertex
}

func newGeometry(source *mesh.Mesh, smoothing tess.Smoothing) (*geometry, error) {
	t, err := newTopology(source)
	if err != nil {
		return nil, err
	}
	var area, uvArea float64
	for _, face := range t.faces {
		area, uvArea = area+t.areaNormal(face).Len(), uvArea+t.uvArea(face)
	}
	lo, hi := mesh.NewModel(source).Bounds()
	return geometryOf(t, newFrame(source, recentre.Box{Lo: lo, Hi: hi}, area, uvArea), source.HasColor, smoothing)
}

func geometryOf(t *topology, f frame, hasColor bool, smoothing tess.Smoothing) (*geometry, error) {
	g := &geometry{frame: f, smoothing: smoothing, faces: len(t.faces), quads: t.quads}
	g.words = make([]word, g.vertexOffset(len(t.vertices)))
	directions := t.displacementDirections()
	for i, v := range t.vertices {
		v.Position = recentre.Offset(recentre.Widen(v.Position), g.pivot)
		packVertex(g.words[g.vertexOffset(i):], &v, directions[i], hasColor)
	}

	terms := make([]errorTerms, g.faces)
	slots := map[int]int{}
	for i, face := range t.faces {
		slot, known := slots[face.Material]
		if !known {
			slot, g.slots = len(g.slots), append(g.slots, face.Material)
			slots[face.Material] = slot
		}
		if slot >= gpumaterial.MaxMeshMaterials {
			return nil, fmt.Errorf("the mesh has more than %d materials", gpumaterial.MaxMeshMaterials)
		}
		terms[i].slots = [2]int{slot, slot}
	}
	parallel.For(g.faces, func(i int) { g.writeOwnWords(t, i, directions, &terms[i]) })
	parallel.For(g.faces, func(i int) { g.writeSharedWords(t, i, terms) })
	return g, nil
}

// writeOwnWords measures a face's error terms, and writes the words that need no other face's terms.
func (g *geometry) writeOwnWords(t *topology, index int, directions []vec.V3, terms *errorTerms) {
	// A pole or a sliver can have any UV density. It is capped at this multiple of the mean, so that such faces are not divided without end.
	const maxRelativeUVDensity = 3
	face, words := t.faces[index], g.faceWords(index)
	words[faceVertices][3] = noVertex
	var longestSide float64
	for k := range face.Sides {
		edge := halfEdge{int32(index), int32(k)}
		start, end := t.ends(edge)
		side := t.position(end).Sub(t.position(start))
		longestSide = max(longestSide, side.Len())
		words[faceVertices][k] = uint32(g.vertexOffset(int(start)))
		terms.turn = max(terms.turn, directions[start].Sub(directions[end]).Len())
		terms.uvDensity = min(max(terms.uvDensity, t.uv(end).Sub(t.uv(start)).Len()/side.Len()), maxRelativeUVDensity*g.uvDensity)
		if g.smoothing != tess.Flat {
			shared := t.edges[t.edgeKey(edge)]
			startNormal, endNormal := t.smoothingNormal(shared, t.welded[start]), t.smoothingNormal(shared, t.welded[end])
			words[faceStartNormals][k], words[faceEndNormals][k] = PackDirection(startNormal), PackDirection(endNormal)
			terms.sag = max(terms.sag, smoothedSag(side, startNormal, endNormal, g.smoothing))
		}
	}
	terms.sag *= 4.0 / 3 // on a sphere, a triangle's middle sags by a third more than its sides
	if face.Sides == 4 { // a quad that is not planar sags too
		c := face.Corners
		terms.sag += t.position(c[0]).Add(t.position(c[2])).Sub(t.position(c[1]).Add(t.position(c[3]))).Len() / 8
	}

	normal := t.areaNormal(face)
	width := normal.Len() / longestSide / float64(face.Sides-2)
	words[faceInterior][2], words[faceInterior][3] = PackDirection(unitOr(normal, vec.V3{Y: 1})), math.Float32bits(coneSpread(terms.sag, width))
}

// writeSharedWords writes the owners of a face's sides and corners, and the error terms that it shares with its neighbours.
func (g *geometry) writeSharedWords(t *topology, index int, terms []errorTerms) {
	const maxFacesPerEdge = 8 // the rest are ignored, so that thousands of faces on one edge do not take quadratic time
	words := g.faceWords(index)
	words[faceInterior][0], words[faceInterior][1] = terms[index].pack(g)
	for k := range t.faces[index].Sides {
		edge := halfEdge{int32(index), int32(k)}
		shared := t.edges[t.edgeKey(edge)]
		owner := shared[0]
		start, _ := t.ends(edge)
		ownerStart, _ := t.ends(owner)
		words[faceSideOwners][k] = uint32(owner.face<<3 | owner.corner<<1)
		if t.welded[start] != t.welded[ownerStart] {
			words[faceSideOwners][k] |= 1
		}
		cornerOwner := t.cornerOwners[t.welded[start]]
		words[faceCornerOwners][k] = uint32(cornerOwner.face<<2 | cornerOwner.corner)

		sideTerms := terms[owner.face]
		for _, other := range shared[1:min(len(shared), maxFacesPerEdge)] {
			sideTerms = sideTerms.union(terms[other.face])
		}
		words[faceSideCurvatures][k], words[faceSideMappings][k] = sideTerms.pack(g)
	}
}

func packVertex(words []word, v *mesh.Vertex, direction vec.V3, hasColor bool) {
	bits := math.Float32bits
	tangent := unitOr(vec.Of([3]float32(v.Tangent[:3])), vec.V3{X: 1})
	color := [4]float32{1, 1, 1, 1}
	if hasColor {
		color = v.Color
	}
	signedAlpha := 1 + min(max(color[3], 0), 1)
	if v.Tangent[3] < 0 {
		signedAlpha = -signedAlpha
	}
	words[vertexPosition] = word{bits(v.Position[0]), bits(v.Position[1]), bits(v.Position[2]), PackDirection(direction)}
	words[vertexUV] = word{bits(v.UV[0]), bits(v.UV[1]), PackDirection(unitOr(vec.Of(v.Normal), direction)), PackDirection(tangent)}
	words[vertexColor] = word{bits(color[0]), bits(color[1]), bits(color[2]), bits(signedAlpha)}
}

// PackDirection encodes a unit vector as two signed 16-bit octahedral coordinates (Cigolle et al. 2014).
func PackDirection(d vec.V3) uint32 {
	d = d.Scale(1 / (math.Abs(d.X) + math.Abs(d.Y) + math.Abs(d.Z)))
	if d.Z < 0 {
		d.X, d.Y = math.Copysign(1-math.Abs(d.Y), d.X), math.Copysign(1-math.Abs(d.X), d.Y)
	}
	snorm := func(x float64) uint32 { return uint32(uint16(int16(math.Round(x * math.MaxInt16)))) }
	return snorm(d.X) | snorm(d.Y)<<16
}
