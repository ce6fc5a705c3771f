package source_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/internal/source"
)

// readWith returns a reader that calls visit and then returns a box, whatever the file holds.
func readWith(visit func(*source.File)) meshtest.Reader {
	return func(fsys fs.FS, name string) (*mesh.Model, error) {
		return source.Load(fsys, name, func(f *source.File) (*mesh.Model, error) {
			visit(f)
			return mesh.NewModel(mesh.Box(1)), nil
		})
	}
}

func TestOversizedFileIsNotRead(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "a")
	if err := os.WriteFile(name, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(name, source.MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err := readWith(func(*source.File) {})(os.DirFS(dir), "a")
	if err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestPixelsAreLimitedInTotal(t *testing.T) {
	readWith(func(f *source.File) {
		for i := range 5 {
			if err := f.ReservePixels(16384, 16384); (err == nil) != (i < 4) {
				t.Errorf("image %d: got %v", i, err)
			}
		}
	}).Read(t, "a", "box")
}

func TestNotesAreBounded(t *testing.T) {
	m := readWith(func(f *source.File) {
		for i := range 1000 {
			f.Notef("note %d", i/2)
		}
	}).Read(t, "a", "box")
	if len(m.Notes) != 101 || m.Notes[1] != "note 1" {
		t.Errorf("notes are %q", m.Notes)
	}
	meshtest.WantNote(t, m, "left out")
}

func TestResolveStaysInTheFolder(t *testing.T) {
	readWith(func(f *source.File) {
		for reference, want := range map[string]string{
			`..\maps\a.png`: "m/maps/a.png", "./a.png": "m/lib/a.png",
			"../../a.png": "", "../../m2/a.png": "", "../../../a.png": "", "/m/a.png": "", `C:\a.png`: "", "file:a.png": "",
		} {
			if got, err := f.Resolve("m/lib/a.mtl", reference); got != want || (err == nil) != (want != "") {
				t.Errorf("%s gives %q and %v", reference, got, err)
			}
		}
	}).Read(t, "m/a.obj", "box")
}
