package scrub

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/internal/testutil/cogtest"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain/elevation"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// Fixtures hold secret wherever a format has room for it, and notice where it must survive.
const (
	secret = "SECRET"
	notice = "Jane Doe 2024"
	xmp    = `<x:xmpmeta xmlns:x="x" xmlns:dc="dc"><dc:creator>` + secret + `</dc:creator><dc:rights><li>` + notice + `</li></dc:rights></x:xmpmeta>`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func join(parts ...any) (data []byte) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			data = append(data, part...)
		case []byte:
			data = append(data, part...)
		case int:
			data = le.AppendUint32(data, uint32(part))
		}
	}
	return data
}

func encoded(encode func(*bytes.Buffer, image.Image) error) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 19, 17))
	for i := range img.Pix {
		img.Pix[i] = uint8(i*i) | uint8(255*(i%4/3))
	}
	var file bytes.Buffer
	must(0, encode(&file, img))
	return file.Bytes()
}

var (
	plainPNG  = encoded(func(w *bytes.Buffer, img image.Image) error { return png.Encode(w, img) })
	plainJPEG = encoded(func(w *bytes.Buffer, img image.Image) error { return jpeg.Encode(w, img, nil) })
	plainTIFF = encoded(func(w *bytes.Buffer, img image.Image) error { return tiff.Encode(w, img, nil) })
	plainBMP  = encoded(func(w *bytes.Buffer, img image.Image) error { return bmp.Encode(w, img) })
	// A lossless WebP of one pixel.
	webpPixel = must(base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="))[12:]
	// Its tags are Make and Copyright.
	exif = join("MM\x00*\x00\x00\x00\x08\x00\x02", "\x01\x0f\x00\x02\x00\x00\x00\x07\x00\x00\x00\x26", "\x82\x98\x00\x02\x00\x00\x00\x0e\x00\x00\x00\x2d", 0, secret+"\x00"+notice+"\x00")
)

func pngWith(kind string, body ...any) []byte {
	chunk := func(data []byte) []byte {
		return be.AppendUint32(append(be.AppendUint32(nil, uint32(len(data)-4)), data...), crc32.ChecksumIEEE(data))
	}
	return join(plainPNG[:33], chunk(join("tEXtComment\x00"+secret)), chunk(join(kind, join(body...))), chunk(join("prVt"+secret)), plainPNG[33:], secret)
}

func jpegWith(marker byte, body ...any) []byte {
	jfif := jpegSegment(markerAPP0, join("JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x02\x01"+secret))
	end := len(plainJPEG) - 2
	return join(plainJPEG[:2], jfif, jpegSegment(marker, join(body...)), plainJPEG[2:end], jpegSegment(markerCOM, join(secret)), plainJPEG[end:], secret)
}

func webpWith(kind string, body []byte) []byte {
	chunks := join("WEBPVP8X", 10, 0x2c, make([]byte, 6), "ICCP", 6, secret, webpPixel, kind, len(body), body, make([]byte, len(body)%2))
	return join("RIFF", len(chunks), chunks, secret)
}

// tiffWith gives a little-endian TIFF a new first directory with more tags of text. The original directory stays, unreferenced.
func tiffWith(file []byte, texts map[int]string) []byte {
	old := file[le.Uint32(file[4:]):]
	count := int(le.Uint16(old))
	file = join(file, secret, make([]byte, len(file)%2))
	var entries []byte
	for tag, text := range texts {
		entries = join(entries, tag|typeASCII<<16, len(text)+1, len(file))
		file = join(file, text, make([]byte, 2-len(text)%2))
	}
	all := slices.SortedFunc(slices.Chunk(join(old[2:2+12*count], entries), 12), func(a, b []byte) int { return int(le.Uint16(a)) - int(le.Uint16(b)) })
	le.PutUint32(file[4:], uint32(len(file)))
	return join(file, le.AppendUint16(nil, uint16(len(all))), slices.Concat(all...), old[2+12*count:][:4], secret)
}

// scrubbed checks that a copy has the notice and not the secret, and that scrubbing it again changes nothing.
func scrubbed(t *testing.T, name string, file []byte, role Role, wantNotice bool) []byte {
	t.Helper()
	var once, twice bytes.Buffer
	if err := Image(&once, bytes.NewReader(file), int64(len(file)), role); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	must(0, Image(&twice, bytes.NewReader(once.Bytes()), int64(once.Len()), role))
	if text := once.String(); strings.Contains(text, secret) || strings.Contains(text, notice) != wantNotice || text != twice.String() {
		t.Errorf("%s becomes %.600q", name, text)
	}
	return once.Bytes()
}

func TestAnAttributionLicenceKeepsItsAuthor(t *testing.T) {
	packet := `<x><cc:license rdf:resource="https://creativecommons.org/licenses/by/4.0/"/><dc:creator><li>` + notice + `</li></dc:creator><a>` + secret + `</a></x>`
	scrubbed(t, "XMP", jpegWith(markerAPP1, "xmp\x00", packet), Texture, true)
	scrubbed(t, "TIFF", tiffWith(plainTIFF, map[int]string{tagCopyright: "CC BY 4.0", tagArtist: notice}), Texture, true)
	scrubbed(t, "another licence", tiffWith(plainTIFF, map[int]string{tagCopyright: notice, tagArtist: secret}), Texture, true)
}

func TestImageMagicksProfilesKeepTheirNotices(t *testing.T) {
	for name, profile := range map[string][]byte{"xmp": join(xmp), "exif": join(exifPrefix, exif), "iptc": join("\x1c\x02\x74\x00\x0d", notice, secret)} {
		text := fmt.Sprintf("Raw profile type %s\x00\n%[1]s\n%8d\n%x\n%x\n", name, len(profile), profile[:9], profile[9:])
		scrubbed(t, name, pngWith("tEXt", text), Texture, true)
	}
}

func images() map[string][]byte {
	var deflated bytes.Buffer
	w := zlib.NewWriter(&deflated)
	must(w.Write([]byte(notice)))
	must(0, w.Close())
	return map[string][]byte{
		"PNG, text":        pngWith("tEXt", "Copyright\x00\xa9 "+notice),
		"PNG, compressed":  pngWith("zTXt", "Copyright\x00\x00", deflated.Bytes()),
		"PNG, description": pngWith("iTXt", "Description\x00\x00\x00en\x00\x00"+secret+"\n(c) "+notice),
		"PNG, XMP":         pngWith("iTXt", "XML:com.adobe.xmp\x00\x00\x00\x00\x00"+xmp),
		"PNG, Exif":        pngWith("eXIf", exif),
		"JPEG, Exif":       jpegWith(markerAPP1, exifPrefix, exif),
		"JPEG, XMP":        jpegWith(markerAPP1, "http://ns.adobe.com/xap/1.0/\x00"+xmp),
		"JPEG, IPTC":       jpegWith(markerAPP13, "Photoshop 3.0\x00\x1c\x02\x78\x00\x06"+secret+"\x1c\x02\x74\x00\x0d"+notice),
		"JPEG, comment":    jpegWith(markerCOM, "Copyright "+notice+", from /home/"+secret+"/a.psd"),
		"WebP, Exif":       webpWith("EXIF", exif),
		"WebP, XMP":        webpWith("XMP ", join(xmp)),
		"TIFF":             tiffWith(plainTIFF, map[int]string{tagDescription: secret, 315: secret, tagCopyright: notice}),
		"TIFF, XMP":        tiffWith(plainTIFF, map[int]string{tagXMP: xmp}),
		"BMP":              join(plainBMP, secret),
	}
}

func TestImagesKeepTheirPixelsAndNoticesAlone(t *testing.T) {
	decode := func(file []byte) image.Image {
		img, _, err := imagefile.Decode(bytes.NewReader(file))
		return must(img, err)
	}
	for name, file := range images() {
		if !reflect.DeepEqual(decode(scrubbed(t, name, file, Texture, name != "BMP")), decode(file)) {
			t.Errorf("%s: the picture has changed", name)
		}
	}
}

func TestSkies(t *testing.T) {
	header := "#?RADIANCE\npfilt /home/" + secret + "\n# Copyright " + notice + "\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
	files := map[string][]byte{
		"flat":     join(header, strings.Repeat("\x80\x90\xa0\x81", 16), secret),
		"old runs": join(header, strings.Repeat("\x80\x90\xa0\x81\x01\x01\x01\x07", 2), secret),
		"runs":     join(header, strings.Repeat("\x02\x02\x00\x08\x88\x80\x02ab\x86c\x88\xa0\x88\x81", 2), secret),
	}
	for _, path := range must(filepath.Glob("../../codec/exr/testdata/*.exr")) {
		file := must(os.ReadFile(path))
		if _, err := sky.Read(bytes.NewReader(file), int64(len(file))); err == nil {
			files[path] = exrWith(file)
		}
	}
	if len(files) < 6 {
		t.Fatal("the OpenEXR files are missing")
	}
	read := func(file []byte) *sky.Image { return must(sky.Read(bytes.NewReader(file), int64(len(file)))) }
	for name, file := range files {
		if !reflect.DeepEqual(read(scrubbed(t, name, file, Texture, true)), read(file)) {
			t.Errorf("%s: the picture has changed", name)
		}
	}
}

// exrWith adds attributes to a header, and moves the offsets of the chunks to suit.
func exrWith(file []byte) []byte {
	added := join("File\x00string\x00", len(secret), secret, "owner\x00string\x00", len(notice), notice)
	table := 8
	for file[table] != 0 {
		fields := bytes.SplitN(file[table:], []byte{0}, 3)
		table = len(file) - len(fields[2]) + 4 + int(le.Uint32(fields[2]))
	}
	out := join(file[:8], added, file[8:], secret)
	for at, end := table+1, len(file); at < end; at += 8 {
		end = min(end, int(le.Uint64(file[at:])))
		le.PutUint64(out[at+len(added):], le.Uint64(file[at:])+uint64(len(added)))
	}
	return out
}

// Every GeoTIFF of the reader's own tests must open as it did.
func TestGeoTIFFsKeepTheirHeightsAndPlace(t *testing.T) {
	files := map[string][]byte{"with overviews": cogtest.File(2048, 512, 10, func(column, row float64) float32 { return float32(column - row) })}
	stored := os.DirFS("../../../terrain/elevation/testdata")
	must(0, fs.WalkDir(stored, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".tif") {
			files[name] = must(fs.ReadFile(stored, name))
		}
		return err
	}))
	open := func(file []byte) []any {
		data, err := elevation.OpenFS(t.Context(), fstest.MapFS{"a.tif": {Data: file}}, "a.tif", elevation.Options{})
		if err != nil {
			return nil
		}
		ground := data.Terrain
		return []any{data.Format, data.Notes, must(data.Statistics(t.Context())), ground.Georeference, ground.CellSize, ground.HeightScale, ground.HeightOffset}
	}
	opened := 0
	for name, file := range files {
		classic := bytes.HasPrefix(file, []byte("II*"))
		if open(file) == nil {
			continue
		} else if classic {
			file = tiffWith(file, map[int]string{269: secret, tagCopyright: notice})
		}
		if got, want := open(scrubbed(t, name, file, Heights, classic)), open(file); !reflect.DeepEqual(got, want) {
			t.Errorf("%s opens as %v, want %v", name, got, want)
		}
		opened++
	}
	if opened < 2 {
		t.Errorf("only %d files were tried", opened)
	}
}

