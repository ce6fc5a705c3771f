package recentre

import (
	"math/rand/v2"
	"testing"
)

func cube(x, y, z, side float64) Piece {
	return Piece{Box: Box{Lo: [3]float64{x, y, z}, Hi: [3]float64{x + side, y + side, z + side}}}
}

func TestEveryPieceIsNearItsOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		// A town of up to 80 km in UTM coordinates, some ground at the origin, and a piece with no faces.
		pieces, spread := []Piece{cube(-500, 0, -500, 1000), {Box: Empty()}}, 80000*random.Float64()
		for range 1 + random.IntN(300) {
			pieces = append(pieces, cube(5e5+spread*random.Float64(), 100, -5e6+spread*random.Float64(), 2000*random.Float64()))
		}
		grouped := 0
		for _, g := range Groups(pieces) {
			for _, i := range g.Pieces {
				moved := pieces[i].Transformed(From(g.Origin))
				grouped++
				if i != 1 && moved.Reach() >= MillimetreRange/2 || i == 0 && g.Origin != [3]float64{} {
					t.Fatalf("piece %d, %v, has the origin %v", i, pieces[i].Box, g.Origin)
				}
			}
		}
		if grouped != len(pieces) {
			t.Fatalf("%d of %d pieces are in a group", grouped, len(pieces))
		}
	}
}

func TestGroupsAreBounded(t *testing.T) {
	var pieces []Piece
	for i := range 5000 {
		pieces = append(pieces, cube(1e6+1e5*float64(i%70), 0, 1e5*float64(i/70), 1))
	}
	if n := len(Groups(pieces)); n < maxGroups/4 || n > maxGroups {
		t.Errorf("%d groups, want nearly %d", n, maxGroups)
	}
}
