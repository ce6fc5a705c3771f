//go:build cgo

package driver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const openOnly = "SCARP_TEST_OPEN_ONLY"

// TestMain doubles as a program that only opens a device, since the Vulkan loader
// reads its environment once and writes to standard error from C.
func TestMain(m *testing.M) {
	if os.Getenv(openOnly) == "" {
		os.Exit(m.Run())
	}
	device, err := Open(Options{})
	if err != nil {
		fmt.Println(errors.Is(err, ErrNoAdapter), err)
		return
	}
	device.Close()
}

// openOnServer returns everything that this program prints when it opens a device outside a desktop session.
func openOnServer(t *testing.T, env ...string) string {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	child := exec.CommandContext(t.Context(), self)
	child.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"XDG_RUNTIME_DIR", "DISPLAY", "WAYLAND_DISPLAY", "NODEVICE_SELECT"}, name)
	})
	child.Env = slices.Concat(child.Env, env, []string{openOnly + "=1"})
	output, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestOpenIsSilent(t *testing.T) {
	if output := openOnServer(t); output != "" {
		t.Errorf("opening a device printed %q", output)
	}
}

func TestOpenReadsNoUninitialisedMemory(t *testing.T) {
	const dirtyHeap = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"
	if output := openOnServer(t, dirtyHeap); output != "" {
		t.Errorf("opening a device printed %q", output)
	}
}

func TestNoAdapterSaysWhatToInstall(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing.json")
	output := openOnServer(t, "VK_ICD_FILENAMES="+missing, "VK_DRIVER_FILES="+missing)
	if strings.Count(output, "\n") != 1 || !strings.HasPrefix(output, "true ") || !strings.Contains(output, "install mesa-vulkan-drivers") {
		t.Errorf("got %q, want one line of ErrNoAdapter that names the package", output)
	}
}
