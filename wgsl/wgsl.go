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
	Path string // its name in error messages
	Text string
}

// Program says what goes into a shader.
type Program struct {
	// Imports names the modules to start from, such as "tess/view".
	Imports []string
	// Constants become const declarations. A value is a bool, an int (as u32) or a float64 (as f32).
	Constants map[string]any
	// Files adds modules by name, and takes precedence over the built-in ones.
	Files map[string]File
}

// With returns the union of p and other. For a constant or file that both name, other's takes precedence.
func (p Program) With(other Program) Program {
	joined := Program{Constants: map[string]any{}, Files: map[string]File{}}
	for _, part := range []Program{p, other} {
		joined.Imports = append(joined.Imports, part.Imports...)
		maps.Copy(joined.Constants, part.Constants)
		maps.Copy(joined.Files, part.Files)
	}
	return joined
}

// Equal reports whether two programs have the same imports, constants and files.
func (p Program) Equal(other Program) bool {
	return slices.Equal(p.Imports, other.Imports) && maps.Equal(p.Constants, other.Constants) && maps.Equal(p.Files, other.Files)
}

// Error is an error at a line of a module.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// Compile composes the program and compiles it. An error in the source fails the scope with an [Error]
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
	// A scope keeps only its first failure. So compile in a child scope, and map the error's line before passing it on.
	child := scope.Device().NewScope()
	scope.Adopt(child)
	shader := child.Shader(p.Imports[len(p.Imports)-1], composed.text.String())
	var compileErr *gpu.CompileError
	if errors.As(child.Err(), &compileErr) && compileErr.Line >= 1 && compileErr.Line <= len(composed.origins) {
		origin := composed.origins[compileErr.Line-1]
		scope.Fail(&Error{origin.path, origin.line, compileErr.Message})
	}
	scope.Fail(child.Err())
	if scope.Err() == nil {
		scope.Fail(dumpShader(composed.text.String()))
	}
	return shader
}

// dumpShader writes a composed shader to the folder that SCARP_SHADERS names, if any.
func dumpShader(text string) error {
	folder := os.Getenv("SCARP_SHADERS")
	if folder == "" {
		return nil
	}
	name := fmt.Sprintf("%08x.wgsl", crc32.ChecksumIEEE([]byte(text)))
	return os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644)
}
