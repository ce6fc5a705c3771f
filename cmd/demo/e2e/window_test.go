//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
	"testing"
)

func TestWindow(t *testing.T) {
	want := rendered(t, width, height)
	display := []string{"DISPLAY=:" + startServer(t, "Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")}
	demo := command(t, display, program(t, "./cmd/demo"), "--size", fmt.Sprintf("%dx%d", width, height))
	demo.Env = append(demo.Env, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165") // a use after free crashes
	var stdout strings.Builder
	demo.Stdout = &stdout
	pipe, err := demo.StderrPipe()
	must(t, err)
	must(t, demo.Start())
	stderr := bufio.NewReader(pipe)
	for help := ""; !strings.HasSuffix(help, "quit\n"); { // it follows the first frame
		line, err := stderr.ReadString('\n')
		if help += line; err != nil || !strings.HasPrefix(help, "drag") {
			t.Fatalf("standard error has %q in place of the keys", help)
		}
	}

	xdotool := func(format string, args ...any) string {
		t.Helper()
		return strings.TrimSpace(string(run(t, display, "xdotool", strings.Fields(fmt.Sprintf(format, args...))...)))
	}
	id, err := strconv.Atoi(xdotool("search --name ^Scarp"))
	must(t, err)
	xdotool("windowfocus %d mousemove --window %[1]d 100 100", id)
	u := user{
		screen: func() image.Image {
			return decode(t, run(t, display, "import", "-silent", "-window", strconv.Itoa(id), "png24:-"))
		},
		press: func(key string) { xdotool("key %s", key) },
		wheel: func(notches int) { xdotool("click --repeat %d --delay 1 4", notches) },
		drag: func(x0, y0, x1, y1 int) {
			xdotool("mousemove --window %d %d %d mousedown 1 mousemove --window %[1]d %[4]d %[5]d mouseup 1", id, x0, y0, x1, y1)
		},
	}
	u.tour(t, u.shows(t, "first frame", want))
	xdotool("windowsize %d 251 200", id)
	u.shows(t, "resized", rendered(t, 251, 200))

	u.press("Escape")
	rest, err := io.ReadAll(stderr)
	must(t, err)
	if err := demo.Wait(); err != nil || len(rest) > 0 || stdout.Len() > 0 {
		t.Errorf("quitting gave %v, with %q and %q printed", err, rest, &stdout)
	}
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
