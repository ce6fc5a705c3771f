package main

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

// TestAWaitForAServerIsShownAtOnce reads the line while the command is still waiting.
func TestAWaitForAServerIsShownAtOnce(t *testing.T) {
	newWorkspace(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "50")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	command := exec.CommandContext(t.Context(), binaryPath, "inspect", server.URL+"/dem.tif?token=secret")
	stderr := must(command.StderrPipe())
	must(0, command.Start())
	line, err := bufio.NewReader(stderr).ReadString('\n')
	if want := strings.TrimPrefix(server.URL, "http://") + " is busy; trying again in "; err != nil || !strings.HasPrefix(line, want) {
		t.Errorf("got %q, %v", line, err)
	}
	must(0, command.Process.Kill())
	_ = command.Wait() // it was killed
}

func TestAMisplacedURLIsShownWithoutItsSecrets(t *testing.T) {
	w := newWorkspace(t)
	const address = "https://me:secret@127.0.0.1/dem.tif?token=secret"
	for _, line := range []string{address, "render -o " + address, "render -o a.png --size " + address, "render -o a.png --set " + address} {
		if _, stderr, status := w.try(line); status == 0 || strings.Contains(stderr, "secret") {
			t.Errorf("%s: status %d: %s", line, status, stderr)
		}
	}
}
