package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// binaryPath is the program that the tests run, built as a user would build it.
var binaryPath string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "scarp-test-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // it is temporary either way
	binaryPath = filepath.Join(dir, "scarp.exe")
	if out, err := exec.Command("go", "build", "-o", binaryPath, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workspace is a folder to run the program in. It starts with hills.png and the texture set rock.
type workspace struct {
	*testing.T
	dir string
	env []string
}

func newWorkspace(t *testing.T) *workspace {
	w := &workspace{T: t, dir: t.TempDir()}
	img := image.NewGray(image.Rect(0, 0, 33, 33))
	for i := range img.Pix {
		img.Pix[i] = uint8(128 + 100*math.Sin(float64(i%33)/5)*math.Cos(float64(i/33)/4))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"hills.png", "rock/color.png", "rock/height.png"} {
		w.write(name, file.Bytes())
	}
	return w
}

func (w *workspace) write(name string, data []byte) {
	path := filepath.Join(w.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) writeAll(files map[string]string) {
	for name, text := range files {
		w.write(name, []byte(text))
	}
}

func (w *workspace) read(name string) []byte { return must(os.ReadFile(filepath.Join(w.dir, name))) }

func (w *workspace) try(line string, more ...string) (stdout, stderr string, status int) {
	var out, errOut strings.Builder
	command := exec.CommandContext(w.Context(), binaryPath, append(strings.Fields(line), more...)...)
	command.Dir, command.Env, command.Stdout, command.Stderr = w.dir, append(os.Environ(), w.env...), &out, &errOut
	_ = command.Run() // the exit status is checked instead
	return out.String(), errOut.String(), command.ProcessState.ExitCode()
}

// run returns the standard output of a command that must succeed.
func (w *workspace) run(line string, more ...string) string {
	w.Helper()
	stdout, stderr, status := w.try(line, more...)
	if status != 0 {
		w.Fatalf("%s %s: status %d: %s", line, more, status, stderr)
	}
	return stdout
}

func decodeJSON[T any](data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	return must(value, err)
}

func TestLinksNoWindowSystem(t *testing.T) {
	const format = `{{.ImportPath}} {{.CgoLDFLAGS}} {{.CgoPkgConfig}}`
	linked := strings.ToLower(string(must(exec.Command("go", "list", "-deps", "-f", format, ".").Output())))
	if !strings.Contains(linked, "scarp/gpu ") {
		t.Fatalf("the list of packages lacks gpu:\n%s", linked)
	}
	for _, banned := range []string{"glfw", "scarp/app ", "x11", "xcb", "wayland"} {
		if strings.Contains(linked, banned) {
			t.Errorf("the program links %s", banned)
		}
	}
}
