package driver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDiscreteCardComesFirst(t *testing.T) {
	bestFirst := []AdapterInfo{
		{Backend: "vulkan", Kind: "discrete"},
		{Backend: "d3d12", Kind: "discrete"},
		{Backend: "vulkan", Kind: "integrated"},
		{Backend: "d3d12", Kind: "integrated"},
		{Backend: "vulkan", Kind: "unknown"},
		{Backend: "d3d12", Kind: "software", Software: true},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := slices.DeleteFunc(slices.Clone(bestFirst), func(AdapterInfo) bool { return random.IntN(3) == 0 })
		got := slices.Clone(want)
		random.Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
		slices.SortStableFunc(got, byPreference)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
