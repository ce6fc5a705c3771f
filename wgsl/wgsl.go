package wgsl

import (
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

//go:embed */*.wgsl */*/*.wgsl
var builtin embed.FS

// File is a module from outside Scarp.
type File struct {
	Path string // what errors call it
	Text string
}

// Program says what goes into a shader.
type Program struct {
	// Imports names the modules to start from, such as "tess/refine".
	Imports []string
	// Constants become const declarations. A value is a bool, an int (as u32) or a float64 (as f32).
	Constants map[string]any
	// Files adds modules by name, and takes precedence over the built-in ones.
	Files map[string]File
}

// With returns a program that holds all of p and of other. Where both give a name, other's counts.
func (p Program) With(other Program) Program {
	joined := Program{Constants: map[string]any{}, Files: map[string]File{}}
	for _, part := range []Program{p, other} {
		joined.Imports = append(joined.Imports, part.Imports...)
		maps.Copy(joined.Constants, part.Constants)
		maps.Copy(joined.Files, part.Files)
	}
	return joined
}

// Equal reports whether two programs hold the same.
func (p Program) Equal(other Program) bool {
	return slices.Equal(p.Imports, other.Imports) && maps.Equal(p.Constants, other.Constants) && maps.Equal(p.Files, other.Files)
}

// Error is a mistake in a module.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// Compile composes the program and compiles it. A mistake fails the scope with an [Error]
// that gives the module's own file and line.
func (p Program) Compile(scope *gpu.Scope) *gpu.Shader {
	if scope.Err() != nil {
		return nil
	}
	composed, err := p.compose()
	if err != nil {
		scope.Fail(err)
		return nil
	}
	// A scope keeps its first failure, so the compiler's wording must not be the first to reach it.
	trial := scope.Device().NewScope()
	scope.Adopt(trial)
	shader := trial.Shader(p.Imports[len(p.Imports)-1], composed.text.String())
	var mistake *gpu.CompileError
	if errors.As(trial.Err(), &mistake) && mistake.Line >= 1 && mistake.Line <= len(composed.origins) {
		origin := composed.origins[mistake.Line-1]
		scope.Fail(&Error{origin.path, origin.line, mistake.Message})
	}
	if scope.Fail(trial.Err()); scope.Err() == nil {
		scope.Fail(record(composed.text.String()))
	}
	return shader
}

// record keeps a copy of a shader in the folder that SCARP_SHADERS names, if any.
func record(text string) error {
	folder := os.Getenv("SCARP_SHADERS")
	if folder == "" {
		return nil
	}
	name := fmt.Sprintf("%08x.wgsl", crc32.ChecksumIEEE([]byte(text)))
	return os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644)
}
