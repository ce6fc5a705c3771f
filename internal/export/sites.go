package export

import (
	"fmt"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// Site is the part of a scene that becomes one mesh, and the point of the world that its positions are measured from.
type Site struct {
	Origin  [3]float64
	Terrain *terrain.Terrain // or nil
	Objects []gpuscene.Object
}

// Sites divides a frame's content so that single precision holds the millimetres of each part.
// Unless it has objects far from the origin, that is one site at 0, 0, 0.
func Sites(f *gpuscene.Request) ([]Site, error) {
	// A wide terrain makes an object on it count as near, but not so far out that rounding passes a centimetre.
	const centimetreRange = 1 << 17
	boxes := map[*mesh.Mesh]recentre.Box{}
	pieces := make([]recentre.Piece, len(f.Objects), len(f.Objects)+1)
	for i, object := range f.Objects {
		box, known := boxes[object.Mesh]
		if !known {
			if err := object.Mesh.Validate(); err != nil {
				return nil, fmt.Errorf("object %d: %w", i, err)
			}
			box = recentre.BoxOf(object.Mesh)
			boxes[object.Mesh] = box
		}
		box = box.Transformed(object.Transform)
		pieces[i] = recentre.Piece{Box: box, Precise: object.Mesh.Origin != [3]float64{} || f.Terrain != nil && box.Reach() >= centimetreRange}
	}
	if f.Terrain != nil {
		width, depth := f.Terrain.Extent()
		pieces = append(pieces, recentre.Piece{Box: recentre.Box{Lo: [3]float64{-width / 2, 0, -depth / 2}, Hi: [3]float64{width / 2, 0, depth / 2}}})
	}
	groups := recentre.Groups(pieces)
	if groups == nil {
		return []Site{{Terrain: f.Terrain, Objects: f.Objects}}, nil
	}
	sites := make([]Site, len(groups))
	for i, g := range groups {
		sites[i].Origin = g.Origin
		for _, piece := range g.Pieces {
			if piece < len(f.Objects) {
				sites[i].Objects = append(sites[i].Objects, f.Objects[piece])
			} else {
				sites[i].Terrain = f.Terrain
			}
		}
	}
	return sites, nil
}
