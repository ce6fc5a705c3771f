package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const redCorner = `version = 1
# A red wall on a white floor.
camera = { eye = [0, 0.5, -0.7], target = [0, 0, -0.8], fov = 10 }
sky.model = "uniform"
sun = { intensity = 0, shadows = false }
tessellation.budget = 20000

[[objects]]
source = "shape:plane"

[[objects]]
source = "shape:box"
position = [0, 1, -2]
material = { color = [1, 0.02, 0.02], mapping = "triplanar" }
`

func TestBakeWritesASceneThatUsesItsLightmap(t *testing.T) {
	w := newWorkspace(t)
	w.write("scenes/corner.toml", []byte(redCorner))
	const bake = "bake --resolution 32 "
	stdout, stderr, status := w.try(bake + "scenes/corner.toml -o out/baked --set sky.intensity=0.5")
	if status != 0 || stdout != "" || !strings.Contains(stderr, "100%") || !strings.Contains(stderr, "texels of") {
		t.Fatalf("status %d, output %q, and on standard error %q", status, stdout, stderr)
	}
	if err := os.Rename(filepath.Join(w.dir, "out/baked"), filepath.Join(w.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	render := func(more ...string) (red, green float32, stderr string) {
		t.Helper()
		_, stderr, status := w.try("render moved/scene.toml --size 1x1 -o floor.pfm", more...)
		if status != 0 {
			t.Fatalf("status %d: %s", status, stderr)
		}
		file := w.read("floor.pfm")
		at := func(back int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(file[len(file)-back:])) }
		return at(12), at(8), stderr
	}
	if red, green, stderr := render("--fov", "12"); red < 1.3*green || red > 0.52 || red < 0.4 || strings.Contains(stderr, "stale") {
		t.Errorf("the floor has red %g and green %g, with %q", red, green, stderr)
	}
	if _, _, stderr := render("--set", "sun.azimuth=10"); !strings.Contains(stderr, "lightmap.bin is stale: the scene's light changed") {
		t.Errorf("another sun gives %q", stderr)
	}

	file := w.read("moved/lightmap.bin")
	newer := bytes.Replace(file, []byte("\n\x01\x00"), []byte("\n\x09\x00"), 1)
	for want, data := range map[string][]byte{"format version 9": newer, "damaged": file[:len(file)/2]} {
		w.write("moved/lightmap.bin", data)
		if _, stderr, status := w.try("render moved/scene.toml -o x.png"); status != 1 || !strings.Contains(stderr, "moved/lightmap.bin") || !strings.Contains(stderr, want) {
			t.Errorf("status %d and %q, where the file should be named with %q", status, stderr, want)
		}
	}
	if _, stderr, status := w.try(bake + "moved/scene.toml -o moved --quiet --set sun.azimuth=10"); status != 0 || strings.Contains(stderr, "%") {
		t.Fatalf("baking again in place: status %d: %s", status, stderr)
	}
	if _, _, stderr := render("--set", "sun.azimuth=10"); strings.Contains(stderr, "stale") {
		t.Errorf("a new bake gives %q", stderr)
	}
}

func TestBakeRefusesInOneLineAndLeavesNothing(t *testing.T) {
	w := newWorkspace(t)
	w.write("scene.toml", []byte(redCorner))
	for line, want := range map[string]struct {
		status int
		text   string
	}{
		"scene.toml":                             {2, "-o"},
		"scene.toml -o out --samples 0":          {2, "--samples"},
		"scene.toml -o out --texel-size -1":      {2, "--texel-size"},
		"scene.toml -o .":                        {2, "would be replaced"},
		"absent.glb -o out":                      {1, "absent.glb"},
		"scene.toml -o hills.png":                {1, "hills.png"},
		"scene.toml -o out --texel-size 0.00001": {1, "is the most"},
	} {
		stdout, stderr, status := w.try("bake " + line)
		if status != want.status || stdout != "" || !strings.HasPrefix(stderr, "scarp: ") || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want.text) {
			t.Errorf("%s: status %d and %q, want %v", line, status, stderr, want)
		}
	}
	if _, err := os.Stat(filepath.Join(w.dir, "out")); err == nil || string(w.read("scene.toml")) != redCorner {
		t.Error("a failure left a folder, or changed the input")
	}
}

func TestAnInterruptedBakeLeavesNothing(t *testing.T) {
	w := newWorkspace(t)
	w.write("scene.toml", []byte(redCorner))
	command := exec.CommandContext(t.Context(), binaryPath, "bake", "scene.toml", "-o", "out", "--samples", "8192")
	command.Dir = w.dir
	stderr := bufio.NewReader(must(command.StderrPipe()))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	must(stderr.ReadString('%')) // it is under way
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest := string(must(io.ReadAll(stderr)))
	if err := command.Wait(); err == nil || !strings.Contains(rest, "scarp: interrupt") || strings.Contains(rest, "100%") {
		t.Errorf("it ended with %v and %q", err, rest)
	}
	if _, err := os.Stat(filepath.Join(w.dir, "out")); err == nil {
		t.Error("it left a folder")
	}
}
