package gpuscene

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

func TestSlabsHoldTheGround(t *testing.T) {
	const columns, rows = 60, 50
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	values := make([]float32, columns*rows)
	for i := range values { // a steep slope, which is rough in the east
		values[i] = float32(4*float64(i%columns) + random.NormFloat64()*float64(5*(i%columns/30)))
	}
	grid, err := terrain.NewGrid(columns, rows, values)
	if err != nil {
		t.Fatal(err)
	}
	ground := terrain.New(grid, 10, 2)
	ground.CellSize[1], ground.HeightOffset, ground.Exaggeration = 14, 500, 1.5
	width, depth := ground.Extent()
	var slabs Slabs
	for trial := range 400 {
		ground.Interpolation = []terrain.Interpolation{terrain.Bicubic, terrain.Bilinear}[trial%2]
		centre, half := vec.V3{X: between(-width/2, width/2), Z: between(-depth/2, depth/2)}, math.Exp2(between(-3, 8))
		slab := slabs.measureGround(ground, vec.Box{Min: centre, Max: centre}.Grown(half))
		if slab == (Slab{}) {
			t.Fatalf("no slab within %g m of %v", half, centre)
		}
		if smooth := centre.X+half < -40 && centre.X-half > 40-width/2; smooth && slab.High-slab.Low > 1e-6 {
			t.Errorf("a plane's slab is %g m thick", slab.High-slab.Low)
		}
		for range 200 {
			x, z := min(max(centre.X+between(-half, half), -width/2), width/2), min(max(centre.Z+between(-half, half), -depth/2), depth/2)
			if along := slab.Normal.Dot(vec.V3{X: x, Y: ground.HeightAt(x, z), Z: z}); !(slab.Low-1e-6 <= along && along <= slab.High+1e-6) {
				t.Fatalf("within %g m of %v, the ground is at %g, outside %+v", half, centre, along, slab)
			}
		}
	}
}
