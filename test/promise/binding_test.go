package promise

import (
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const bindingModule = "github.com/cogentcore/webgpu"

func TestOnlyTheDriverImportsTheBinding(t *testing.T) {
	allowed := []string{
		"gpu/internal/driver",
		"gpu/host.go", // the one way to share a device
		// These programs create a device of their own, to share it with Scarp.
		"examples/host", "examples/tessonly", "scripts/wine/pipelines",
	}
	used := map[string]bool{}
	for _, name := range goFiles() {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		for _, spec := range must(parser.ParseFile(token.NewFileSet(), inRepo(name), nil, parser.ImportsOnly)).Imports {
			if strings.Contains(spec.Path.Value, bindingModule) {
				used[name], used[path.Dir(name)] = true, true
				if !slices.Contains(allowed, name) && !slices.Contains(allowed, path.Dir(name)) {
					t.Errorf("%s imports the binding", name)
				}
			}
		}
	}
	for _, name := range allowed {
		if !used[name] {
			t.Errorf("%s does not import the binding, so take it off the list", name)
		}
	}
}

// goWithoutCgo runs the go command in the repository, for an operating system or for this one if goos is empty.
func goWithoutCgo(t *testing.T, goos string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = inRepo(), append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func TestReadersBuildWithoutCgo(t *testing.T) {
	readers := []string{"./terrain/elevation", "./mesh/...", "./material"}
	for _, goos := range []string{"linux", "windows", "darwin"} {
		t.Run(goos, func(t *testing.T) {
			goWithoutCgo(t, goos, append([]string{"build"}, readers...)...)
			if strings.Contains(goWithoutCgo(t, goos, append([]string{"list", "-deps"}, readers...)...), bindingModule) {
				t.Error("the readers link the binding")
			}
		})
	}
}

func TestOpenWithoutCgoSaysThatCgoIsNeeded(t *testing.T) {
	source := filepath.Join(t.TempDir(), "main.go")
	writeFile(source, []byte(`package main

import (
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/gpu"
)

func main() {
	_, err := gpu.Open()
	fmt.Println(errors.Is(err, gpu.ErrNoAdapter), err)
	_, err = gpu.Adapters()
	fmt.Println(errors.Is(err, gpu.ErrNoAdapter), err)
}`))
	output := goWithoutCgo(t, "", "run", source)
	if strings.Count(output, "true ") != 2 || strings.Count(output, "CGO_ENABLED=1") != 2 {
		t.Errorf("got %q, want two errors that wrap ErrNoAdapter and say how to enable cgo", output)
	}
}
