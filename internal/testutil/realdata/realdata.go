// Package realdata finds the real elevation models, texture sets and meshes that some tests read.
// They are not part of the repository.
package realdata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Path returns the path of a file or folder under $SCARP_TEST_DATA, by default ../shared/data
// beside the module. It skips the test where there is none.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("SCARP_TEST_DATA")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("skipped for want of real data (set SCARP_TEST_DATA): %v", err)
	}
	return path
}
