package source

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/scarp3d/scarp/mesh"
)

// pyramid has no normals, creases that split its vertices, and a vertex that welding moves.
func pyramid() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, p := range [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1e-7, 0, 1}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p})
	}
	for _, corners := range [][4]uint32{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 4}} {
		m.Faces = append(m.Faces, mesh.Face{Corners: corners, Sides: 3})
	}
	return m
}

func TestCachedNormalsAreThoseGenerated(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("SCARP_CACHE", folder)
	check := func(crease float64, when string) {
		got, want := pyramid(), pyramid()
		generateNormalsCached(got, crease)
		want.GenerateNormals(crease)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %v, want %v", when, got, want)
		}
	}
	check(30, "at first")
	entries, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	if len(entries) != 1 {
		t.Fatalf("the cache has %v", entries)
	}
	before, _ := os.Stat(entries[0])
	check(30, "from the cache")
	if after, _ := os.Stat(entries[0]); !os.SameFile(before, after) {
		t.Error("the entry was made again")
	}
	check(180, "at another angle")
	if err := os.Truncate(entries[0], before.Size()-1); err != nil {
		t.Fatal(err)
	}
	check(30, "after damage")
}

func TestDamagedOrUnfittingNormalsAreRejected(t *testing.T) {
	encode := func(spoil func(e *normalsEntry)) []byte {
		var data bytes.Buffer
		e := recordNormals(pyramid(), 30)
		spoil(&e)
		if err := e.write(&data); err != nil {
			t.Fatal(err)
		}
		return data.Bytes()
	}
	accepts := func(data []byte) bool {
		return new(normalsEntry).read(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), pyramid())
	}
	whole := encode(func(*normalsEntry) {})
	if !accepts(whole) {
		t.Fatal("the whole entry was rejected")
	}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x80
		if accepts(flipped) || accepts(whole[:i]) {
			t.Fatalf("a flipped bit or an end at byte %d was accepted", i)
		}
	}
	for i, spoil := range []func(e *normalsEntry){
		func(e *normalsEntry) { e.normals = e.normals[1:] },
		func(e *normalsEntry) { e.welded[0].vertex = 5 },
		func(e *normalsEntry) { e.added = e.added[1:] },
		func(e *normalsEntry) { e.corners[0].face = 4 },
		func(e *normalsEntry) { e.corners[0].corner = 3 },
	} {
		if accepts(encode(spoil)) {
			t.Errorf("spoilt entry %d was accepted", i)
		}
	}
}
