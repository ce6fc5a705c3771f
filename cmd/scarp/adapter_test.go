package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAdapterIsChosenByFlagAndEnvironment(t *testing.T) {
	w := newWorkspace(t)
	w.env = []string{"SCARP_ADAPTER=", "SCARP_BACKEND="}
	first := decodeJSON[struct{ Adapters []listedAdapter }]([]byte(w.run("inspect --json"))).Adapters[0]
	if text := w.run("inspect"); !first.Chosen || !strings.Contains(text, "0: "+first.Name+", "+first.Backend+", "+first.Kind+" (the default)") || !strings.Contains(text, "--adapter") {
		t.Errorf("inspect gives %+v and\n%s", first, text)
	}
	refused := func(line, mention string) {
		t.Helper()
		if _, stderr, status := w.try(line); status != 2 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, mention) {
			t.Errorf("%s with %q: status %d, %q", line, w.env, status, stderr)
		}
	}
	for _, newCommand := range commands {
		refused(newCommand().Name()+" --adapter abacus", "0: "+first.Name)
	}
	refused("render missing.tif -o a.png --backend glide", "choose from: "+first.Backend) // before the input is read
	w.env = []string{"SCARP_ADAPTER=abacus", "SCARP_BACKEND=glide"}
	refused("inspect --adapter 0", `"glide"`)
	refused("inspect --backend "+first.Backend, `"abacus"`)

	w.env = append(w.env, "SCARP_TIMESTAMPS=0") // --stats must work without timestamp queries
	w.run("render shape:box --view albedo --size 16x16 -o a.png --stats a.json --adapter", first.Name, "--backend", first.Backend)
	if got := decodeJSON[jsonObject](w.read("a.json")); got["adapter"] != first.Name {
		t.Errorf("the figures are %v", got)
	}
}

func TestListMarksTheChosenAdapter(t *testing.T) {
	lines := adapterList{{Number: 0}, {Number: 1, Chosen: true}, {Number: 2}}.lines()
	if !strings.HasSuffix(lines[0], "(the default)") || !strings.HasSuffix(lines[1], "(chosen)") || strings.HasSuffix(lines[2], ")") {
		t.Errorf("got %q", lines)
	}
}

func TestTimeoutIsOneLineAndLeavesNoPicture(t *testing.T) {
	w := newWorkspace(t)
	w.env = []string{"SCARP_GPU_TIMEOUT=1ns"} // any wait for the GPU exceeds it
	_, stderr, status := w.try("render hills.png --size 256x256 -o a.png")
	if status != 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, "the GPU is not responding") {
		t.Errorf("status %d, %q", status, stderr)
	}
	if left := must(filepath.Glob(filepath.Join(w.dir, "*a.png*"))); left != nil {
		t.Errorf("%q is left", left)
	}
}
