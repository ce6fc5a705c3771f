package parallel_test

import (
	"testing"

	"github.com/scarp3d/scarp/internal/parallel"
)

func TestLoopVisitsEachIndexOnceAndAllocatesNothing(t *testing.T) {
	const runs = 50
	visits := make([]int, 1000)
	loop := parallel.Loop{Body: func(i int) { visits[i]++ }}
	loop.Run(0)
	for range runs {
		loop.Run(len(visits))
	}
	for i, count := range visits {
		if count != runs {
			t.Fatalf("index %d was visited %d times in %d runs", i, count, runs)
		}
	}
	if count := testing.AllocsPerRun(runs, func() { loop.Run(len(visits)) }); count > 0 {
		t.Errorf("%g allocations in a run", count)
	}
}
