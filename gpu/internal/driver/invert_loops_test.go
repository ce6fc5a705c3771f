//go:build cgo

package driver

import (
	"strings"
	"testing"
)

func TestInvertLoops(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"for (var i = f(0); i < n; i++) { a(); }", "{ var i = f(0); loop { if !(i < n) { break; } { a(); } i++; if !(i < n) { break; } } }"},
		{"while (a) && (b) { c(); }", "{ ; loop { if !((a) && (b)) { break; } { c(); } ; if !((a) && (b)) { break; } } }"},
		{"for (;; g(i)) {}", "for (;; g(i)) {}"},
		{"while a { while b { continue; } }", "{ ; loop { if !(a) { break; } { while b { continue; } } ; if !(a) { break; } } }"},
		{"while a { if c { continue; } while b {} }", "while a { if c { continue; } { ; loop { if !(b) { break; } {} ; if !(b) { break; } } } }"},
		{"while atomicAdd(&n, 1u) < 4u {}", "while atomicAdd(&n, 1u) < 4u {}"},
		{"fn f() -> bool { n++; return n < 4; } fn g() -> bool { return f(); } while g() {}", "fn f() -> bool { n++; return n < 4; } fn g() -> bool { return f(); } while g() {}"},
		{"fn f() -> bool { return a; } while f() {}", "fn f() -> bool { return a; } { ; loop { if !(f()) { break; } {} ; if !(f()) { break; } } }"},
		{"before(); // for a while {\n/* for {\n*/ wait_for = meanwhile;", "before(); wait_for = meanwhile;"},
		{"while a { {", "while a { {"},
	} {
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if got := invertLoops(c.source); squeeze(got) != squeeze(c.want) {
			t.Errorf("%q becomes %q", c.source, got)
		}
	}
}
