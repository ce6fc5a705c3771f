package gpuscene

import (
	"math"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/tess"
)

// In a scene with clusters, an object goes to the tessellator where its relief is above the allowed error.
// Its relief is how far its true surface can be from its triangles. An object that the tessellator should have at any distance
// is given a relief of many times its size, so that the largest on screen come first if not all fit.
const (
	reliefOfAnyMode = 1e6  // in a mode other than the error's
	reliefOfBaked   = 1e12 // clusters have no place in a lightmap
)

// reliefOf returns the greatest displacement of an object that has some scale, and its relief, in metres.
func (s *Scene) reliefOf(object int, r *Request, scale float64) (displacement, relief float64) {
	k, instance := &s.snapshot.kinds.all[s.snapshot.kinds.ofObject[object]], &s.snapshot.instances[object]
	if k.Sway > 0 {
		return 0, 0
	}
	for _, value := range k.Hierarchy.Materials {
		displacement = max(displacement, s.materials.Value().MaxDisplacement(instance.Material(value)))
	}
	sag := k.of.twist
	if r.Tessellation.Smoothing != tess.Flat {
		sag += float64(k.Hierarchy.Bulge) / 2
	}
	if r.Tessellation.Mode != tess.ModeError {
		sag = reliefOfAnyMode * k.pooled.Box.Diagonal()
	}
	return displacement, displacement + scale*sag
}

// describeNeed fills in when an object is needed. It reports whether that is in pieces, which its node does not stand for.
func (s *Scene) describeNeed(n *treeNode, object int, r *Request) (inPieces bool) {
	// The tessellator also divides an edge that is much longer than its distance, for the precision of clipping.
	const longEdgeReach = 0.3
	kinds, instance := s.snapshot.kinds, &s.snapshot.instances[object]
	if kinds == nil {
		n.relief, n.leastRelief = math.Inf(1), math.Inf(1)
		return false
	}
	if kinds.ofObject[object] == noKind {
		n.roots = 0
		return false
	}
	k, scale := &kinds.all[kinds.ofObject[object]], gpumesh.MaxScale(&instance.Transform)
	_, relief := s.reliefOf(object, r, scale)
	isLarge, fits := len(k.Mesh.Faces) > maxWholeFaces, k.words(r.Tessellation.Smoothing) <= gpumesh.MaxWords && n.roots < tess.MaxRoots
	switch {
	case k.Sway > 0:
		n.roots = 0
	case n.roots < tess.MaxRoots && s.lightmap.Value().Has(instance):
		relief = reliefOfBaked * n.box.Diagonal()
	case isLarge && (r.Tessellation.Mode == tess.ModeError || !fits):
		n.roots = 0
		return relief > 0
	}
	if n.roots > 0 {
		n.relief, n.leastRelief, n.edgeReach = relief, relief, longEdgeReach*scale*float64(k.Hierarchy.LongestEdge)
	}
	return false
}
