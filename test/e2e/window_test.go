//go:build linux

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The sizes of the controls beside the picture. A narrow window has no inspector.
const toolbarHeight, inspectorWidth = 44, 320

// xDisplay is a display with one viewer on it.
type xDisplay struct {
	t       *testing.T
	display []string
}

func (d xDisplay) xdotool(format string, args ...any) {
	d.t.Helper()
	run(d.t, d.display, "xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
}

// focus waits for the window, and gives it the keyboard.
func (d xDisplay) focus() {
	d.t.Helper()
	d.xdotool("search --sync --onlyvisible --name ^Scarp: windowmove 0 0 windowfocus")
}

func (d xDisplay) grab(part image.Rectangle) image.Image {
	d.t.Helper()
	out := image.NewRGBA(part.Sub(part.Min))
	draw.Draw(out, out.Rect, decode(d.t, run(d.t, d.display, "import", "-silent", "-window", "root", "png24:-")), part.Min, draw.Src)
	return out
}

// user returns a user of the window's picture, which has some size. Its submissions are in a file of [spyOnVulkan].
func (d xDisplay) user(width, height int, submits string) user {
	return user{
		submissions: func() int { return len(contents(submits)) },
		screen:      func() image.Image { return d.grab(image.Rect(0, toolbarHeight, width, toolbarHeight+height)) },
		press:       func(key string) { d.xdotool("key %s", key) },
		wheel:       func(notches int) { d.xdotool("click --repeat %d --delay 1 4", notches) },
		drag: func(x0, y0, x1, y1 int) {
			d.xdotool("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", x0, toolbarHeight+y0, x1, toolbarHeight+y1)
		},
	}
}

// sliders returns the y coordinates of an inspector's sliders, which it recognises by their filled tracks.
func (d xDisplay) sliders(panel image.Rectangle) (rows []int) {
	picture, ochre := d.grab(panel), color.RGBA{0xf0, 0xa5, 0x52, 255}
	for y := 0; y < panel.Dy(); y++ {
		filled := true
		for x := 20; x < 50; x++ {
			filled = filled && picture.At(x, y) == ochre
		}
		if filled {
			rows, y = append(rows, panel.Min.Y+y), y+8
		}
	}
	return rows
}

func eventually(t *testing.T, what string, isTrue func() bool) {
	t.Helper()
	for deadline := time.Now().Add(waitLimit); !isTrue(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// spyOnVulkan builds testdata/vulkan_spy.c in a folder, and returns the names of its two files.
func spyOnVulkan(t *testing.T, dir string) (submits, lose string) {
	t.Helper()
	submits, lose = filepath.Join(dir, "submits"), filepath.Join(dir, "lose")
	loader := strings.TrimSpace(string(run(t, nil, "cc", "-print-file-name=libvulkan.so.1")))
	run(t, nil, "cc", "-shared", "-fPIC", "-o", filepath.Join(dir, "libvulkan.so.1"), "test/e2e/testdata/vulkan_spy.c",
		fmt.Sprintf("-DREAL=%q", loader), fmt.Sprintf("-DSUBMITS=%q", submits), fmt.Sprintf("-DLOSE=%q", lose))
	return submits, lose
}

func contents(path string) string {
	data, _ := os.ReadFile(path) // one that is missing is empty
	return string(data)
}

func TestWindow(t *testing.T) {
	t.Parallel()
	dir, spy := t.TempDir(), t.TempDir()
	submits, lose := spyOnVulkan(t, spy)
	textures := filepath.Join(dir, "set.zip")
	must(t, os.WriteFile(textures, []byte(contents(input(t, moss))), 0o644))
	want := rendered(t, width, height, hillsScene(t, converged)...)

	d := xDisplay{t, startDisplay(t, "640x400", "-noreset")}
	demo := command(t, d.display, program(t, "./cmd/demo"),
		hillsScene(t, "--governor=false", "--set=material.source="+textures, fmt.Sprintf("--size=%dx%d", width, toolbarHeight+height))...)
	demo.Env = append(demo.Env, "LD_LIBRARY_PATH="+spy,
		"GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165") // a use after free crashes
	var printed strings.Builder
	demo.Dir, demo.Stdout, demo.Stderr = dir, &printed, &printed
	must(t, demo.Start())
	d.focus()

	u := d.user(width, height, submits)
	first := u.restsAt(t, "first frame", want)
	for name, move := range map[string]func(){"drag": func() { u.drag(200, 50, 240, 70) }, "zoom": func() { u.wheel(4) }} {
		d.xdotool("mousemove 200 150")
		move()
		u.differsFrom(t, name, first)
		u.press("r")
		u.until(t, "reset after "+name, first, same) // and so at rest, and drawn in full
	}

	const narrow, tall = 171, 300
	d.xdotool("search --name ^Scarp: windowsize %d %d", narrow+inspectorWidth, toolbarHeight+tall)
	u = d.user(narrow, tall, submits)
	resized := u.restsAt(t, "resized", rendered(t, narrow, tall, hillsScene(t, converged)...))

	rows := d.sliders(image.Rect(narrow, toolbarHeight, narrow+inspectorWidth, toolbarHeight+tall))
	if len(rows) < 4 {
		t.Fatalf("the inspector has sliders only at %v", rows)
	}
	exaggeration := rows[3] - toolbarHeight // after the cell's two sizes and the height scale
	u.drag(narrow+120, exaggeration, narrow+200, exaggeration)
	u.differsFrom(t, "slid", resized)
	u.press("ctrl+z")
	u.until(t, "undone", resized, same)
	must(t, os.WriteFile(textures, []byte(contents(input(t, brick))), 0o644))
	u.press("ctrl+y")
	u.drag(50, 50, 70, 55)
	d.xdotool("key ctrl+s type mine")
	u.press("Return")
	saved := filepath.Join(dir, "mine.toml")
	eventually(t, "the slider's value was saved", func() bool { return strings.Contains(contents(saved), "exaggeration") })
	want = rendered(t, narrow, tall, saved, converged)
	u.shows(t, "the saved scene, with its new textures", want)

	eventually(t, "the GPU was left alone under a moving pointer", func() bool {
		before := contents(submits)
		d.xdotool("mousemove 20 100 sleep 0.5 mousemove 90 200 sleep 0.5")
		return before != "" && contents(submits) == before
	})

	must(t, os.WriteFile(lose, nil, 0o644))
	u.press("h") // any frame will do, and the help is not restored
	eventually(t, "the device was lost", func() bool { _, err := os.Stat(lose); return err != nil })
	before := contents(submits)
	eventually(t, "there was a new one", func() bool { return contents(submits) != before })
	d.focus()
	u.shows(t, "restored", want)

	u.press("ctrl+q")
	if err := demo.Wait(); err != nil || printed.Len() > 0 {
		t.Errorf("quitting gave %v, with %q printed", err, &printed)
	}
}

func TestAGovernedWindowComesToRest(t *testing.T) {
	t.Parallel()
	spy := t.TempDir()
	submits, _ := spyOnVulkan(t, spy)
	d := xDisplay{t, startDisplay(t, "640x400", "-noreset")}
	demo := command(t, append(d.display, "LD_LIBRARY_PATH="+spy), program(t, "./cmd/demo"), hillsScene(t, fmt.Sprintf("--size=%dx%d", width, toolbarHeight+height))...)
	must(t, demo.Start())
	d.focus()

	u, want := d.user(width, height, submits), rendered(t, width, height, hillsScene(t)...)
	first := u.restsAt(t, "first frame", want)
	d.xdotool("mousemove 200 100 mousedown 1 %s mouseup 1", strings.Repeat("mousemove_relative 1 0 sleep 0.03 ", 60))
	u.differsFrom(t, "dragged", first)
	u.press("r")
	u.restsAt(t, "reset", want)
	before := u.submissions()
	time.Sleep(2 * time.Second)
	if after := u.submissions(); after != before {
		t.Errorf("the GPU's work goes from %d submissions to %d while the picture stays", before, after)
	}
	u.press("ctrl+q")
	must(t, demo.Wait())
}

func TestNoDisplayIsOneLine(t *testing.T) {
	demo := command(t, nil, "env", "-u", "DISPLAY", program(t, "./cmd/demo"))
	output, _ := demo.CombinedOutput() // the status is checked below
	if text := string(output); demo.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 || !strings.Contains(text, "DISPLAY") {
		t.Errorf("%v and %q, want status 1 and one line about DISPLAY", demo.ProcessState, text)
	}
}

func TestProgramsLinkOnlyWhatTheyNeed(t *testing.T) {
	if imports := string(run(t, nil, "go", "list", "-deps", "./cmd/scarp")); strings.Contains(imports, "glfw") {
		t.Error("cmd/scarp links a window system")
	}
	if imports := string(run(t, forWasm, "go", "list", "-deps", "./cmd/demo")); strings.Contains(imports, "cobra") {
		t.Error("the page downloads a command-line parser")
	}
}
