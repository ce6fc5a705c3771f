package gpumaterial

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

func TestMipsThatAreNotNeededGoFirst(t *testing.T) {
	var materials []material.Material
	for range 4 { // 2.7 MiB of colours and 0.7 of heights each
		img := image.NewGray(image.Rect(0, 0, 512, 512))
		materials = append(materials, material.New(&material.Set{Normal: img, Height: img}))
	}
	if table := tableOf(t, Options{TextureMB: 14}, materials...); table.OverBudget() || table.Fits(materials, Options{TextureMB: 13}) {
		t.Error("maps of 13.3 MiB do not fit in 14, or do in 13")
	}
	const budget = 11
	before := gputest.Device(t).Bytes()
	table, near := tableOf(t, Options{TextureMB: budget}, materials...), math.Inf(1)
	if table.Fits(materials[:2], table.options) {
		t.Error("a table that is short of memory keeps maps that are not used")
	}
	for i, step := range []struct {
		pixels []float64
		exact  bool
		want   []int
	}{
		{[]float64{near, near, near, near}, true, []int{1, 1, 1, 1}},
		{[]float64{near, 30, 30, 30}, true, []int{0, 1, 1, 1}},
		{[]float64{30, 100, 30, 30}, false, []int{0, 1, 1, 1}}, // nothing that is needed is missing
		{[]float64{30, 200, 30, 30}, false, []int{1, 0, 1, 1}},
		{[]float64{near, near, near, near}, false, []int{1, 0, 1, 1}}, // no set could have more
		{[]float64{near, near, near, near}, true, []int{1, 1, 1, 1}},
	} {
		if allocations := testing.AllocsPerRun(1, func() { table.Demand(materials, step.pixels, step.exact) }); allocations > 0 {
			t.Errorf("step %d: %g allocations", i, allocations)
		}
		if err := table.Update(materials, vec.V3{}); err != nil {
			t.Fatal(err)
		}
		const buffers = 256 << 10
		if got, bytes := table.colors.Value().dropped, gputest.Device(t).Bytes()-before; !slices.Equal(got, step.want) || bytes > budget<<20+buffers {
			t.Errorf("step %d: the sets drop %v mips, not %v, and take %d bytes", i, got, step.want, bytes)
		}
	}
	if size := table.heights.size; size != image.Pt(512, 512) {
		t.Errorf("the heights are %v", size)
	}
}

func TestHeightsShrinkOnlyIfTheyAloneAreTooLarge(t *testing.T) {
	sizes := []image.Point{{8192, 8192}, {1024, 1024}}
	r := &requirements{heightSizes: sizes, layerSizes: sizes}
	for mib, want := range map[int64]int{300: 8192, 100: 4096} {
		if got := shareBudget(r, mib<<20).heightSizes; got[0].X != want || got[1] != sizes[1] {
			t.Errorf("in %d MiB the heights are %v", mib, got)
		}
	}
}
