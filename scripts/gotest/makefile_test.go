//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

// The Makefile runs its steps through $(MAKE), so this replaces that with a run of a sample package.
func TestMakeEndsWithTheCount(t *testing.T) {
	for _, c := range []struct {
		target, sample, want string
		passes               bool
	}{
		{"check", "passing", "2 tests were skipped", true},
		{"test", "failing", "1 test was skipped", false},
	} {
		list := newList(t)
		if err := os.WriteFile(list, []byte("earlier TestOfAnEarlierRun\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		steps := "build/gotest run $$SKIPPED -vet=off ./scripts/gotest/testdata/" + c.sample + " && true"
		command := exec.CommandContext(t.Context(), "make", "--old-file=setup", "--old-file=setup-check", "SKIPPED="+list, "MAKE="+steps, c.target)
		command.Dir = realdata.Root()
		command.Env = append(os.Environ(), "MAKEFLAGS=", "MAKELEVEL=") // this test may itself be run by make
		out, err := command.Output()
		lines := strings.Split(strings.TrimSpace(string(out)), "\n")
		if (err == nil) != c.passes || !strings.HasPrefix(lines[len(lines)-1], c.want) {
			t.Errorf("make %s: the error is %v, and the output should end with %q:\n%s", c.target, err, c.want, out)
		}
	}
}
