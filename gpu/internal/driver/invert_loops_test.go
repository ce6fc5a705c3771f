//go:build cgo

package driver

import (
	"strings"
	"testing"
)

func TestInvertLoops(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"for (var i = f(0); i < n; i++) { a(); }", "{ var i = f(0); if (i < n) { loop { { a(); } i++; if !(i < n) { break; } } } }"},
		{"while (a) && (b) { c(); }", "{ ; if ((a) && (b)) { loop { { c(); } ; if !((a) && (b)) { break; } } } }"},
		{"for (;; g(i)) {}", "for (;; g(i)) {}"},
		{"while a { while b { continue; } }", "{ ; if (a) { loop { { while b { continue; } } ; if !(a) { break; } } } }"},
		{"while a { if c { continue; } while b {} }", "while a { if c { continue; } { ; if (b) { loop { {} ; if !(b) { break; } } } } }"},
		{"before(); // for a while {\n/* for {\n*/ wait_for = meanwhile;", "before(); wait_for = meanwhile;"},
		{"while a { {", "while a { {"},
	} {
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if got := invertLoops(c.source); squeeze(got) != squeeze(c.want) {
			t.Errorf("%q becomes %q", c.source, got)
		}
	}
}
