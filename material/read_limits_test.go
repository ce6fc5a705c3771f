package material_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/material"
)

func openZip(t *testing.T, archive []byte) (*material.Set, error) {
	path := filepath.Join(t.TempDir(), "a set é.zip")
	check(t, os.WriteFile(path, archive, 0o600))
	return material.Open(path)
}

func TestLimitsAreCheckedBeforeAllocating(t *testing.T) {
	images := tinyImages(t)
	pngClaiming := func(side uint64) string {
		data := bytes.Clone(images[0]) // its header chunk is bytes 12 to 29, then a checksum
		binary.BigEndian.PutUint64(data[16:], side<<32|side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return string(data)
	}
	replaced := func(data []byte, from, to string) string { return strings.ReplaceAll(string(data), from, to) }
	zipClaiming := func(length, packed uint64) []byte {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		file, err := w.CreateRaw(&zip.FileHeader{Name: "color.png", Method: zip.Deflate, UncompressedSize64: length, CompressedSize64: packed})
		check(t, err)
		_, err = file.Write(make([]byte, packed))
		check(t, err)
		check(t, w.Close())
		return out.Bytes()
	}
	const two, huge = "\x02\x00\x00\x00", "\x00\x40\x00\x00"                                     // 2 and 16384
	const width, height = "\x00\x01\x03\x00\x01\x00\x00\x00", "\x01\x01\x03\x00\x01\x00\x00\x00" // TIFF's tags
	for name, c := range map[string]struct {
		archive []byte
		want    string
	}{
		"wide":        {zipOf(t, "color.png", pngClaiming(16385)), "16385x16385 is over the limit of 16384"},
		"hollow PNG":  {zipOf(t, "color.png", pngClaiming(16384)), "cannot hold 16384x16384"},
		"hollow JPEG": {zipOf(t, "color.jpg", replaced(images[1], "\x08\x00\x02\x00\x02", "\x08\x40\x00\x40\x00")), "cannot hold 16384x16384"},
		"hollow BMP":  {zipOf(t, "color.bmp", replaced(images[2], two+two, huge+huge)), "cannot hold 16384x16384"},
		"hollow TIFF": {zipOf(t, "color.tif", replaced(images[3], width+two+height+two, width+huge+height+huge)), "cannot hold 16384x16384"},
		"hollow WebP": {zipOf(t, "color.webp", replaced(lossyWebP(t), "\x10\x00\x10\x00", "\xff\x3f\xff\x3f")), "over the limit of 4096 pixels a byte"},
		"long name":   {zipOf(t, strings.Repeat("a_", 30_000)+".png", ""), "over the limit of 765 bytes"},
		"bomb":        {zipClaiming(1000<<20, 1<<20), "unpacks to 1000 MB, over the limit of 356 MB"},
		"hollow zip":  {zipClaiming(200<<20, 9), "cannot hold"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := openZip(t, c.archive)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), c.want) || taken > 4<<20 {
			t.Errorf("%s: got %v after %d bytes, want %q", name, err, taken, c.want)
		}
	}
}

func TestNamesInAZipStayInsideIt(t *testing.T) {
	img := string(tinyImages(t)[0])
	set, err := openZip(t, zipOf(t, "../../a_color.png", img, "/a_height.png", img, `C:\a_rough.png`, img, "b\x82ton\\a_ao.png", img))
	check(t, err)
	want := map[string]string{"albedo": "a_color.png", "height": "a_height.png", "roughness": "C:/a_rough.png", "occlusion": "b_ton/a_ao.png"}
	if !maps.Equal(set.Files, want) {
		t.Errorf("it took %q", set.Files)
	}

	outside := filepath.Join(t.TempDir(), "outside.png")
	check(t, os.WriteFile(outside, []byte(img), 0o600))
	var archive bytes.Buffer
	w, header := zip.NewWriter(&archive), &zip.FileHeader{Name: "a_color.png"}
	header.SetMode(os.ModeSymlink | 0o777)
	link, err := w.CreateHeader(header)
	check(t, err)
	_, err = link.Write([]byte(outside))
	check(t, err)
	check(t, w.Close())
	if _, err := openZip(t, archive.Bytes()); !strings.Contains(fmt.Sprint(err), "a_color.png: not a PNG") {
		t.Errorf("a link gives %v", err)
	}
}

// BenchmarkRead reads a zip of two maps at two sizes, to show that cost grows in step with size.
func BenchmarkRead(b *testing.B) {
	for _, side := range []int{1024, 3238} {
		img := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range img.Pix {
			img.Pix[i] = uint8(i%4*60 + i/4%side/16 + rand.IntN(8))
		}
		var colour, height bytes.Buffer
		if err := errors.Join(jpeg.Encode(&colour, img, nil), (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&height, img)); err != nil {
			b.Fatal(err)
		}
		path := filepath.Join(b.TempDir(), "set.zip")
		if err := os.WriteFile(path, zipOf(b, "a_color.jpg", colour.String(), "a_height.png", height.String()), 0o600); err != nil {
			b.Fatal(err)
		}
		b.Run(strconv.Itoa(side), func(b *testing.B) {
			for b.Loop() {
				if _, err := material.Open(path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
