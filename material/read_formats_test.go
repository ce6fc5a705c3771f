package material_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
	"golang.org/x/image/tiff"
)

// exrRow makes an uncompressed OpenEXR file of one row. Its channels are single letters in alphabetical order.
func exrRow(channels string, values ...float32) *fstest.MapFile {
	var file bytes.Buffer
	write := func(parts ...any) {
		for _, part := range parts {
			if text, ok := part.(string); ok {
				part = []byte(text)
			}
			_ = binary.Write(&file, binary.LittleEndian, part)
		}
	}
	write("v/1\x01", int32(2), "channels\x00chlist\x00", int32(18*len(channels)+1))
	for _, name := range channels {
		write(string(name)+"\x00", []int32{2, 0, 1, 1})
	}
	write("\x00compression\x00compression\x00", int32(1), "\x00dataWindow\x00box2i\x00", []int32{16, 0, 0, int32(len(values)/len(channels) - 1), 0}, "\x00")
	write(int64(file.Len()+8), []int32{0, int32(4 * len(values))}, values)
	return &fstest.MapFile{Data: file.Bytes()}
}

func readSet(t *testing.T, files fstest.MapFS) (set *material.Set, notes string) {
	t.Helper()
	set, err := material.Read(files)
	check(t, err)
	return set, strings.Join(set.Notes, "\n")
}

func wantRow(t *testing.T, what string, img image.Image, channel int, tolerance float64, want ...float64) {
	t.Helper()
	got := plane.Of(img, channel)[0].Values
	for i := range want {
		if !(math.Abs(float64(got[i])-want[i]) <= tolerance) {
			t.Errorf("%s starts %v, want %v", what, got[:len(want)], want)
			return
		}
	}
}

func TestFloatMaps(t *testing.T) {
	set, notes := readSet(t, fstest.MapFS{
		"a_diff.exr":   exrRow("ABGR", 1, 0.5, 0, 0, 0, 0, 0.2140411, 0.2140411/2),
		"a_disp.exr":   exrRow("Y", -0.5, 0, 1.5, float32(math.NaN())),
		"a_rough.exr":  exrRow("Y", 0.2140411, 1.001),
		"a_nor_gl.exr": exrRow("BGR", 0.8, 0, -0.6),
		"a_emit.exr":   exrRow("Y", 0, 7),
	})
	const exact = 1e-4
	wantRow(t, "colour, which is stored linear and times alpha,", set.Albedo, plane.Red, exact, 0.5, 0.5)
	wantRow(t, "alpha", set.Albedo, plane.Alpha, exact, 1, 0.5)
	wantRow(t, "height", set.Height, plane.Green, exact, 0, 0.25, 1, 0)
	wantRow(t, "roughness", set.Roughness, plane.Green, exact, 0.2140411, 1)
	wantRow(t, "the signed normal's x", set.Normal, plane.Red, exact, 0.2)
	wantRow(t, "the signed normal's y", set.Normal, plane.Green, exact, 0.5)
	for _, want := range []string{"a_disp.exr runs from -0.5 to 1.5", "a_disp.exr has 1 values that are not finite", "a_emit.exr runs from 0 to 7, and is clipped"} {
		if !strings.Contains(notes, want) || len(set.Notes) != 3 {
			t.Errorf("the notes are %q, want three with %q", notes, want)
		}
	}
	set, _ = readSet(t, fstest.MapFS{"height.exr": exrRow("Y", 0.4, 0.6)})
	wantRow(t, "a narrow height", set.Height, plane.Green, exact, 0.4, 0.6)
}

func TestSixteenBitsSurvive(t *testing.T) {
	grey, rgb := image.NewGray16(image.Rect(0, 0, 2, 1)), image.NewRGBA64(image.Rect(0, 0, 2, 1))
	for x := range 2 {
		grey.SetGray16(x, 0, color.Gray16{Y: uint16(30000 + x)})
		rgb.Set(x, 0, grey.At(x, 0))
	}
	for _, img := range []image.Image{grey, rgb} {
		var asPNG, asTIFF bytes.Buffer
		check(t, png.Encode(&asPNG, img))
		check(t, tiff.Encode(&asTIFF, img, &tiff.Options{Compression: tiff.Deflate}))
		for name, file := range map[string][]byte{"height.png": asPNG.Bytes(), "HEIGHT.TIF": asTIFF.Bytes()} {
			set, _ := readSet(t, fstest.MapFS{name: {Data: file}})
			wantRow(t, fmt.Sprintf("%s of %T", name, img), set.Height, plane.Green, 1e-7, 30000.0/65535, 30001.0/65535)
		}
	}
}

func TestLossyWebPKeepsItsColour(t *testing.T) {
	set, _ := readSet(t, fstest.MapFS{"a_color.webp": {Data: lossyWebP(t)}})
	for channel, want := range []float64{250, 20, 5} {
		wantRow(t, "a channel", set.Albedo, channel, 3.0/255, want/255)
	}
}

