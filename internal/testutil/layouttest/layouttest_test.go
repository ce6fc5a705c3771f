package layouttest

import (
	"slices"
	"testing"
)

func TestPadding(t *testing.T) {
	const source = `const N = 3u;
struct A { u: f32, v: f32, w: vec2f, x: f32 }
struct B { a: vec2f, b: vec3f, c: f32, d: f32, e: A, f: vec3f, g: array<A, N>, h: atomic<i32>, m: mat3x3f }`
	b := parse(t, source, "B")
	var offsets []int
	for _, m := range b.Members {
		offsets = append(offsets, m.Offset)
	}
	if want := []int{0, 16, 28, 32, 40, 64, 80, 152, 160}; !slices.Equal(offsets, want) || b.Size != 208 {
		t.Errorf("offsets %v in %d bytes, want %v in 208", offsets, b.Size, want)
	}
}

func TestDifferencesAreFound(t *testing.T) {
	wgslType := parse(t, "struct S { low: f32, high: f32, cell_at: vec2u }", "S")
	type same struct {
		Low, High float32
		CellAt    [2]uint32
	}
	type swapped struct {
		High, Low float32
		CellAt    [2]uint32
	}
	type signed struct {
		Low, High float32
		CellAt    [2]int32
	}
	type short struct{ Low, High float32 }
	got := []int{len(differences[same](wgslType)), len(differences[swapped](wgslType)), len(differences[signed](wgslType)), len(differences[short](wgslType))}
	if want := []int{0, 2, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("%v differences, want %v", got, want)
	}
}
