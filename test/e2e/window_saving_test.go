//go:build linux

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// sitting is a viewer on a scene file, in a folder of its own.
type sitting struct {
	desk
	dir     string
	demo    *exec.Cmd
	printed *strings.Builder
}

var wholeWindow = image.Rect(0, 0, 900, 480)

func boxScene(azimuth int) string {
	return fmt.Sprintf("version = 1\r\n\r\n[sun] # evening\r\nazimuth  = %d # west\r\n\r\n[[objects]]\r\nsource = \"shape:box\"\r\nmaterial.maps.albedo = \"paint.png\"\r\n", azimuth)
}

// sitDown starts a viewer with more of an environment and more flags. Its scene is scene.toml, which is boxScene(10).
func sitDown(t *testing.T, env []string, flags ...string) sitting {
	size := fmt.Sprintf("%dx%d", wholeWindow.Dx(), wholeWindow.Dy())
	d := desk{t, []string{"DISPLAY=:" + startServer(t, "Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-nolisten", "tcp", "-noreset")}}
	s := sitting{desk: d, dir: t.TempDir(), printed: new(strings.Builder)}
	s.write("scene.toml", boxScene(10))
	s.writePicture(filepath.Join(s.dir, "paint.png"), image.NewGray(image.Rect(0, 0, 4, 4)))
	s.demo = command(t, append(env, d.display...), program(t, "./cmd/demo"), append(flags, "scene.toml", "--size="+size)...)
	s.demo.Dir, s.demo.Stdout, s.demo.Stderr = s.dir, s.printed, s.printed
	must(t, s.demo.Start())
	d.focus()
	s.shaded("the first frame", false)
	return s
}

