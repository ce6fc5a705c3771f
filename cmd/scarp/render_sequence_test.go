package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRenderWritesNumberedFrames(t *testing.T) {
	w := newWorkspace(t)
	w.write("tour.toml", []byte(`version = 1
[terrain]
source = "hills.png"
cell_size = 1
height_scale = 0.02
[material]
source = "rock"
[cameras.south]
eye = [0, 30, 40]
target = [0, 0, 0]
[cameras.north]
eye = [0, 30, -40]
target = [0, 0, 0]
`))
	const render = "render tour.toml --view position --size 16x12 "
	stdout, stderr, status := w.try(render + "--flight south,north --frames 3 -o flight/%02d.pfm")
	if status != 0 || stdout != "" || !strings.Contains(stderr, "3/3") || len(must(os.ReadDir(filepath.Join(w.dir, "flight")))) != 3 {
		t.Fatalf("status %d, standard output %q, standard error %q", status, stdout, stderr)
	}
	if _, stderr, status := w.try(render + "--camera north --turntable --frames 2 -q -o turn.pfm"); status != 0 || strings.Contains(stderr, "2/2") {
		t.Fatalf("status %d, standard error %q", status, stderr)
	}
	north, between, south := w.read("flight/03.pfm"), w.read("flight/02.pfm"), w.read("flight/01.pfm")
	if !bytes.Equal(north, w.read("turn_0001.pfm")) || bytes.Equal(north, w.read("turn_0002.pfm")) {
		t.Error("the turntable does not start at the flight's last camera and leave it")
	}
	if bytes.Equal(between, north) || bytes.Equal(between, south) {
		t.Error("the flight's middle frame is one of its ends")
	}

	for flags, cause := range map[string]string{
		"--flight south,west":                     `no saved camera "west"`,
		"--flight south":                          "two cameras or more",
		"--flight all --turntable":                "choose one",
		"--flight all --eye 1,2,3":                "saved cameras",
		"--frames 3":                              "needs --turntable",
		"--turntable --frames 0":                  "--frames 0",
		"--turntable --eye 0,50,0 --target 0,0,0": "straight up or down",
	} {
		w.fails(render+"-o out.png "+flags, cause, 2)
	}
}

func TestTheWindAdvancesWithTheFrames(t *testing.T) {
	w := newWorkspace(t)
	const render = "render shape:box --set material.sway=0.5 --view position --size 16x12 --turntable --frames 2 -q "
	w.run(render + "--fps 0.5 --set time=1 -o slow.pfm")
	w.run(render + "--fps 1 --set time=2 -o fast.pfm")
	if bytes.Equal(w.read("slow_0001.pfm"), w.read("fast_0001.pfm")) || !bytes.Equal(w.read("slow_0002.pfm"), w.read("fast_0002.pfm")) {
		t.Error("the first frames, at 1 s and 2 s, must differ, and the second, both at 3 s, must agree")
	}
	w.fails(render+"--fps 0 -o out.png", "--fps 0", 2)
}
