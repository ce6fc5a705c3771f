package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
)

const smallTerrain = "hills.png --set material.source=rock "

func TestRenderWritesImages(t *testing.T) {
	w := newWorkspace(t)
	for name, want := range map[string]string{"a.png": "png", "a.JPG": "jpeg"} {
		stdout, stderr, status := w.try("render " + smallTerrain + "--size 64x48 --stats stats.json -o " + name)
		if status != 0 || stdout != "" || !strings.Contains(stderr, "note: hills.png has no cell size") {
			t.Fatalf("status %d, standard output %q, standard error %q", status, stdout, stderr)
		}
		img, format, err := image.Decode(bytes.NewReader(w.read(name)))
		if err != nil || format != want || img.Bounds().Size() != image.Pt(64, 48) || img.At(32, 0) == img.At(32, 30) {
			t.Errorf("%s: format %s, %v", name, format, err)
		}
	}
	stats := decodeJSON[map[string]any](w.read("stats.json"))
	for _, key := range []string{"patches", "triangles_emitted", "triangles_drawn", "error_px_achieved", "gpu_bytes"} {
		if value, _ := stats[key].(float64); value <= 0 {
			t.Errorf("%s is %v", key, stats[key])
		}
	}
	if name, _ := stats["adapter"].(string); name == "" {
		t.Errorf("adapter is %v", stats["adapter"])
	}
}

// renderFloats returns a picture of 33x33, top row first.
func (w *workspace) renderFloats(line string) (rows [33][33][3]float32) {
	w.Helper()
	w.run("render " + line + " --size 33x33 -o a.pfm")
	data, ok := bytes.CutPrefix(w.read("a.pfm"), []byte("PF\n33 33\n-1.0\n"))
	if used, err := binary.Decode(data, binary.LittleEndian, &rows); !ok || err != nil || used != len(data) {
		w.Fatalf("a.pfm is not a PFM file of 33x33: %v", err)
	}
	slices.Reverse(rows[:])
	return rows
}

func TestRenderShowsEveryView(t *testing.T) {
	w, seen := newWorkspace(t), map[string]scarp.View{}
	for _, view := range scarp.Views() {
		// The box's front face is 4 m from the eye, with sky above it.
		rows := w.renderFloats("shape:box --set material.color=0.2,0.4,0.6 --eye 0,0.75,5 --target 0,0.75,0 --fov 20 --view " + string(view))
		if other, ok := seen[fmt.Sprint(rows)]; ok {
			t.Errorf("%s looks like %s", view, other)
		}
		seen[fmt.Sprint(rows)] = view
		want, known := map[scarp.View][3]float64{
			scarp.Albedo: {0.2, 0.4, 0.6}, scarp.Normal: {0, 0, 1}, scarp.Depth: {4, 4, 4},
			scarp.Position: {0, 0.75, 1}, scarp.PositionRelative: {0, 0, -4},
		}[view]
		for k, got := range rows[16][16] {
			if math.IsNaN(float64(got)) || (known && math.Abs(float64(got)-want[k]) > 0.01) {
				t.Errorf("%s: the middle pixel is %v", view, rows[16][16])
			}
		}
		if known && !math.IsNaN(float64(rows[0][16][0])) {
			t.Errorf("%s: the sky above the box is %v", view, rows[0][16])
		}
	}
}

func TestRenderDisplacesByAFunction(t *testing.T) {
	w := newWorkspace(t)
	w.write("f.wgsl", []byte("fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 { return 0.9; }\n"))
	rows := w.renderFloats("shape:plane --set material.function=f.wgsl --set material.relief=1 --eye 0,3,0.5 --target 0,0,0 --view position")
	if y := rows[16][16][1]; !(math.Abs(float64(y)-0.4) < 0.01) {
		t.Errorf("the plane lies at %g, want 0.4", y)
	}
}
