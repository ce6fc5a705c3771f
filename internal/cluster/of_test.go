package cluster

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/scarp3d/scarp/mesh"
)

func TestAMeshIsBuiltOnceAndLeftAsItWas(t *testing.T) {
	m := grid(40, rock)
	var shares []float64
	var results [4]*Hierarchy
	var callers sync.WaitGroup
	for i := range results {
		callers.Go(func() { results[i], _ = Of(t.Context(), m, func(share float64) { shares = append(shares, share) }) })
	}
	callers.Wait()
	if h := results[0]; h == nil || results != [4]*Hierarchy{h, h, h, h} {
		t.Errorf("the callers got %v", results)
	}
	if !slices.IsSorted(shares) || len(shares) < 5 || shares[0] != 0 || slices.Index(shares, 1) != len(shares)-1 {
		t.Errorf("the progress was %v", shares)
	}
	if !reflect.DeepEqual(m, grid(40, rock)) {
		t.Error("the mesh has changed")
	}
}

func TestAHierarchyIsForgottenWithItsMesh(t *testing.T) {
	m := mesh.Box(1)
	h, key := mustBuild(t, m), weak.Make(m)
	for try := 0; ; try++ {
		runtime.GC()
		if _, known := remembered.Load(key); !known {
			break
		}
		if try == 1000 {
			t.Fatal("the mesh is still remembered")
		}
		time.Sleep(5 * time.Millisecond) // for the goroutine that runs cleanups
	}
	runtime.KeepAlive(h)
}

func TestACancelledBuildStopsAndCanBeRepeated(t *testing.T) {
	m := grid(40, rock)
	for _, at := range []float64{0, 0.2, 0.9} {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0.0
		h, err := Of(ctx, m, func(share float64) {
			last = share
			if share >= at {
				cancel()
			}
		})
		cancel()
		if h != nil || !errors.Is(err, context.Canceled) || last > at+0.35 {
			t.Fatalf("cancelled at %v, it went on to %v and gave %v", at, last, err)
		}
	}
	checkInvariants(t, mustBuild(t, m))
}
