//go:build linux

// Package e2e tests the viewer from outside, in a window under Xvfb and on a page in Chromium and Firefox.
// It also tests the ways to install Scarp, and runs the Go tests that need a browser. A missing tool is a failure; `make test` installs them.
package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

// scratch holds what tests share: programs, and the pictures that they are compared with.
var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "scarp-e2e-")
	if err == nil {
		m.Run()
		err = os.RemoveAll(scratch)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command prepares a program to run in the module's folder, for no longer than the test.
func command(t testing.TB, env []string, name string, args ...string) *exec.Cmd {
	c := exec.CommandContext(t.Context(), name, args...)
	c.Dir, c.Env = realdata.Root(), append(os.Environ(), env...)
	return c
}

// run runs a program that must succeed, and returns its standard output.
func run(t testing.TB, env []string, name string, args ...string) []byte {
	t.Helper()
	return succeed(t, command(t, env, name, args...))
}

func succeed(t testing.TB, c *exec.Cmd) []byte {
	t.Helper()
	var stderr strings.Builder
	c.Stderr = &stderr
	output, err := c.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", c, err, &stderr)
	}
	return output
}

// startDisplay starts an X server with a screen of some size, as WxH, and returns the environment that selects it.
func startDisplay(t *testing.T, size string, flags ...string) []string {
	t.Helper()
	var stderr strings.Builder
	c := command(t, nil, "Xvfb", append([]string{"-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp"}, flags...)...)
	c.Stderr = &stderr
	c.Cancel = func() error { return c.Process.Signal(os.Interrupt) } // lets Xvfb remove its socket
	output, err := c.StdoutPipe()
	must(t, err)
	must(t, c.Start())
	wait := sync.OnceValue(c.Wait)
	t.Cleanup(func() { _ = wait() }) // it ends by the signal
	line, err := bufio.NewReader(output).ReadString('\n')
	if err == io.EOF {
		t.Fatalf("%s: %v\n%s", c, wait(), &stderr)
	}
	must(t, err)
	return []string{"DISPLAY=:" + strings.TrimSpace(line)}
}

// sharedLocks holds a mutex for each of the files in scratch.
var sharedLocks sync.Map

// shared returns the path of a file in scratch, which create makes for the first test that asks.
func shared(name string, create func(path string)) string {
	mutex, _ := sharedLocks.LoadOrStore(name, new(sync.Mutex))
	mutex.(*sync.Mutex).Lock()
	defer mutex.(*sync.Mutex).Unlock()
	path := filepath.Join(scratch, name)
	if _, err := os.Stat(path); err != nil {
		create(path)
	}
	return path
}

// program builds one of the module's commands.
func program(t testing.TB, pkg string) string {
	t.Helper()
	return shared(filepath.Base(pkg), func(path string) { run(t, nil, "go", "build", "-o", path, pkg) })
}
