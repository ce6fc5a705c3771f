package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestQuadLayout(t *testing.T) {
	layouttest.Check[quad](t, layouttest.Of(t, "tool/viewer/controls", "Quad"))
}

func TestAnyWindowLeavesRoomForThePicture(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {40, 900}, {900, 40}, {481, 133}, {8192, 8192}} {
		for _, scale := range []float64{1, 1.25, 3} {
			for _, keys := range []app.Input{{}, {Shortcuts: "o"}, {Text: "a dialogue"}} {
				c := newControls(viewer.New(), func() {})
				if keys.Text != "" {
					c.dialog = &dialog{text: keys.Text, table: make([][3]string, 30), choices: make([]choice, 3)}
				}
				c.v.HelpShown = true
				c.v.Notices.Fail(os.ErrNotExist)
				in := keys
				in.Width, in.Height, in.Scale = size[0], size[1], scale
				c.Update(&in)
				if in.Width < 1 || in.Height < 1 || in.Width > size[0] || in.Height > size[1] {
					t.Errorf("%v at %g has a picture of %dx%d", size, scale, in.Width, in.Height)
				}
			}
		}
	}
}

func TestADragBelongsToWhereItBegan(t *testing.T) {
	for name, c := range map[string]struct {
		from, to app.Mouse
		steers   bool
	}{
		"picture":   {app.Mouse{X: 100, Y: 300}, app.Mouse{X: 900, Y: 300}, true},
		"inspector": {app.Mouse{X: 900, Y: 300}, app.Mouse{X: 100, Y: 300}, false},
	} {
		down, held := c.from, c.to
		down.Left, held.Left = true, true
		in := app.Input{Width: 1000, Height: 600, Drag: [2]float64{1, 0}, Trail: []app.Mouse{c.from, down, held, c.to}}
		newControls(viewer.New(), func() {}).Update(&in)
		if in.Drag[0] != 0 != c.steers {
			t.Errorf("from the %s, the camera gets %v", name, in.Drag)
		}
	}
}

func TestWatcherSeesAFileReplacedAndAFolderFilled(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("set", 0o755))
	must(t, os.WriteFile("scene.toml", nil, 0o644))
	reports := make(chan []string, 8)
	w, err := newWatcher(func(paths []string) { reports <- paths })
	must(t, err)
	defer w.close()
	must(t, w.watch([]string{"scene.toml", "set"}))
	for _, name := range []string{"other.txt", "set/.swap", "new.toml", "set/albedo.png"} {
		must(t, os.WriteFile(name, []byte("x"), 0o644))
	}
	must(t, os.Rename("new.toml", "scene.toml"))
	var got []string
	for len(got) < 2 {
		select {
		case paths := <-reports:
			got = slices.Compact(slices.Sorted(slices.Values(append(got, paths...))))
		case <-time.After(time.Minute):
			t.Fatalf("only %q changed", got)
		}
	}
	if want := []string{"scene.toml", filepath.Join("set", "albedo.png")}; !slices.Equal(got, want) {
		t.Errorf("%q changed, want %q", got, want)
	}
}
