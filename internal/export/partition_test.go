package export

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/tess"
)

// wall returns a stand-in for the tessellator. Its surface is a unit square in the XY plane, with a triangle in each cell of a grid
// that is halved until what is in view fits the budget.
func wall(cells, budget int, calls *int) extractFunc {
	return func(view tess.View, cull bool) (meshPiece, error) {
		*calls++
		for n := cells; ; n /= 2 {
			lo, hi := [2]int{}, [2]int{n, n}
			for axis := 0; cull && axis < 2; axis++ {
				scale, offset := float64(view.Clip[5*axis]), float64(view.Clip[12+axis])
				lo[axis], hi[axis] = max(int((-1-offset)/scale*float64(n))-1, 0), min(int(math.Ceil((1-offset)/scale*float64(n))), n)
			}
			if (hi[0]-lo[0])*(hi[1]-lo[1]) > budget {
				continue
			}
			piece := meshPiece{BudgetScale: math.Pow(float64(cells/n), 2)}
			for x := lo[0]; x < hi[0]; x++ {
				for y := lo[1]; y < hi[1]; y++ {
					for _, p := range [][2]int{{x, y}, {x + 1, y}, {x, y + 1}} {
						piece.Indices = append(piece.Indices, uint32(len(piece.Points)))
						piece.Points = append(piece.Points, point{Position: [3]float32{float32(p[0]) / float32(n), float32(p[1]) / float32(n)}})
					}
				}
			}
			return piece, nil
		}
	}
}

func TestExtractAllTakesEachTriangleOnce(t *testing.T) {
	const cells = 512
	seen, calls := map[[3]float32]int{}, 0
	err := extractAll(tess.View{}, cells*cells, func(piece meshPiece) {
		for i := 0; i < len(piece.Indices); i += 3 {
			seen[piece.Points[piece.Indices[i]].Position]++
		}
	}, wall(cells, minBudget, &calls))
	if err != nil || len(seen) != cells*cells || calls < 8 {
		t.Fatalf("%d triangles in %d calls, %v", len(seen), calls, err)
	}
	for corner, times := range seen {
		if times != 1 {
			t.Fatalf("the triangle at %v came %d times", corner, times)
		}
	}
}

func TestExtractAllRefusesBeforeItStoresAnything(t *testing.T) {
	calls := 0
	err := extractAll(tess.View{}, 10*minBudget, func(meshPiece) { t.Error("a piece was stored") }, wall(1<<20, minBudget, &calls))
	if !strings.Contains(fmt.Sprint(err), fmt.Sprint("more than ", 10*minBudget)) || calls > 4 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestExtractAllStopsWhereSplittingDoesNotHelp(t *testing.T) {
	calls := 0
	uncullable := func(view tess.View, _ bool) (meshPiece, error) { return wall(512, 5000, &calls)(view, false) }
	if err := extractAll(tess.View{}, maxTriangles, func(meshPiece) {}, uncullable); !strings.Contains(fmt.Sprint(err), "tessellation.budget") {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
