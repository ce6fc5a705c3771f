//go:build !js

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newList returns the path of a list that does not exist yet. It points SCARP_TEST_DATA at a folder with the given files.
func newList(t *testing.T, dataFiles ...string) string {
	data := t.TempDir()
	for _, name := range dataFiles {
		if err := os.WriteFile(filepath.Join(data, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("SCARP_TEST_DATA", data)
	return filepath.Join(t.TempDir(), "skipped")
}

// runSamples runs go test on packages in testdata, and returns what gotest prints.
func runSamples(t *testing.T, list string, wantPass bool, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(&out, list, append([]string{"-vet=off"}, args...)...); (err == nil) != wantPass {
		t.Fatalf("the error is %v, after:\n%s", err, &out)
	}
	return out.String()
}

func checkCount(t *testing.T, list, wantStart string) {
	t.Helper()
	var out strings.Builder
	if err := count(&out, list); err != nil || !strings.HasPrefix(out.String(), wantStart) {
		t.Errorf("got %q and %v, want a line that starts with %q", &out, err, wantStart)
	}
}

func TestEachTestCountsOnceAcrossRuns(t *testing.T) {
	list := newList(t)
	runSamples(t, list, true, "-run=Subtests", "./testdata/passing")
	checkCount(t, list, "1 test was skipped for want of real data; set SCARP_TEST_DATA")
	runSamples(t, list, true, "./testdata/passing")
	checkCount(t, list, "2 tests were skipped for want of real data; set SCARP_TEST_DATA")
}

func TestNothingCountsWhenTheDataIsThere(t *testing.T) {
	list := newList(t, "a.tif", "b.tif")
	if out := runSamples(t, list, true, "./testdata/passing"); !strings.HasPrefix(out, "ok") || strings.Count(out, "\n") != 1 {
		t.Errorf("a passing package prints:\n%s", out)
	}
	checkCount(t, list, "No test was skipped")
}

func TestCachedResultsCount(t *testing.T) {
	t.Setenv("GOFLAGS", "") // which could turn the cache off
	first := newList(t)
	second := first + "-again"
	runSamples(t, first, true, "./testdata/passing")
	if out := runSamples(t, second, true, "./testdata/passing"); !strings.Contains(out, "(cached)") {
		t.Fatalf("the second run was not cached:\n%s", out)
	}
	checkCount(t, second, "2 tests")
}

func TestFailuresAreShownAndSkipsStillCount(t *testing.T) {
	list := newList(t)
	out := runSamples(t, list, false, "./testdata/passing", "./testdata/failing", "./testdata/broken")
	for text, want := range map[string]bool{
		"--- FAIL: TestFails/subtest": true, "log of a failing test": true, "message of a crash": true, "undeclaredName": true,
		"log of a passing test": false, "=== RUN": false,
	} {
		if strings.Contains(out, text) != want {
			t.Errorf("whether the output has %q should be %t:\n%s", text, want, out)
		}
	}
	checkCount(t, list, "3 tests")
}
