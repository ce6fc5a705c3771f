package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestVersion(t *testing.T) {
	if got := newWorkspace(t).run("--version"); !regexp.MustCompile(`^scarp \d+\.\d+\.\d+ \(.*go1.*\)\n$`).MatchString(got) {
		t.Errorf("--version prints %q", got)
	}
}

func TestHelpHasExamplesThatParse(t *testing.T) {
	w := newWorkspace(t)
	for _, newCommand := range commands {
		name := newCommand().Name()
		if help := w.run("help " + name); !strings.Contains(help, "Examples:\n  scarp "+name) {
			t.Errorf("the help of %s has no example:\n%s", name, help)
		}
		for line := range strings.Lines(newCommand().Example) {
			first, _, _ := strings.Cut(line, "&&")
			command, words := newCommand(), regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(first, -1)
			if err := command.ParseFlags(words[2:]); err != nil || command.ValidateArgs(command.Flags().Args()) != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	w := newWorkspace(t)
	w.write("tour.toml", []byte("version = 1\n[cameras.south]\nfov = 20\n[cameras.north]\nfov = 30\n"))
	const files, folders, words, keepTyping = ":8", ":16", ":4", ":6" // how cobra tells the shell
	for typed, want := range map[string]string{
		"ren":                                  "render " + words,
		"render --view pos":                    "position position-relative " + words,
		"render -o a":                          "png jpg jpeg pfm " + files,
		"export -o a":                          "glb obj ply stl " + files,
		"site -o a":                            folders,
		"render --fov 3":                       words,
		"render shape:s":                       "shape:sphere " + words,
		"render tour.toml --camera s":          "south " + words,
		"render tour.toml --flight south,n":    "south,north " + words,
		"render --set tess":                    "tessellation. " + keepTyping,
		"render --set tessellation.e":          "tessellation.edge_px= tessellation.error_px= " + keepTyping,
		"bake --set tessellation.mode=e":       "tessellation.mode=error tessellation.mode=edge " + words,
		"site --set sun.shadows=":              "sun.shadows=true sun.shadows=false " + words,
		"render --set lights.0.kind=s":         "lights.0.kind=spot " + words,
		"inspect --set material.source=r":      "material.source=rock/ " + keepTyping,
		"render --set terrain.source=rock/hei": "terrain.source=rock/height.png " + keepTyping,
		"patch --partition fractional-e":       "fractional-even " + words,
	} {
		if got := strings.Join(strings.Fields(w.run("__completeNoDesc "+typed)), " "); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
	if got := strings.Fields(w.run("__complete render h")); !slices.Contains(got, "tif") || !slices.Contains(got, files) {
		t.Errorf("an input is completed by %q", got)
	}
	if script := w.run("completion bash"); !strings.Contains(script, "__start_scarp") {
		t.Errorf("the script for bash is %.100q", script)
	}
}
