// Package realdata finds the real elevation models, texture sets and meshes that some tests read.
// They are not part of the repository. Every such test must go through [Path], or its skip is not counted.
package realdata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// MissingAttr is the key of the test attribute that marks a test as skipped for want of data. Its value is the
// missing file's name. scripts/gotest counts the tests that have it.
const MissingAttr = "missing-data"

// Root returns the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Path returns the path of a file or folder under $SCARP_TEST_DATA, by default ../shared/data
// beside the module. If the file is missing it skips t, so a subtest must pass its own t and not its parent's.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("SCARP_TEST_DATA")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Attr(MissingAttr, name)
		t.Skipf("skipped for want of real data (set SCARP_TEST_DATA): %v", err)
	}
	return path
}