func (s sitting) write(name, text string) {
	must(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
}

func (s sitting) writePicture(path string, picture image.Image) {
	var file strings.Builder
	must(s.t, png.Encode(&file, picture))
	must(s.t, os.WriteFile(path, []byte(file.String()), 0o644))
}

func (s sitting) read(name string) string { return contents(filepath.Join(s.dir, name)) }

func (s sitting) window(verb ...string) string {
	text, _ := command(s.t, s.display, "xdotool", append([]string{"search", "--name", "^Scarp:"}, verb...)...).Output() // there is none between devices
	return strings.TrimSpace(string(text))
}

func (s sitting) titled(name string) {
	s.t.Helper()
	eventually(s.t, "the title was "+name, func() bool { return s.window("getwindowname") == "Scarp: "+name })
}

// shaded waits until a dialogue darkens the toolbar, or none does, and keeps a screenshot among the test's artifacts.
func (s sitting) shaded(what string, want bool) {
	s.t.Helper()
	eventually(s.t, "there was "+what, func() bool {
		picture := s.grab(wholeWindow)
		s.writePicture(filepath.Join(s.t.ArtifactDir(), what+".png"), picture)
		bar := picture.At(2, 2).(color.RGBA)
		return bar.B > 0 && (bar.B < 0x26) == want
	})
}

// dialogue presses keys, and waits until the window shows another dialogue than it did.
func (s sitting) dialogue(what, keys string) {
	s.t.Helper()
	look := screen(func() image.Image { return s.grab(wholeWindow) })
	before := look()
	s.xdotool("key %s", keys)
	look.until(s.t, what, before, func(d difference) bool { return d.mean > 0.03 })
	s.shaded(what, true)
}

// spots waits for a pixel of some colour in a part of the window.
func (s sitting) spots(what string, part image.Rectangle, wanted func(color.RGBA) bool) {
	s.t.Helper()
	eventually(s.t, what, func() (found bool) {
		picture := s.grab(part)
		for i := range part.Dx() * part.Dy() {
			found = found || wanted(picture.At(i%part.Dx(), i/part.Dx()).(color.RGBA))
		}
		return found
	})
}

// edit leaves the viewer with an azimuth that the file does not have, by undoing the reload of another.
func (s sitting) edit(onDisk int) {
	s.t.Helper()
	s.write("scene.toml", boxScene(onDisk))
	s.spots("the undo button lit up", image.Rect(180, 10, 202, 34), func(c color.RGBA) bool { return c.R > 0x80 })
	s.xdotool("key ctrl+z")
	s.titled("scene*")
}

func TestWindowLosesNoWork(t *testing.T) {
	t.Parallel()
	spy := t.TempDir()
	submits, lose := spyOnVulkan(t, spy)
	closer := filepath.Join(spy, "close")
	run(t, nil, "cc", "-o", closer, "test/e2e/testdata/close_window.c", "-lX11")
	s := sitDown(t, []string{"LD_LIBRARY_PATH=" + spy}, "--view=normal")
	cancel := func() { s.xdotool("key Escape"); s.shaded("no dialogue", false) }
	s.edit(20)

	must(t, os.WriteFile(lose, nil, 0o644))
	s.xdotool("key h")
	eventually(t, "the device was lost", func() bool { _, err := os.Stat(lose); return err != nil })
	before := contents(submits)
	eventually(t, "there was a new one", func() bool { return contents(submits) != before })
	s.focus()
	s.titled("scene*")
	s.xdotool("key ctrl+y")
	s.titled("scene")
	s.xdotool("key ctrl+z")
	s.titled("scene*")
	s.shaded("unsaved work", false)

	s.dialogue("a question before quitting", "ctrl+q")
	cancel()
	s.dialogue("the chooser", "ctrl+o")
	s.dialogue("a question before opening", "s c e n e period t o m l Return")
	s.xdotool("mousemove 520 280 click 1") // Discard
	s.titled("scene")
	s.xdotool("key ctrl+z")
	s.titled("scene*")
	s.xdotool("mousemove 60 22 click 1 mousemove 70 88 click 1")
	s.shaded("a question before the gallery", true)
	cancel()

	paint := s.read("paint.png")
	s.write("old.png", "precious")
	s.dialogue("the name of a screenshot", "ctrl+p")
	s.xdotool("key p a i n t Return")
	s.spots("an input was refused in red", wholeWindow, func(c color.RGBA) bool { return c.R > 0xc0 && c.G < 0x80 })
	s.shaded("a refusal", true)
	s.dialogue("a question before replacing", "ctrl+a o l d Return")
	s.dialogue("the chooser again", "Return") // Cancel is the default
	if s.read("old.png") != "precious" || s.read("paint.png") != paint {
		t.Fatal("a file was replaced unasked")
	}
	s.dialogue("the question again", "Return")
	s.xdotool("key Left Return")
	eventually(t, "the screenshot was saved", func() bool { return strings.HasPrefix(s.read("old.png"), "\x89PNG") })

	s.write("scene.toml", "version = 1\n[sun\n")
	s.dialogue("a question about a broken file", "ctrl+s")
	cancel()
	s.write("scene.toml", boxScene(30)+"# theirs\r\n")
	s.shaded("a question about a key that both changed", true)
	cancel()

	run(t, s.display, closer, s.window())
	s.shaded("a question before closing", true)
	s.dialogue("the same key at the save", "Return")
	s.xdotool("key Left Left Return") // keep mine
	if err := s.demo.Wait(); err != nil || s.printed.Len() > 0 {
		t.Errorf("quitting gave %v, with %q printed", err, s.printed)
	}
	if got, want := s.read("scene.toml"), boxScene(10)+"# theirs\r\n"; got != want {
		t.Errorf("the scene file is %q, want %q", got, want)
	}
}

func TestASignalDuringASaveLeavesNoDebris(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		s := sitDown(t, nil, "--set=render.samples=256")
		count := func() int { entries, _ := os.ReadDir(s.dir); return len(entries) }
		s.dialogue("the chooser", "ctrl+p")
		s.xdotool("key Return")
		eventually(t, "the screenshot was begun", func() bool { return count() > 2 })
		must(t, s.demo.Process.Signal(signal))
		_ = s.demo.Wait() // it fails by the signal
		eventually(t, "the window had gone", func() bool { return s.window() == "" })
		if unfinished, _ := filepath.Glob(filepath.Join(s.dir, ".*")); unfinished != nil {
			t.Errorf("%v left %q", signal, unfinished)
		}
	}
}
