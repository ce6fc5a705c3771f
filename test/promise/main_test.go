package promise

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

const module = "github.com/scarp3d/scarp"

// scratchDir is a temporary folder that all the tests share.
var scratchDir string

func TestMain(m *testing.M) {
	scratchDir = must(os.MkdirTemp("", "scarp-promise-"))
	defer func() { _ = os.RemoveAll(scratchDir) }() // a leftover temporary folder is harmless
	m.Run()
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// inRepo returns the absolute path of a file in the repository.
func inRepo(names ...string) string { return filepath.Join(realdata.Root(), filepath.Join(names...)) }

// goFiles returns the path from the repository's root of every Go file. Unlike go list, it includes other platforms' files.
func goFiles() (names []string) {
	check(fs.WalkDir(os.DirFS(inRepo()), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "build", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go"):
			names = append(names, name)
		}
		return nil
	}))
	return names
}

func readText(path string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n")
}

func writeFile(path string, data []byte) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, data, 0o644))
}

// run returns a program's standard output. If it fails, the error includes its output.
func run(dir, name string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s%s", filepath.Base(name), strings.Join(args, " "), err, stdout, &stderr)
	}
	return stdout, err
}

// programs builds scarp and demo once, and returns the path of each by its package.
var programs = sync.OnceValue(func() map[string]string {
	paths := map[string]string{}
	for _, source := range []string{"./cmd/scarp", "./cmd/demo"} {
		paths[source] = filepath.Join(scratchDir, "bin", filepath.Base(source)+".exe")
		must(run(inRepo(), "go", "build", "-ldflags=-s -w", "-o", paths[source], source))
	}
	return paths
})

// goPackage is a package as go list describes it.
type goPackage struct {
	ImportPath, Name, Export string
	Deps, GoFiles            []string
}

// folder returns the package's place in the repository, or "" if it is not Scarp's.
func (p goPackage) folder() string {
	if rest, ours := strings.CutPrefix(p.ImportPath+"/", module+"/"); ours {
		return filepath.ToSlash(filepath.Clean(rest))
	}
	return ""
}

// isPublic reports whether the package is part of the API.
func (p goPackage) isPublic() bool {
	folders := strings.Split(p.folder(), "/")
	return p.folder() != "" && p.Name != "main" && len(p.GoFiles) > 0 && folders[0] != "test" && !slices.Contains(folders, "internal")
}

// packages lists Scarp's packages and all that they import.
var packages = sync.OnceValue(func() (list []goPackage) {
	text := must(run(inRepo(), "go", "list", "-deps", "-export", "-json=ImportPath,Name,Export,Deps,GoFiles", "./..."))
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var p goPackage
		check(decoder.Decode(&p))
		list = append(list, p)
	}
	return list
})
