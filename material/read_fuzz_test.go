package material_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/material"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// tinyImages returns a picture in each format that Go can write, PNG first.
func tinyImages(t testing.TB) (files [][]byte) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(img.Pix, "sixteen channels")
	var out [5]bytes.Buffer
	for i, err := range []error{
		png.Encode(&out[0], img), jpeg.Encode(&out[1], img, nil), bmp.Encode(&out[2], img),
		tiff.Encode(&out[3], img, nil), tiff.Encode(&out[4], img, &tiff.Options{Compression: tiff.Deflate, Predictor: true}),
	} {
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, out[i].Bytes())
	}
	return files
}

// zipOf stores names and contents, which alternate, as they are.
func zipOf(t testing.TB, pairs ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		file, err := w.CreateHeader(&zip.FileHeader{Name: pairs[i]})
		if err == nil {
			_, err = file.Write([]byte(pairs[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// checkErrorOrValid checks that a set which is read names only files that are there, and has an image for each.
func checkErrorOrValid(t *testing.T, files fs.FS) {
	set, err := material.Read(files)
	if err != nil {
		return
	}
	for role, name := range set.Files {
		if _, err := fs.Stat(files, name); err != nil {
			t.Errorf("the %s map: %v", role, err)
		}
	}
	for role, img := range imagesOf(set) {
		if (img != nil) != (set.Files[role] != "") || img != nil && img.Bounds().Empty() {
			t.Errorf("the %s map of %q is %v", role, set.Files[role], img)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add("Rock020_1K-JPG_Color.jpg\nRock020_1K-JPG_NormalDX.jpg\nRock020.png\n__MACOSX/._a.png")
	f.Add("1k/Métal_arm_1k.png\n2k/Métal_arm_2k.exr\ngreen_thumb_color.png\npreviews/a.png")
	f.Add("a_BaseColor.1001.png\na_BaseColor.1002.png\nrockheightmap.tif\na_detail_color.png")
	file := &fstest.MapFile{Data: tinyImages(f)[0]}
	f.Fuzz(func(t *testing.T, names string) {
		files := fstest.MapFS{}
		for name := range strings.SplitSeq(names, "\n") {
			if fs.ValidPath(name) && name != "." && len(name) <= 255 {
				files[name] = file
			}
		}
		checkErrorOrValid(t, files)
	})
}

// FuzzZip mutates a set's archive, and separately one image, because few mutations get past an archive's checksums.
func FuzzZip(f *testing.F) {
	images := append(tinyImages(f), exrRow("BGR", 1, 0.5, -1).Data, lossyWebP(f))
	for _, img := range images {
		f.Add(zipOf(f, "set/a_color.png", string(img), `set\a_disp.png`, string(images[0])), img)
	}
	f.Fuzz(func(t *testing.T, archive, img []byte) {
		small := func(files fs.FS) (small bool) { // a valid large image takes seconds to read
			small = true
			_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
				data, _ := fs.ReadFile(files, name)
				size, _ := imagefile.Measure(bytes.NewReader(data), int64(len(data)), imagefile.CheckTexture)
				small = small && size.X*size.Y <= 1<<18
				return nil
			})
			return small
		}
		if files, err := zipfile.Open(bytes.NewReader(archive), int64(len(archive)), 1<<20); err == nil && small(files) {
			checkErrorOrValid(t, files)
		}
		if files := (fstest.MapFS{"a_height.png": {Data: img}}); small(files) {
			checkErrorOrValid(t, files)
		}
	})
}