func TestPackedChannels(t *testing.T) {
	packed := func(name string, alpha uint8) *material.Set {
		set, _ := readSet(t, fstest.MapFS{name: imageFile(t, name, 1, func(float64) color.NRGBA { return color.NRGBA{10, 20, 30, alpha} })})
		return set
	}
	// The stored value of metallic, occlusion, height and roughness, or 0, and then whether the last is smoothness.
	describe := func(s *material.Set) (text string) {
		channels := []material.Channel{s.MetallicChannel, s.OcclusionChannel, s.HeightChannel, s.RoughnessChannel}
		for i, img := range []image.Image{s.Metallic, s.Occlusion, s.Height, s.Roughness} {
			value := float32(0)
			if img != nil {
				value = plane.Of(img, max(int(channels[i]-material.ChannelRed), 0))[0].Values[0]
			}
			text += fmt.Sprintf("%.0f ", 255*value)
		}
		return fmt.Sprint(text, s.Smoothness)
	}
	for name, want := range map[string]string{
		"a_ORM.png": "30 10 0 20 false", "a_mohs.png": "10 20 30 40 true", "a_MetallicSmoothness.png": "10 0 0 40 true",
		"a_metallicRoughness.png": "30 0 0 20 false", "a_MaskMap.png": "10 20 0 40 true", "a_gloss.png": "0 0 0 10 true",
	} {
		if got := describe(packed(name, 40)); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
	if set := packed("a_mohs.png", 255); set.Roughness != nil || set.Smoothness || !strings.Contains(fmt.Sprint(set.Notes), "has no alpha") {
		t.Errorf("a map without alpha gives %+v", set)
	}
}

func TestOneMapInSeveralFormsIsChosenFrom(t *testing.T) {
	files := filesNamed(t, "1k/a_color_1k.png", "2k/a_color_2k.jpg", "a_disp.jpg", "holiday.png")
	files["a_disp.png"] = imageFile(t, ".png", 3, func(float64) color.NRGBA { return color.NRGBA{A: 255} })
	files["a_disp.exr"] = &fstest.MapFile{Data: []byte("v/1\x01\x02\x02\x00\x00")} // tiled, so it cannot be read
	set, notes := readSet(t, files)
	if set.Files["albedo"] != "2k/a_color_2k.jpg" || set.Files["height"] != "a_disp.png" {
		t.Errorf("it took %v", set.Files)
	}
	for _, want := range []string{"and not 1k/a_color_1k.png", "and not a_disp.jpg or a_disp.exr", "no role in the name: holiday.png"} {
		if !strings.Contains(notes, want) {
			t.Errorf("the notes %q lack %q", notes, want)
		}
	}
}

func TestConventionWithoutHeights(t *testing.T) {
	// The normals of the heights sin(x) sin(y), with y down the image.
	for green, want := range map[float64]string{1: "OpenGL's convention", -1: "DirectX's convention", 0: "nothing tells"} {
		img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		for i := range 32 * 32 {
			x, y := float64(i%32)*math.Pi/16, float64(i/32)*math.Pi/16
			img.SetNRGBA(i%32, i/32, color.NRGBA{uint8(128 - 50*math.Cos(x)*math.Sin(y)), uint8(128 + green*50*math.Sin(x)*math.Cos(y)), 240, 255})
		}
		var file bytes.Buffer
		check(t, png.Encode(&file, img))
		if set, notes := readSet(t, fstest.MapFS{"normal.png": {Data: file.Bytes()}}); set.DirectX != (green < 0) || !strings.Contains(notes, want) {
			t.Errorf("green times %g: DirectX is %t, with the notes %q", green, set.DirectX, notes)
		}
	}
}

func TestWithCopiesTheSet(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, filesNamed(t, "photo.png", "a_orm.png")))
	first, err := (*material.Set)(nil).With("albedo", filepath.Join(dir, "photo.png"))
	check(t, err)
	second, err := first.With("metallic", filepath.Join(dir, "a_orm.png"))
	check(t, err)
	if first.Metallic != nil || len(first.Files) != 1 || second.Albedo != first.Albedo || second.Roughness != nil || second.MetallicChannel != material.ChannelBlue {
		t.Errorf("got %+v and then %+v", first, second)
	}
	for role, want := range map[string]string{"sheen": `no role "sheen"`, "height": filepath.Join(dir, "gone.png") + ": "} {
		if _, err := first.With(role, filepath.Join(dir, "gone.png")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// lossyWebP is from libwebp: cwebp -q 100 of 16x16 pixels of rgb(250, 20, 5).
func lossyWebP(t testing.TB) []byte {
	data, err := base64.StdEncoding.DecodeString("UklGRkQAAABXRUJQVlA4IDgAAABQAgCdASoQABAAAAAAJaACdLoB+AH6AfwAB5AA/v7rvL/9CyDBdDj/0LL//texKtt2JP/2tIAAAA==")
	if err != nil {
		t.Fatal(err)
	}
	return data
}
