//go:build unix

package main

import (
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// contents returns every file and folder of the workspace.
func (w *workspace) contents() map[string]string {
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		all[name] = ""
		if err == nil && !entry.IsDir() {
			all[name] = string(w.read(name))
		}
		return err
	})
	return must(all, err)
}

// failsAndChangesNothing starts a command, calls meanwhile, and checks the one line of error and that no file changed.
func (w *workspace) failsAndChangesNothing(command *exec.Cmd, meanwhile func(), want string) {
	w.Helper()
	before := w.contents()
	var stderr strings.Builder
	command.Dir, command.Stderr = w.dir, &stderr
	command.Env = append(os.Environ(), "SCARP_SHADERS=") // its copy of a shader could be cut short
	must(0, command.Start())
	meanwhile()
	_ = command.Wait() // the exit status is checked instead
	if command.ProcessState.ExitCode() != 1 || strings.Count(stderr.String(), "\n") != 1 || !strings.Contains(stderr.String(), want) {
		w.Errorf("%s: %v and %q, want one line with %q", command.Args, command.ProcessState, &stderr, want)
	}
	if after := w.contents(); !maps.Equal(before, after) {
		w.Errorf("%s: the files changed, and are %q", command.Args, w.filesIn("."))
	}
}

func TestAnInterruptChangesNoFile(t *testing.T) {
	w := newSiteWorkspace(t)
	for _, name := range []string{"out.png", "stats.json", "frames/1.pfm"} {
		w.write(name, []byte("earlier"))
	}
	var asked atomic.Bool
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		asked.Store(true)
		<-r.Context().Done()
	}))
	defer silent.Close()
	temporary := func(dir string, count int) func() bool {
		return func() bool { return len(must(filepath.Glob(filepath.Join(w.dir, dir, ".scarp-*")))) >= count }
	}
	const endless = smallTerrain + "--size 4000x4000 --set render.samples=256 "
	for _, test := range []struct {
		line     string
		underWay func() bool
		signal   os.Signal
	}{
		{"export -o out.glb " + silent.URL + "/dem.tif", asked.Load, os.Interrupt},
		{"render --stats stats.json -o out.png " + endless, temporary(".", 1), syscall.SIGTERM},
		{"render -o out.png " + endless, temporary(".", 1), syscall.SIGHUP},
		{"render -q --turntable --frames 100000 --view position --size 16x12 -o frames/%d.pfm " + smallTerrain, temporary("frames", 3), os.Interrupt},
		{"site -o new/site " + endless, temporary("new/site", 1), os.Interrupt},
	} {
		command := exec.CommandContext(t.Context(), binaryPath, strings.Fields(test.line)...)
		w.failsAndChangesNothing(command, func() {
			for deadline := time.Now().Add(5 * time.Minute); !test.underWay(); time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("%s never got under way", test.line)
				}
			}
			must(0, command.Process.Signal(test.signal))
		}, "signal received")
	}
}

func TestAJobOutlivesItsTerminalUnderNohup(t *testing.T) {
	w := newWorkspace(t)
	line := "render --turntable --frames 40 --view position --size 16x12 -o frames/%d.pfm " + smallTerrain
	command := exec.CommandContext(t.Context(), "nohup", append([]string{binaryPath}, strings.Fields(line)...)...)
	command.Dir = w.dir
	progress := must(command.StderrPipe())
	must(0, command.Start())
	must(progress.Read(make([]byte, 1))) // it is under way
	must(0, progress.Close())            // so that its next write raises SIGPIPE
	must(0, command.Process.Signal(syscall.SIGHUP))
	if err := command.Wait(); err != nil || len(w.filesIn("frames")) != 40 {
		t.Errorf("it ended with %v and the files %q", err, w.filesIn("frames"))
	}
}

// A limit on file size simulates the full disk. Each command has already written a smaller file when it reaches the limit.
func TestAFullDiskChangesNoFile(t *testing.T) {
	w := newSiteWorkspace(t)
	for _, name := range []string{"a.obj", "a.mtl", "a.pfm", "stats.json"} {
		w.write(name, []byte("earlier"))
	}
	limited := func(line string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f 8 && exec "$@"`, "sh", binaryPath}, strings.Fields(line)...)...)
	}
	w.failsAndChangesNothing(limited("export shape:box --set material.source=rock --tolerance 0.005 -o a.obj"), func() {}, "a.obj: file too large")
	w.failsAndChangesNothing(limited("site -o site --size 64x48 "+smallTerrain), func() {}, "file too large")
	w.failsAndChangesNothing(limited("render --view position --size 16x12 -o a.pfm --stats gone/stats.json "+smallTerrain), func() {}, "gone/stats.json")
}
