// Package slow marks the tests that `make check` leaves out. `make test` runs them.
package slow

import "testing"

// SkipIfShort skips the test under `go test -short`. Call it first in a test that takes more than about two seconds
// of CPU time on a software adapter, not counting builds that Go caches.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow, so skipped with -short")
	}
}
