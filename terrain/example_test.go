package terrain_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
)

// A walker keeps to the ground, and looks for what is ahead.
func Example() {
	ground, err := terrain.FromFunc(101, 101, 10, func(x, _ float64) float64 { return x / 10 })
	if err != nil {
		log.Fatal(err)
	}
	eye := scarp.Vec3{X: 50, Y: ground.HeightAt(50, 0) + 1.7}
	fmt.Printf("eye at %.1f m, on a slope of %.1f°\n", eye.Y, math.Acos(ground.NormalAt(eye.X, eye.Z).Y)*180/math.Pi)
	if point, hit := ground.Raycast(eye, scarp.Vec3{X: 1}, 1000); hit {
		fmt.Printf("the hill is %.0f m to the east\n", point.X-eye.X)
	}
	// Output:
	// eye at 6.7 m, on a slope of 5.7°
	// the hill is 17 m to the east
}

// A pit is dug in the middle of a plain, and a hole is cut in its north-west corner.
func ExampleGrid_Edit() {
	grid, err := terrain.NewGrid(9, 9, make([]float32, 9*9))
	if err != nil {
		log.Fatal(err)
	}
	ground := terrain.New(grid, 1, 1)
	if err := grid.Edit(image.Rect(4, 4, 6, 5), []float32{-2, -1}); err != nil {
		log.Fatal(err)
	}
	if err := grid.Edit(image.Rect(0, 0, 1, 1), []float32{float32(math.NaN())}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ground.HeightAt(0, 0), ground.HeightAt(1, 0), ground.HeightAt(-3.9, -3.9))
	// Output: -2 -1 NaN
}

// Queries of a paged terrain never wait, so load the ground where a player is to appear.
func ExampleTerrain_Load() {
	ground, err := terrain.FromFunc(4097, 1025, 1, func(x, _ float64) float64 { return 5 * math.Cos(x) })
	if err != nil {
		log.Fatal(err)
	}
	if err := ground.Load(context.Background(), 0, 0, 100); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ground.Grid.Paged(), ground.HeightAt(0, 0))
	// Output: true 5
}
