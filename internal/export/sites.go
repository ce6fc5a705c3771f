package export

import (
	"fmt"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// site is the part of a scene that becomes one mesh, and the point of the world that its positions are measured from.
type site struct {
	Origin  [3]float64
	Terrain *terrain.Terrain // or nil
	Objects []*gpuscene.Object
}

// sitesOf divides a request's contents so that single precision keeps the millimetres of each part.
// Unless some objects are far from the origin, the result is one site at 0, 0, 0.
func sitesOf(r *gpuscene.Request) []site {
	// An object on a wide terrain shares the terrain's origin, unless it is so far out that rounding there exceeds a centimetre.
	const centimetreRange = 1 << 17
	boxes := map[*mesh.Mesh]recentre.Box{}
	pieces := make([]recentre.Piece, len(r.Objects), len(r.Objects)+1)
	for i, object := range r.Objects {
		box, known := boxes[object.Mesh]
		if !known {
			box = recentre.BoxOf(object.Mesh)
			boxes[object.Mesh] = box
		}
		box = box.Transformed(object.Transform)
		pieces[i] = recentre.Piece{Box: box, Precise: object.Mesh.Origin != [3]float64{} || r.Terrain != nil && box.Reach() >= centimetreRange}
	}
	if r.Terrain != nil {
		width, depth := r.Terrain.Extent()
		pieces = append(pieces, recentre.Piece{Box: recentre.Box{Lo: [3]float64{-width / 2, 0, -depth / 2}, Hi: [3]float64{width / 2, 0, depth / 2}}})
	}
	groups := recentre.Groups(pieces)
	if groups == nil {
		return []site{{Terrain: r.Terrain, Objects: r.Objects}}
	}
	sites := make([]site, len(groups))
	for i, g := range groups {
		sites[i].Origin = g.Origin
		for _, piece := range g.Pieces {
			if piece < len(r.Objects) {
				sites[i].Objects = append(sites[i].Objects, r.Objects[piece])
			} else {
				sites[i].Terrain = r.Terrain
			}
		}
	}
	return sites
}

func validateMeshes(objects []*gpuscene.Object) error {
	checked := map[*mesh.Mesh]bool{}
	for i, object := range objects {
		if checked[object.Mesh] {
			continue
		}
		if err := object.Mesh.Validate(); err != nil {
			return fmt.Errorf("object %d: %w", i, err)
		}
		checked[object.Mesh] = true
	}
	return nil
}
