//go:build unix

package output

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func writeText(path, text string) error { return os.WriteFile(path, []byte(text), 0o644) }

func hasContent(path, text string) bool {
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
}

func fill(text string) func(io.Writer) error {
	return func(w io.Writer) error { _, err := io.WriteString(w, text); return err }
}

func TestAnInputIsNeverWritten(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.MkdirAll("data/deep", 0o755), writeText("data/dem.png", "survey"),
		os.Symlink("data/dem.png", "soft.png"), os.Link("data/dem.png", "hard.png"), os.Symlink("data/deep", "down"))
	spellings := []string{"data/dem.png", "./data//dem.png", dir + "/data/dem.png", "soft.png", "hard.png", "down/../dem.png"}
	for _, read := range spellings {
		var g Guard
		g.Reads(read, "the survey")
		for _, written := range spellings {
			file := Named(written, "the picture")
			file.Updates = true // which is only for scene files
			for _, err := range []error{g.Check(file), g.Write(file, fill("picture")), g.Together(func(b *Batch) error { return b.Remove(file) })} {
				if !errors.As(err, new(*ClashError)) || !strings.Contains(err.Error(), "both the picture and the survey") {
					t.Errorf("reading %s and writing %s: %v", read, written, err)
				}
			}
			if !hasContent(written, "survey") {
				t.Fatalf("%s has changed", written)
			}
		}
	}
}

func TestTwoOutputsAreNotOneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("out", 0o755), os.Symlink("out", "link"))
	var g Guard
	if err := g.Check(Named("out/a.png", "the picture"), Named("link/./a.png", "the figures")); err == nil || !strings.Contains(err.Error(), "both the figures and the picture") {
		t.Errorf("got %v", err)
	}
	must(t, g.Check(Named("/dev/null", "the picture"), Named("/dev/null", "the figures"), Named("", "nothing"), Named("", "nothing")))
}

func TestAnUnnamedFileIsReplacedOnlyIfOursAndUnchanged(t *testing.T) {
	t.Chdir(t.TempDir())
	var g Guard
	file := File{Path: "rock.mtl", Role: "the materials"}
	write := func(text string) error {
		return g.Together(func(b *Batch) error { return b.WriteSealed(file, []byte(text)) })
	}
	must(t, write("Kd 1 0 0\n"), write("Kd 0 1 0\n"))
	ours := string(Seal(file.Path, []byte("Kd 0 1 0\n")))
	if !hasContent(file.Path, ours) {
		t.Fatal("its own file is not replaced")
	}
	for _, theirs := range []string{"Kd 0 1 0\n", "", strings.Replace(ours, "0 1 0", "0 1 1", 1), ours + "Ns 5\n", "# mine\n" + ours} {
		must(t, writeText(file.Path, theirs))
		for _, err := range []error{write("new\n"), g.Together(func(b *Batch) error { return b.Remove(file) })} {
			if !errors.As(err, new(*ForeignError)) || !hasContent(file.Path, theirs) {
				t.Errorf("over %q: %v", theirs, err)
			}
		}
	}
	must(t, g.Write(Named(file.Path, "the output"), fill("named")), os.Remove(file.Path), os.Symlink("gone", file.Path))
	if err := write("new\n"); !errors.As(err, new(*ForeignError)) {
		t.Errorf("over a link to nothing: %v", err)
	}
}

func TestAFileSavedDuringTheWorkIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, writeText("old.pgw", string(Seal("old.pgw", []byte("1.0\n")))))
	err := new(Guard).Together(func(b *Batch) error {
		return errors.Join(b.Remove(File{Path: "old.pgw"}), b.WriteSealed(File{Path: "scene.toml"}, []byte("ours")), writeText("scene.toml", "theirs"))
	})
	if entries, _ := os.ReadDir("."); !errors.As(err, new(*ForeignError)) || !hasContent("scene.toml", "theirs") || len(entries) != 2 {
		t.Errorf("got %v, and the files %v", err, entries)
	}
}

func TestReadersIgnoreASealAndAnyEditBreaksIt(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 3, 2))
	var asPNG, asJPEG bytes.Buffer
	must(t, png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil))
	jfif := append([]byte("\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"), asJPEG.Bytes()[2:]...)
	decodes := func(data []byte) bool {
		got, _, err := image.Decode(bytes.NewReader(data))
		return err == nil && got.Bounds() == picture.Bounds()
	}
	for name, test := range map[string]struct {
		plain []byte
		reads func([]byte) bool
	}{
		"a.PNG":  {asPNG.Bytes(), decodes},
		"a.jpeg": {asJPEG.Bytes(), decodes},
		"a.jpg":  {jfif, func(data []byte) bool { return decodes(data) && bytes.HasPrefix(data, jfif[:20]) }},
		"a.toml": {[]byte("a = 1\n"), func(data []byte) bool { var v struct{ A int }; return toml.Unmarshal(data, &v) == nil && v.A == 1 }},
		"a.xml":  {[]byte("<P><A>1</A></P>\n"), func(data []byte) bool { var v struct{ A int }; return xml.Unmarshal(data, &v) == nil && v.A == 1 }},
		"a.pfm": {[]byte("PF\n1 1\n-1.0\ntwelve\nbytes"), func(data []byte) bool {
			lines := strings.SplitN(string(data), "\n", 4)
			scale, err := strconv.ParseFloat(lines[2], 64)
			return err == nil && scale == -1 && lines[3] == "twelve\nbytes"
		}},
	} {
		sealed := Seal(name, test.plain)
		if hasSeal(name, test.plain) || !hasSeal(name, sealed) || !test.reads(sealed) {
			t.Errorf("%s is sealed as %q", name, sealed)
		}
		for i := range sealed {
			edited := bytes.Clone(sealed)
			edited[i]++
			if hasSeal(name, edited) || hasSeal(name, sealed[:i]) {
				t.Fatalf("%s keeps its seal after an edit or a cut at byte %d", name, i)
			}
		}
	}
}

func TestASealedWorldFileReadsAsTheSameNumber(t *testing.T) {
	pixels := rapid.Float64Range(1e-9, 1e6)
	for seed := range 2000 {
		pixel := pixels.Example(seed)
		for _, decimals := range []int{-1, 1, 3} {
			text := strconv.FormatFloat(pixel, 'f', decimals, 64)
			want, _ := strconv.ParseFloat(text, 64)
			if want == 0 || !strings.Contains(text, ".") {
				continue
			}
			sealed := Seal("a.pgw", []byte(text+"\n0\n"))
			line, rest, _ := strings.Cut(string(sealed), "\n")
			if got, err := strconv.ParseFloat(line, 64); err != nil || got != want || rest != "0\n" || !hasSeal("a.pgw", sealed) {
				t.Fatalf("%s is sealed as %q", text, sealed)
			}
		}
	}
}
