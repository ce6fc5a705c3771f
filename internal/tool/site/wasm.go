package site

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/wasmpack"
)

const (
	module      = "github.com/scarp3d/scarp"
	wasmName    = "demo.wasm"
	runtimeName = "wasm_exec.js" // must come from the Go version that built demo.wasm
)

// provideViewer stages the viewer's packed WebAssembly and Go's loader script, and returns the WebAssembly's size in bytes.
// It takes each file from beside the executable if it is there, and otherwise gets it from the Go toolchain.
func provideViewer(stage folder) (size int64, err error) {
	ctx, dir := stage.ctx, stage.dir
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return 0, err
	}
	beside := filepath.Dir(self)
	for _, part := range []struct {
		name   string
		supply func(ctx context.Context, path string) error
	}{{wasmName, buildViewer}, {runtimeName, copyRuntime}} {
		path := filepath.Join(dir, part.name)
		if _, absent := os.Stat(filepath.Join(beside, part.name)); absent == nil {
			err = copyFile(ctx, filepath.Join(beside, part.name), path)
		} else if cause := part.supply(ctx, path); cause != nil {
			err = fmt.Errorf("there is no %s in %s, and Go could not supply it: %w", part.name, beside, cause)
		}
		if err != nil {
			return 0, err
		}
	}
	wasm, err := os.ReadFile(filepath.Join(dir, wasmName))
	if err != nil {
		return 0, err
	}
	wasm, err = wasmpack.Strip(wasm)
	if err != nil {
		return 0, fmt.Errorf("%s is %w", filepath.Join(beside, wasmName), err)
	}
	return int64(len(wasm)), os.WriteFile(filepath.Join(dir, wasmName), wasm, 0o644)
}

// coldPackages have no inner loops that matter in a page. They are compiled without inlining, which takes about 190 kB
// off the gzipped download. scripts/dist.sh reads the same list.
//
//go:embed cold_packages.txt
var coldPackages string

func buildViewer(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	source, err := findSource(ctx)
	if err != nil {
		return err
	}
	// Without -trimpath the program would hold the paths of the user's folders.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path}
	for pattern := range strings.FieldsSeq(coldPackages) {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	command := goCommand(ctx, source, append(args, module+"/cmd/demo")...)
	// An interrupt kills the go command before it cleans up, so its temporary files go in the staging folder.
	command.Env = append(command.Env, "GOTMPDIR="+filepath.Dir(path))
	if _, err := outputOf(command); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

func copyRuntime(ctx context.Context, path string) error {
	root, err := runGo(ctx, ownSource(), "env", "GOROOT") // a module can choose its toolchain
	if err != nil {
		return err
	}
	return copyFile(ctx, filepath.Join(root, "lib", "wasm", runtimeName), path)
}

func copyFile(ctx context.Context, from, to string) error {
	return folder{ctx, filepath.Dir(to)}.write(filepath.Base(to), func(w io.Writer) error { return copyStream(w, from) })
}

// ownSource returns the folder that this program was built from, if that is still there.
func ownSource() string {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(file, "..", "..", "..", "..")
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil || !filepath.IsAbs(root) {
		return ""
	}
	return root
}

// findSource returns a folder from which Go can build this program's module.
func findSource(ctx context.Context) (string, error) {
	if root := ownSource(); root != "" {
		return root, nil
	}
	_, err := runGo(ctx, ".", "list", "-m", module)
	info, known := debug.ReadBuildInfo()
	if err == nil || errors.Is(err, exec.ErrNotFound) {
		return ".", err
	} else if !known || info.Main.Sum == "" {
		return "", errors.New("run this in Scarp's source folder")
	}
	var downloaded struct{ Dir string }
	text, err := runGo(ctx, ".", "mod", "download", "-json", module+"@"+info.Main.Version)
	if err == nil {
		err = json.Unmarshal([]byte(text), &downloaded)
	}
	return downloaded.Dir, err
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	return outputOf(goCommand(ctx, dir, args...))
}

func goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	return command
}

func outputOf(command *exec.Cmd) (string, error) {
	output, err := command.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %w: %s", command.Args[1], err, strings.TrimSpace(string(failure.Stderr)))
	}
	return strings.TrimSpace(string(output)), err
}
