package lightmap_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/lightmap"
)

const start = len("SCARP LIGHT\n") + 4 // of the gzip stream

// sample returns a lightmap whose fields all differ, and its file.
func sample(t testing.TB) (*lightmap.Lightmap, []byte) {
	l := (*lightmap.Lightmap)(storedbake.Wrap(storedbake.Bake{
		Width: 2, Height: 1,
		Radiance: [][4]uint16{{1, 2, 3}, {0x3c00, 5, 6}}, Gradient: [][4]uint16{{0xbc00, 8, 9}, {10, 11, 12}},
		Terrain: storedbake.Terrain{Key: 13, Scale: [2]float32{14, 15}, Offset: [2]float32{16, 17}},
		Objects: []storedbake.Object{{Key: 18, Faces: 1, Front: [2]uint16{19, 20}, Back: [2]uint16{21, 22}}},
		Faces:   [][4]storedbake.Corner{{{23, 24}, {25, 26}, {27, 28}}},
		Warp:    storedbake.Warp{Scale: [2]float32{32, 33}}, WarpTarget: storedbake.WarpTerrain,
		Scene: storedbake.SceneHash{Geometry: 29, Materials: 30, Light: 31},
	}))
	var file bytes.Buffer
	if err := l.Write(&file); err != nil {
		t.Fatal(err)
	}
	return l, file.Bytes()
}

func read(data []byte) (*lightmap.Lightmap, error) {
	return lightmap.Read(fstest.MapFS{"a/light.bin": {Data: data}}, "a/light.bin")
}

func decompressed(file []byte) []byte {
	r, _ := gzip.NewReader(bytes.NewReader(file[start:]))
	body, _ := io.ReadAll(r)
	return body
}

func fileWithBody(body []byte) []byte {
	out := bytes.NewBufferString("SCARP LIGHT\n\x01\x00\x00\x00")
	w, _ := gzip.NewWriterLevel(out, gzip.NoCompression)
	_, _ = w.Write(body)
	_ = w.Close()
	return out.Bytes()
}

func TestWriteAndReadRoundTrip(t *testing.T) {
	want, file := sample(t)
	got, err := read(file)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("read %+v, %v; want %+v", got, err, want)
	}
	if width, height := got.Size(); width != 2 || height != 1 {
		t.Errorf("the size is %dx%d", width, height)
	}
	if err := new(lightmap.Lightmap).Write(io.Discard); err == nil {
		t.Error("the zero value was written")
	}
}

// Package bake's tests render with this file.
func TestVersion1FileRoundTrips(t *testing.T) {
	file, err := os.ReadFile("testdata/v1/lightmap.bin")
	if err != nil {
		t.Fatal(err)
	}
	l, err := read(file)
	if err != nil {
		t.Fatal(err)
	}
	b := (*storedbake.Opaque)(l).Unwrap()
	if len(b.Objects) != 2 || len(b.Faces) != 8 || b.WarpTarget != storedbake.WarpTerrain || b.Warp.Centre != [2]float32{2250, 1850} {
		t.Errorf("it has %d objects, %d faces, and the warp %v for %d", len(b.Objects), len(b.Faces), b.Warp, b.WarpTarget)
	}
	var again bytes.Buffer
	if err := l.Write(&again); err != nil || !bytes.Equal(decompressed(again.Bytes()), decompressed(file)) {
		t.Errorf("it is not written back the same: %v", err)
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	_, file := sample(t)
	body := decompressed(file)
	with := func(data []byte, at int, word uint32) []byte {
		data = slices.Clone(data)
		binary.LittleEndian.PutUint32(data[at:], word)
		return data
	}
	const header, texels = 112, 24
	for want, data := range map[string][]byte{
		"not a Scarp lightmap":   []byte("\x89PNG"),
		"format version 2":       with(file, start-4, lightmap.Version+1),
		"ends early":             fileWithBody(with(body, 0, 4096)),
		"over the limits":        fileWithBody(with(body, 12, 1<<31)),
		"no texels":              fileWithBody(with(body, 0, 0)[:len(body)-texels]),
		"goes on past its end":   fileWithBody(append(slices.Clone(body), 0)),
		"faces that are not":     fileWithBody(with(body, header+8, 1)),
		"negative or not finite": fileWithBody(with(body, len(body)-texels, 0x7e00)),
		"place in the atlas":     fileWithBody(with(body, 44, 0x7fc00000)),
		"lens is for an object":  fileWithBody(with(body, 84, 3)),
		"checksum":               with(file, len(file)-8, 0),
	} {
		if _, err := read(data); err == nil || !strings.HasPrefix(err.Error(), "a/light.bin: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with the name and %q", err, want)
		}
	}
	if _, err := lightmap.Read(fstest.MapFS{}, "gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestAHeaderAloneClaimsLittleMemory(t *testing.T) {
	var body []byte
	for _, count := range []uint32{storedbake.MaxSide, storedbake.MaxSide, 0, 0} {
		body = binary.LittleEndian.AppendUint32(body, count)
	}
	file := fileWithBody(append(body, make([]byte, 200)...))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(file)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
		t.Errorf("it took %d bytes and gave %v", used, err)
	}
}

func TestDamageIsNeverMisread(t *testing.T) {
	want, file := sample(t)
	for i := range file {
		if _, err := read(file[:i]); err == nil {
			t.Errorf("the first %d of %d bytes were taken for the file", i, len(file))
		}
		damaged := slices.Clone(file)
		damaged[i] ^= 0x11
		if got, err := read(damaged); err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("damage to byte %d went unnoticed", i)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, file := sample(f)
	f.Add(file)
	f.Add(decompressed(file))
	f.Fuzz(func(t *testing.T, data []byte) {
		if !bytes.HasPrefix(data, file[:4]) { // few changes to a whole file get past its checksum
			data = fileWithBody(data)
		}
		l, err := read(data)
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := l.Write(&again); err != nil || !bytes.Equal(decompressed(again.Bytes()), decompressed(data)) {
			t.Errorf("what was read is not written back the same: %v", err)
		}
	})
}
