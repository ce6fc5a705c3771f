package exr

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".exr")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readAll(data []byte) (*File, [][]float32, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	planes, err := f.Read(f.Channels...)
	return f, planes, err
}

func mustRead(t *testing.T, data []byte) (*File, [][]float32) {
	t.Helper()
	f, planes, err := readAll(data)
	if err != nil {
		t.Fatal(err)
	}
	return f, planes
}

// written returns the value that testdata/generate.cpp wrote with the reference library.
func written(channel string, x, y int) float32 {
	return map[string]float32{
		"R": float32(x+y) / 64, "G": float32(x) / 8, "B": float32(y/8) / 4, "A": float32(x / 4 % 2), "Y": float32(y) / 32,
		"depth.Z": float32(x/3)*1000.125 - float32(y/5), "id": float32(x/7*70000 + y/9),
	}[channel]
}

func TestEveryCompression(t *testing.T) {
	for _, name := range []string{"no", "rle", "zips", "zip", "piz", "dwaa", "dwab", "upward"} {
		t.Run(name, func(t *testing.T) {
			data := fixture(t, name)
			if name != "no" && len(data) >= len(fixture(t, "no")) {
				t.Error("the fixture is stored, not compressed")
			}
			f, planes := mustRead(t, data)
			if f.Width != 21 || f.Height != 37 || len(planes) != 7 {
				t.Fatalf("got %dx%d of %v", f.Width, f.Height, f.Channels)
			}
			for i, channel := range f.Channels {
				tolerance := 0.0
				if strings.HasPrefix(name, "dwa") && strings.ContainsAny(channel, "RGBY") {
					tolerance = 0.02
				}
				for j, got := range planes[i] {
					if want := float64(written(channel, j%21, j/21)); !(math.Abs(float64(got)-want) <= tolerance*max(want, 1)) {
						t.Fatalf("%s at %d,%d is %g, want %g", channel, j%21, j/21, got, want)
					}
				}
			}
		})
	}
}

func TestLossyChannelsMatchTheReferenceDecoder(t *testing.T) {
	f, got := mustRead(t, fixture(t, "dwaa"))
	_, want := mustRead(t, fixture(t, "dwaa_as_decoded"))
	for i := range want {
		for j, w := range want[i] {
			// One step of a half float, as the curve magnifies it.
			if !(math.Abs(float64(got[i][j]-w)) <= 0.003*math.Abs(float64(w))+1e-6) {
				t.Fatalf("value %d of %s is %g, want %g", j, f.Channels[i], got[i][j], w)
			}
		}
	}
}

func TestPIZWithManyValues(t *testing.T) {
	_, planes := mustRead(t, fixture(t, "piz_wide"))
	for i := range 32 * 601 {
		if planes[0][i] != float32(i) {
			t.Fatalf("value %d is %g", i, planes[0][i])
		}
	}
}

func TestChoiceOfChannels(t *testing.T) {
	for channels, want := range map[string]string{
		"A B G R": "R [R G B] A", "Y": "Y [Y Y Y] ", "A height": "height [height height height] A", "A": "A [A A A] A",
		"Layer.B Layer.G Layer.R": "Layer.R [Layer.R Layer.G Layer.B] ", "N.Y R": "R [R R R] ",
	} {
		f := File{Channels: strings.Fields(channels)}
		if got := fmt.Sprint(f.Gray(), " ", f.RGB(), " ", f.Alpha()); got != want {
			t.Errorf("%s: got %q, want %q", channels, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	patched := func(after string, skip int, with ...byte) []byte {
		data := fixture(t, "zip")
		copy(data[bytes.Index(data, []byte(after))+len(after)+skip:], with)
		return data
	}
	for want, data := range map[string][]byte{
		"tiled OpenEXR is not supported; convert it with: oiiotool": fixture(t, "tiled"),
		"PXR24 compression is not supported":                        fixture(t, "pxr24"),
		"deep OpenEXR":                                              patched("v/1\x01", 1, 8),
		"multi-part":                                                patched("v/1\x01", 1, 16),
		`subsampled channel "A"`:                                    patched("chlist\x00", 14, 2),
		"too large":                                                 patched("dataWindow\x00box2i\x00", 12, 0, 0, 0, 1),
		"truncated or damaged":                                      patched("dataWindow\x00box2i\x00", 16, 0, 0, 16),
		"not an OpenEXR":                                            []byte("P6"),
	} {
		if _, _, err := readAll(data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamageNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"no", "rle", "zip", "piz", "dwaa"} {
		whole := fixture(t, name)
		for range 300 {
			if _, _, err := readAll(whole[:random.IntN(len(whole))]); err == nil {
				t.Fatalf("%s: a truncated file was read", name)
			}
			data := slices.Clone(whole)
			data[random.IntN(len(data))] = byte(random.Uint32())
			_, _, _ = readAll(data)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"rle", "zip", "piz", "dwaa"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, planes, err := readAll(data); err == nil && len(planes[0]) != file.Width*file.Height {
			t.Errorf("%d values for %dx%d", len(planes[0]), file.Width, file.Height)
		}
	})
}

func TestRealFiles(t *testing.T) {
	text, _ := os.ReadFile(realdata.Path(t, "expected.json"))
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(text, &entries); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"heightmaps/heightmap_16bit.exr", "heightmaps/mountain1.exr", "heightmaps/terrain1.exr"} {
		var want struct {
			Width, Height  int
			Min, Max, Mean float64
			Channel        string `json:"channel_read"`
		}
		if err := json.Unmarshal(entries[name], &want); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(realdata.Path(t, name))
		f, planes := mustRead(t, data)
		values, sum := planes[slices.Index(f.Channels, f.Gray())], 0.0
		for _, v := range values {
			sum += float64(v)
		}
		if f.Width != want.Width || f.Height != want.Height || f.Gray() != want.Channel || slices.Min(values) != float32(want.Min) ||
			slices.Max(values) != float32(want.Max) || math.Abs(sum/float64(len(values))-want.Mean) > 2e-6 {
			t.Errorf("%s: %dx%d of %s with the sum %g, want %+v", name, f.Width, f.Height, f.Gray(), sum, want)
		}
	}
}
