package main

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// patchRunner runs scarp patch, and returns its standard output and exit status.
type patchRunner func(line string, more ...string) (string, int)

func TestPatchCommand(t *testing.T) {
	program := filepath.Join(t.TempDir(), "scarp.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	run := func(line string, more ...string) (string, int) {
		command := exec.Command(program, append(strings.Fields("patch "+line), more...)...)
		out, _ := command.Output() // the exit status is checked instead
		return string(out), command.ProcessState.ExitCode()
	}
	t.Run("prints welded points and triangles", func(t *testing.T) { testPatchPrintsWeldedPointsAndTriangles(t, run) })
	t.Run("prints empty lists when culled", func(t *testing.T) { testPatchPrintsEmptyListsWhenCulled(t, run) })
	t.Run("writes files", func(t *testing.T) { testPatchWritesFiles(t, run) })
	t.Run("refuses wrong usage", func(t *testing.T) { testPatchRefusesWrongUsage(t, run) })
}

func testPatchPrintsWeldedPointsAndTriangles(t *testing.T, run patchRunner) {
	for line, want := range map[string][2]int{
		"--domain tri --partition integer --edges 1,1,1 --inside 1":              {3, 1},
		"--domain quad --partition pow2 --edges 3,3,3,3":                         {25, 32},
		"--domain quad --partition integer --edges inf,1,1e999,1 --inside 2,NaN": {131, 130},
	} {
		out, status := run(line)
		var patch dicedPatch
		if err := json.Unmarshal([]byte(out), &patch); err != nil || status != 0 {
			t.Fatalf("%s: status %d, %v", line, status, err)
		}
		if got := [2]int{len(patch.Points), len(patch.Triangles)}; got != want {
			t.Errorf("%s: %v points and triangles, want %v", line, got, want)
		}
	}
}

func testPatchPrintsEmptyListsWhenCulled(t *testing.T, run patchRunner) {
	for _, edges := range []string{"0,2,2", "-1,2,2", "2,2,nan"} {
		if out, status := run("--edges " + edges); out != `{"points":[],"triangles":[]}`+"\n" || status != 0 {
			t.Errorf("%s: status %d, output %q", edges, status, out)
		}
	}
}

func testPatchWritesFiles(t *testing.T, run patchRunner) {
	const line = "--domain tri --partition fractional-even --edges 3,5.5,8 --inside 4.2"
	written := func(name string) []byte {
		path := filepath.Join(t.TempDir(), name)
		if out, status := run(line, "-o", path); out != "" || status != 0 {
			t.Fatalf("%s: status %d, output %q", name, status, out)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	printed, _ := run(line)
	if got := string(written("patch.json")); got != printed {
		t.Errorf("the file holds %s, and standard output %s", got, printed)
	}
	var picture struct {
		Triangles []struct{} `xml:"g>polygon"`
		Dots      []struct{} `xml:"circle"`
	}
	if err := xml.Unmarshal(written("patch.SVG"), &picture); err != nil {
		t.Fatal(err)
	}
	const boundary, interior = 4 + 6 + 8, 19
	if len(picture.Triangles) != boundary+2*interior-2 || len(picture.Dots) != boundary {
		t.Errorf("the picture has %d triangles and %d dots", len(picture.Triangles), len(picture.Dots))
	}
	if _, status := run(line, "-o", filepath.Join(t.TempDir(), "absent", "patch.svg")); status != 1 {
		t.Errorf("a missing folder gave status %d, want 1", status)
	}
}

func testPatchRefusesWrongUsage(t *testing.T, run patchRunner) {
	for _, line := range []string{
		"--domain tri", "--edges 1,2", "--edges 1,2,3,4", "--edges 1,,3", "--edges 1,2,x", "--edges 1,2,3 --inside 1,2",
		"--domain quad --edges 1,2,3,4 --inside 1", "--domain line --edges 1,2,3", "--partition odd --edges 1,2,3",
		"--edges 1,2,3 -o patch.png", "--edges 1,2,3 stray",
	} {
		if out, status := run(line); out != "" || status != 2 {
			t.Errorf("%s: status %d, output %q", line, status, out)
		}
	}
}
