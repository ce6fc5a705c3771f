package lightmap_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/lightdata"
	"github.com/scarp3d/scarp/lightmap"
)

const start = len("SCARP LIGHT\n") + 4 // of the packed part

func sample(t testing.TB) (*lightmap.Lightmap, []byte) {
	l := (*lightmap.Lightmap)(lightdata.Seal(lightdata.Bake{
		Width: 2, Height: 1,
		Light: [][4]uint16{{1, 2, 3}, {0x3c00, 5, 6}}, Slope: [][4]uint16{{0xbc00, 8, 9}, {10, 11, 12}},
		Terrain: lightdata.Terrain{Key: 13, Scale: [2]float32{14, 15}, Offset: [2]float32{16, 17}},
		Objects: []lightdata.Object{{Key: 18, Faces: 1, Front: [2]uint16{19, 20}, Back: [2]uint16{21, 22}}},
		Faces:   [][4]lightdata.Corner{{{23, 24}, {25, 26}, {27, 28}}},
		Scene:   lightdata.Fingerprint{Geometry: 29, Materials: 30, Light: 31},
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

func TestAFileHoldsItAll(t *testing.T) {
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

func TestBadFilesAreRefusedByName(t *testing.T) {
	_, file := sample(t)
	r, _ := gzip.NewReader(bytes.NewReader(file[start:]))
	body, _ := io.ReadAll(r)
	repacked := func(body []byte) []byte {
		out := bytes.NewBuffer(slices.Clone(file[:start]))
		w := gzip.NewWriter(out)
		_, _ = w.Write(body)
		_ = w.Close()
		return out.Bytes()
	}
	with := func(data []byte, at int, word uint32) []byte {
		data = slices.Clone(data)
		binary.LittleEndian.PutUint32(data[at:], word)
		return data
	}
	const header = 64
	for want, data := range map[string][]byte{
		"not a Scarp lightmap":   []byte("\x89PNG"),
		"format version 2":       with(file, start-4, lightmap.Version+1),
		"ends early":             repacked(with(body, 0, 4096)),
		"over the limits":        repacked(with(body, 12, 1<<31)),
		"no texels":              repacked(with(body, 0, 0)[:len(body)-32]),
		"goes on past its end":   repacked(append(slices.Clone(body), 0)),
		"faces that are not":     repacked(with(body, header+8, 1)),
		"negative or not finite": repacked(with(body, len(body)-32, 0x7e00)),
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
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, err := read(data); err == nil {
			if err := l.Write(io.Discard); err != nil {
				t.Errorf("what was read cannot be written: %v", err)
			}
		}
	})
}