func TestATIFFKeepsOnlyTheImagesThatAreRead(t *testing.T) {
	file := cogtest.File(2048, 512, 10, func(column, _ float64) float32 { return float32(column) })
	count := func(file []byte) int {
		return len(must(must(openTIFF(bytes.NewReader(file), int64(len(file)))).drawnImages(Heights)))
	}
	for role, want := range map[Role]int{Texture: 1, Drape: 1, Heights: count(file)} {
		if got := count(scrubbed(t, "COG", file, role, false)); got != want || count(file) < 2 {
			t.Errorf("role %d keeps %d of %d images", role, got, count(file))
		}
	}
}

func TestGDALsMetadata(t *testing.T) {
	text, notices := scrubGDALMetadata(join(`<GDALMetadata><Item name="SOURCE">`+secret+`</Item><Item name="LICENSE">`+notice+
		`</Item><Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>`), nil)
	if text != `<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>` || !slices.Equal(notices, []string{notice}) {
		t.Errorf("got %s and %q", text, notices)
	}
	aux := string(SideFile("a.png.aux.xml", join(`<PAMDataset><!-- `+secret+` --><SRS>EPSG:4326</SRS><GeoTransform>1,2</GeoTransform><Metadata><MDI key="a">`+
		secret+`</MDI><MDI key="TIFFTAG_COPYRIGHT">`+notice+`</MDI></Metadata></PAMDataset>`)))
	if strings.Contains(aux, secret) || !strings.Contains(aux, notice) || !strings.Contains(aux, "<SRS>EPSG:4326</SRS>") || !strings.Contains(aux, "1,2") {
		t.Errorf("got %s", aux)
	}
	for _, name := range []string{"a.prj", "a.tfw", "a.tif.aux.xml"} {
		if !IsSideFile(name) || SideFile(name, join(secret)) != nil {
			t.Errorf("%s is copied, though it places nothing", name)
		}
	}
}

// FuzzImage requires that damaged metadata, which no decoder looks at, causes no panic.
func FuzzImage(f *testing.F) {
	for _, file := range images() {
		f.Add(file)
	}
	f.Add(join("#?RADIANCE\n\n-Y 1 +X 8\n\x02\x02\x00\x08\x88\x80\x02ab\x86c\x88\xa0\x88\x81"))
	f.Add(join("v/1\x01", 2, "compression\x00c\x00", 1, "\x00dataWindow\x00b\x00", 16, 0, 0, 0, 0, "\x00", 69, 0, 0, 2, "ab"))
	f.Fuzz(func(_ *testing.T, file []byte) {
		for _, role := range []Role{Texture, Heights} {
			_ = Image(new(bytes.Buffer), bytes.NewReader(file), int64(len(file)), role)
		}
	})
}
