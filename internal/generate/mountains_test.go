package generate

import (
	"math"
	"slices"
	"sync"
	"testing"
)

const fullSize = 1025

var fullRange = sync.OnceValue(func() heightField {
	return heightField{fullSize, withProcessors(1, func() []float32 { return Mountains(fullSize) })}
})

func TestMountainsAreTheSameAtAnySizeAndProcessorCount(t *testing.T) {
	const size, stride = 257, 4
	small := withProcessors(5, func() []float32 { return Mountains(size) })
	if len(small) != size*size {
		t.Fatalf("got %d heights", len(small))
	}
	for i, h := range small {
		if want := fullRange().row(i / size * stride)[i%size*stride]; h != want {
			t.Fatalf("height %d is %g, want %g", i, h, want)
		}
	}
}

func TestMountainsRiseFromLowEdges(t *testing.T) {
	field := fullRange()
	if low, high := slices.Min(field.heights), slices.Max(field.heights); low != 0 || !(abs(high-mountainsRelief) < 1) {
		t.Errorf("heights run from %g to %g", low, high)
	}
	for i := range field.size {
		if h := max(field.row(0)[i], field.row(field.size - 1)[i], field.row(i)[0], field.row(i)[field.size-1]); h > mountainsRelief/5 {
			t.Fatalf("the edge stands at %g m", h)
		}
	}
}

func TestMountainsHaveMeadowsBelowAndCliffsAbove(t *testing.T) {
	field := fullRange()
	var meadows, cliffs []float32
	for i, h := range field.heights {
		switch degrees := math.Atan(float64(field.slope(i%field.size, i/field.size))) * 180 / math.Pi; {
		case degrees < 20:
			meadows = append(meadows, h)
		case degrees > 50:
			cliffs = append(cliffs, h)
		}
	}
	if share := float32(len(meadows)) / float32(len(field.heights)); share < 0.33 || share > 0.55 {
		t.Errorf("meadows cover %g of the map", share)
	}
	if share := float32(len(cliffs)) / float32(len(field.heights)); share < 0.08 || share > 0.25 {
		t.Errorf("cliffs cover %g of the map", share)
	}
	if mean(cliffs) < mean(meadows)+500 {
		t.Errorf("cliffs average %g m and meadows %g m", mean(cliffs), mean(meadows))
	}
}

func TestMountainsHaveNoSpikesOrPits(t *testing.T) {
	field := fullRange()
	for y := 1; y < field.size-1; y++ {
		for x := 1; x < field.size-1; x++ {
			above, level, below := field.row(y-1), field.row(y), field.row(y+1)
			ring := []float32{above[x-1], above[x], above[x+1], level[x-1], level[x+1], below[x-1], below[x], below[x+1]}
			if out := max(level[x]-slices.Max(ring), slices.Min(ring)-level[x]); out > field.cell()/4 {
				t.Errorf("sample %d, %d stands %g m clear of all its neighbours", x, y, out)
			}
		}
	}
}

func TestWaterFollowsTheFallLineOffTheGridAxes(t *testing.T) {
	const n, fallX, fallY = 129, 3, 1
	field := newHeightField(n)
	for i := range field.heights {
		field.heights[i] = -float32(fallX*(i%n) + fallY*(i/n))
	}
	d := newDrainage(len(field.heights))
	d.route(field, 1)
	var x, y float32
	for i, to := range d.receiver {
		x, y = x+float32(int(to)%n-i%n), y+float32(int(to)/n-i/n)
	}
	if abs(y/x-float32(fallY)/fallX) > 0.02 {
		t.Errorf("water runs along %g, %g", x, y)
	}
}

func TestRiversCrossHollowsToReachTheEdge(t *testing.T) {
	field := fullRange().resampled(65)
	d := newDrainage(len(field.heights))
	d.routeToEdges(field, 1)
	d.accumulate()
	var drained float32
	for i, area := range d.area {
		if x, y := i%field.size, i/field.size; min(x, y) == 0 || max(x, y) == field.size-1 {
			drained += area
		}
	}
	if int(drained) != len(field.heights) {
		t.Errorf("%g of %d cells drain to the edge", drained, len(field.heights))
	}
}

func BenchmarkMountains(b *testing.B) {
	for b.Loop() {
		Mountains(fullSize)
	}
}
