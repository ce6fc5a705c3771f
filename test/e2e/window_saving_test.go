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

// windowSession is a viewer on a scene file, in a folder of its own.
type windowSession struct {
	xDisplay
	dir     string
	demo    *exec.Cmd
	printed *strings.Builder
}

var wholeWindow = image.Rect(0, 0, 900, 480)

func boxScene(azimuth int) string {
	return fmt.Sprintf("version = 1\r\n\r\n[sun] # evening\r\nazimuth  = %d # west\r\n\r\n[[objects]]\r\nsource = \"shape:box\"\r\nmaterial.maps.albedo = \"paint.png\"\r\n", azimuth)
}

// startViewer starts a viewer with extra environment variables and flags. Its scene is scene.toml, which is boxScene(10).
func startViewer(t *testing.T, env []string, flags ...string) windowSession {
	size := fmt.Sprintf("%dx%d", wholeWindow.Dx(), wholeWindow.Dy())
	d := xDisplay{t, startDisplay(t, size, "-noreset")}
	s := windowSession{xDisplay: d, dir: t.TempDir(), printed: new(strings.Builder)}
	s.write("scene.toml", boxScene(10))
	s.writePicture(filepath.Join(s.dir, "paint.png"), image.NewGray(image.Rect(0, 0, 4, 4)))
	s.demo = command(t, append(env, d.display...), program(t, "./cmd/demo"), append(flags, "scene.toml", "--size="+size)...)
	s.demo.Dir, s.demo.Stdout, s.demo.Stderr = s.dir, s.printed, s.printed
	must(t, s.demo.Start())
	d.focus()
	s.waitForDimming("the first frame", false)
	return s
}

func (s windowSession) write(name, text string) {
	must(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
}

func (s windowSession) writePicture(path string, picture image.Image) {
	var file strings.Builder
	must(s.t, png.Encode(&file, picture))
	must(s.t, os.WriteFile(path, []byte(file.String()), 0o644))
}

func (s windowSession) read(name string) string { return contents(filepath.Join(s.dir, name)) }

func (s windowSession) window(verb ...string) string {
	text, _ := command(s.t, s.display, "xdotool", append([]string{"search", "--name", "^Scarp:"}, verb...)...).Output() // there is none between devices
	return strings.TrimSpace(string(text))
}

func (s windowSession) waitForTitle(name string) {
	s.t.Helper()
	eventually(s.t, "the title was "+name, func() bool { return s.window("getwindowname") == "Scarp: "+name })
}

// waitForDimming waits until a dialogue darkens the toolbar, or none does, and keeps a screenshot among the test's artifacts.
func (s windowSession) waitForDimming(what string, want bool) {
	s.t.Helper()
	eventually(s.t, "there was "+what, func() bool {
		picture := s.grab(wholeWindow)
		s.writePicture(filepath.Join(s.t.ArtifactDir(), what+".png"), picture)
		bar := picture.At(2, 2).(color.RGBA)
		return bar.B > 0 && (bar.B < 0x26) == want
	})
}

// openDialogue presses keys, and waits until the window shows another dialogue than it did.
func (s windowSession) openDialogue(what, keys string) {
	s.t.Helper()
	capture := screen(func() image.Image { return s.grab(wholeWindow) })
	before := capture()
	s.xdotool("key %s", keys)
	capture.until(s.t, what, before, func(d difference) bool { return d.mean > 0.03 })
	s.waitForDimming(what, true)
}

// waitForPixel waits for a pixel of some colour in a part of the window.
func (s windowSession) waitForPixel(what string, part image.Rectangle, wanted func(color.RGBA) bool) {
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
func (s windowSession) edit(onDisk int) {
	s.t.Helper()
	s.write("scene.toml", boxScene(onDisk))
	s.waitForPixel("the undo button lit up", image.Rect(180, 10, 202, 34), func(c color.RGBA) bool { return c.R > 0x80 })
	s.xdotool("key ctrl+z")
	s.waitForTitle("scene*")
}

func TestWindowLosesNoWork(t *testing.T) {
	t.Parallel()
	spy := t.TempDir()
	submits, lose := spyOnVulkan(t, spy)
	closer := filepath.Join(spy, "close")
	run(t, nil, "cc", "-o", closer, "test/e2e/testdata/close_window.c", "-lX11")
	s := startViewer(t, []string{"LD_LIBRARY_PATH=" + spy}, "--view=normal")
	cancel := func() { s.xdotool("key Escape"); s.waitForDimming("no dialogue", false) }
	s.edit(20)

	must(t, os.WriteFile(lose, nil, 0o644))
	s.xdotool("key h")
	eventually(t, "the device was lost", func() bool { _, err := os.Stat(lose); return err != nil })
	before := contents(submits)
	eventually(t, "there was a new one", func() bool { return contents(submits) != before })
	s.focus()
	s.waitForTitle("scene*")
	s.xdotool("key ctrl+y")
	s.waitForTitle("scene")
	s.xdotool("key ctrl+z")
	s.waitForTitle("scene*")
	s.waitForDimming("unsaved work", false)

	s.openDialogue("a question before quitting", "ctrl+q")
	cancel()
	s.openDialogue("the chooser", "ctrl+o")
	s.openDialogue("a question before opening", "s c e n e period t o m l Return")
	s.xdotool("mousemove 520 280 click 1") // Discard
	s.waitForTitle("scene")
	s.xdotool("key ctrl+z")
	s.waitForTitle("scene*")
	s.xdotool("mousemove 60 22 click 1 mousemove 70 88 click 1")
	s.waitForDimming("a question before the gallery", true)
	cancel()

	paint := s.read("paint.png")
	s.write("old.png", "precious")
	s.openDialogue("the name of a screenshot", "ctrl+p")
	s.xdotool("key p a i n t Return")
	s.waitForPixel("an input was refused in red", wholeWindow, func(c color.RGBA) bool { return c.R > 0xc0 && c.G < 0x80 })
	s.waitForDimming("a refusal", true)
	s.openDialogue("a question before replacing", "ctrl+a o l d Return")
	s.openDialogue("the chooser again", "Return") // Cancel is the default
	if s.read("old.png") != "precious" || s.read("paint.png") != paint {
		t.Fatal("a file was replaced unasked")
	}
	s.openDialogue("the question again", "Return")
	s.xdotool("key Left Return")
	eventually(t, "the screenshot was saved", func() bool { return strings.HasPrefix(s.read("old.png"), "\x89PNG") })

	s.write("scene.toml", "version = 1\n[sun\n")
	s.openDialogue("a question about a broken file", "ctrl+s")
	cancel()
	s.write("scene.toml", boxScene(30)+"# theirs\r\n")
	s.waitForDimming("a question about a key that both changed", true)
	cancel()

	run(t, s.display, closer, s.window())
	s.waitForDimming("a question before closing", true)
	s.openDialogue("the same key at the save", "Return")
	s.xdotool("key Left Left Return") // keep mine
	if err := s.demo.Wait(); err != nil || s.printed.Len() > 0 {
		t.Errorf("quitting gave %v, with %q printed", err, s.printed)
	}
	if got, want := s.read("scene.toml"), boxScene(10)+"# theirs\r\n"; got != want {
		t.Errorf("the scene file is %q, want %q", got, want)
	}
}

func TestASignalDuringASaveLeavesNoTemporaryFile(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		s := startViewer(t, nil, "--set=render.samples=256")
		count := func() int { entries, _ := os.ReadDir(s.dir); return len(entries) }
		s.openDialogue("the chooser", "ctrl+p")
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
