package export

import (
	"context"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/gpuscene"
)

// eachBatch divides a request into some that the tessellator can take. The terrain is in the first.
// An object that is too large even alone is taken in ranges of its pieces, which meet exactly.
func eachBatch(ctx context.Context, r gpuscene.Request, visit func(*gpuscene.Request) error) error {
	const batchPieces = 256 // half a million triangles
	for left := r.Objects; len(left) > 0 || r.Terrain != nil; r.Terrain = nil {
		count := gpuscene.FitWhole(left, r.Tessellation.Smoothing)
		r.Objects, r.Pieces = left[:count], [2]int{}
		if count > 0 || r.Terrain != nil {
			if err := visit(&r); err != nil {
				return err
			}
			left = left[count:]
			continue
		}
		h, err := cluster.Of(ctx, left[0].Mesh, nil)
		if err != nil {
			return err
		}
		pieces := 0
		for pieces < len(h.Groups) && h.Groups[pieces].Level == 0 {
			pieces++
		}
		r.Objects, left = left[:1], left[1:]
		for first := 0; first < pieces; first += batchPieces {
			r.Pieces = [2]int{first, min(first+batchPieces, pieces)}
			if err := visit(&r); err != nil {
				return err
			}
		}
	}
	return nil
}
