package sky_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/sky"
)

const header = "#?RADIANCE\n# a remark\nFORMAT=32-bit_rle_rgbe\n\n"

// One line of eight pixels: red is a run and some plain bytes, green plain, blue and the exponent runs.
const encoded = header + "-Y 1 +X 8\n\x02\x02\x00\x08" +
	"\x85\x80\x03\x01\x02\x03" + "\x08\x00\x01\x02\x03\x04\x05\x06\x07" + "\x88\x40" + "\x88\x88"

func read(text string) (*sky.Image, error) {
	return sky.Read(strings.NewReader(text), int64(len(text)))
}

// flat returns pixels with some values of red. An exponent of 136 leaves a mantissa as it is.
func flat(reds ...byte) (text string) {
	for _, red := range reds {
		text += string([]byte{red, 0, 0, 136})
	}
	return text
}

func TestRadianceLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		file  string
		width int
		reds  []float32
	}{
		"flat":      {header + "-Y 2 +X 3\n" + flat(1, 2, 3, 4, 5, 6), 3, []float32{1, 2, 3, 4, 5, 6}},
		"upward":    {header + "+Y 2 +X 3\n" + flat(1, 2, 3, 4, 5, 6), 3, []float32{4, 5, 6, 1, 2, 3}},
		"leftward":  {header + "-Y 2 -X 3\n" + flat(1, 2, 3, 4, 5, 6), 3, []float32{3, 2, 1, 6, 5, 4}},
		"columns":   {header + "+X 3 +Y 2\n" + flat(1, 2, 3, 4, 5, 6), 3, []float32{2, 4, 6, 1, 3, 5}},
		"wide flat": {header + "-Y 1 +X 8\n" + flat(2, 2, 3, 4, 5, 6, 7, 8), 8, []float32{2, 2, 3, 4, 5, 6, 7, 8}},
		"runs":      {encoded, 8, []float32{128, 128, 128, 128, 128, 1, 2, 3}},
		"old runs":  {header + "-Y 1 +X 4\n" + flat(7) + "\x01\x01\x01\x02" + flat(9), 4, []float32{7, 7, 7, 9}},
		"exposed":   {"#?RGBE\r\nEXPOSURE=2\r\nEXPOSURE= 4.0\r\n\r\n-Y 1 +X 2\r\n" + flat(16) + "\xff\xff\xff\x00", 2, []float32{2, 0}},
	} {
		image, err := read(c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if width, height := image.Size(); width != c.width || width*height != len(c.reds) {
			t.Fatalf("%s is %dx%d", name, width, height)
		}
		for i, want := range c.reds {
			if got := image.At(i%c.width, i/c.width); got[0] != want {
				t.Errorf("%s: pixel %d is %v, not red of %g", name, i, got, want)
			}
		}
	}
	if image, _ := read(encoded); image.At(6, 0) != [3]float32{2, 6, 64} {
		t.Errorf("the channels are mixed up: %v", image.At(6, 0))
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	for _, c := range [][2]string{
		{"\x89PNG\r\n", "neither a Radiance"},
		{"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", "xyze"},
		{"#?RADIANCE\nEXPOSURE=0\n\n", "EXPOSURE"},
		{"#?RADIANCE\n" + strings.Repeat("#\n", 1<<20), "header is longer"},
		{header + "-Y 2 +Y 2\n", "not a size"},
		{header + "-Y 0 +X 2\n", "2x0 pixels"},
		{header + "-Y 30000 +X 30000\n", "30000x30000 pixels"},
		{header + "-Y 8192 +X 16384\n", "ends in scan line 1 of 8192"},
		{header + "-Y 1 +X 8\n\x02\x02\x00\x09", "has 9 pixels"},
		{header + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00", "run does not fit"},
		{header + "-Y 1 +X 8\n\x02\x02\x00\x08\x00\x00", "run does not fit"},
		{header + "-Y 1 +X 2\n\x01\x01\x01\x01", "run does not fit"},
		{header + "-Y 1 +X 2\n" + flat(1) + "\x01\x01\x01\x02", "run does not fit"},
	} {
		if _, err := read(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, which does not mention %s", err, c[1])
		}
	}
	for length := range len(encoded) {
		if _, err := read(encoded[:length]); err == nil {
			t.Errorf("the first %d bytes pass for a file", length)
		}
	}
	folder := t.TempDir()
	if _, err := sky.Open(folder); err == nil || !strings.Contains(err.Error(), folder) {
		t.Errorf("a folder gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encoded)
	f.Add(header + "+X 2 -Y 2\n" + flat(7) + "\x01\x01\x01\x01" + flat(1, 2))
	f.Fuzz(func(t *testing.T, file string) {
		if image, err := read(file); err == nil {
			width, height := image.Size()
			if p := image.At(width-1, height-1); !(p[0] >= 0 && p[0] <= math.MaxFloat32) {
				t.Errorf("the last pixel is %v", p)
			}
		}
	})
}

func TestNewImage(t *testing.T) {
	image, err := sky.NewImage(2, 1, [][3]float32{{1, 2, 3}, {-1, float32(math.Inf(1)), 0.5}})
	if err != nil || image.At(0, 0) != [3]float32{1, 2, 3} || image.At(1, 0) != [3]float32{0, 65504, 0.5} {
		t.Errorf("got %v and %v", image, err)
	}
	for want, pixels := range map[string][][3]float32{"has 2 pixels, not 0": nil, "1,0 is not a number": {{}, {0, float32(math.NaN())}}} {
		if _, err := sky.NewImage(2, 1, pixels); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not mention %s", err, want)
		}
	}
}

func TestOpenEXR(t *testing.T) {
	path := filepath.Join(realdata.Root(), "internal", "codec", "exr", "testdata", "piz.exr")
	image, err := sky.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	file, _ := exr.Open(bytes.NewReader(data), int64(len(data)))
	for channel, name := range file.RGB() {
		planes, _ := file.Read(name)
		for i, want := range planes[0] {
			if got := image.At(i%file.Width, i/file.Width)[channel]; got != max(want, 0) {
				t.Fatalf("%s of pixel %d is %g, not %g", name, i, got, want)
			}
		}
	}
}

// The expected values come from OpenImageIO.
func TestRealRadianceFile(t *testing.T) {
	image, err := sky.Open(realdata.Path(t, "materials/sunflowers_puresky_1k.hdr"))
	if err != nil {
		t.Fatal(err)
	}
	if width, height := image.Size(); width != 1024 || height != 512 || image.At(614, 133) != [3]float32{77312, 59392, 35840} {
		t.Fatalf("it is %dx%d, and its sun %v", width, height, image.At(614, 133))
	}
	for channel, want := range []float64{0.6546672554686666, 0.6043057413771749, 0.4784123171120882} {
		mean := 0.0
		for i := range 1024 * 512 {
			mean += float64(image.At(i%1024, i/1024)[channel]) / (1024 * 512)
		}
		if math.Abs(mean-want) > 1e-6 {
			t.Errorf("channel %d has a mean of %g, not %g", channel, mean, want)
		}
	}
}
