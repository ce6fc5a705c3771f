// Package output decides which files the commands and the viewer may overwrite. The rule is:
//
//   - A file that was read is never written, by whatever link or spelling it is reached.
//   - A file that the user named is replaced.
//   - Any other file is replaced or removed only if Scarp wrote it and nobody has changed it since.
//
// A command records its inputs in a [Guard], calls [Guard.Check] on its outputs before it starts work,
// and writes them with [Guard.Together], which checks again:
//
//	var guard output.Guard
//	guard.ReadsDocument(input, document)
//	guard.ReadsBuild(build)
//	picture := output.Named("alps.png", "the picture (-o)")
//	err := guard.Check(picture)
//	...
//	err = guard.Write(picture, encode)
//
// Scarp recognises its own unchanged files by a seal, which is a checksum inside the file (see [Seal]), or by [File.Ours].
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// File is a file to write or remove.
type File struct {
	Path string
	Role string // what it is, for messages: "the picture (-o)"

	// Named is set if the user gave this exact name, or agreed that the file be replaced.
	Named bool
	// Ours reports whether the existing file at a path was written by Scarp and is unchanged. If nil, [Sealed] is used.
	Ours func(path string) bool
	// Updates allows an input to be overwritten, as in saving the open scene.
	// It applies only to a file that was recorded as the scene file and in no other role.
	Updates bool
}

// Named returns a file whose name the user gave.
func Named(path, role string) File { return File{Path: path, Role: role, Named: true} }

// ClashError says that an output is also an input, or another output.
type ClashError struct {
	File            File
	Path, OtherRole string // the same file's path and description in its other role
}

func (e *ClashError) Error() string {
	alias := ""
	if filepath.Clean(e.Path) != filepath.Clean(e.File.Path) {
		alias = ", as " + e.Path
	}
	return fmt.Sprintf("%s would be replaced: it is both %s and %s%s; choose another name", e.File.Path, e.File.Role, e.OtherRole, alias)
}

// ForeignError says that an output which the user did not name would replace a file that Scarp did not write, or that was edited since.
type ForeignError struct{ File File }

func (e *ForeignError) Error() string {
	return fmt.Sprintf("%s is in the way of %s, and is kept because Scarp did not write it or it has been changed since; move it, or write elsewhere",
		e.File.Path, e.File.Role)
}

// Guard applies the rule for one command, or one save. The zero value has read nothing.
type Guard struct {
	inputs         []input
	deferredInputs []func() // record inputs that are slow to list; run only if an output already exists
}

type input struct {
	path, role string
	info       fs.FileInfo
}

// Reads records an input. Anything but a regular file, such as a URL, is ignored.
func (g *Guard) Reads(path, role string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		g.inputs = append(g.inputs, input{path, role, info})
	}
}

// Check returns a [*ClashError] or a [*ForeignError] if the files may not all be written. It skips those with no path.
func (g *Guard) Check(files ...File) error {
	paths := outputPaths{}
	for _, f := range files {
		if f.Path == "" {
			continue
		}
		if err := paths.add(f); err != nil {
			return err
		}
		if err := g.check(f); err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) check(f File) error {
	info, err := os.Stat(f.Path)
	if err != nil { // the write reports any cause other than absence
		if _, err := os.Lstat(f.Path); err == nil && !f.Named {
			return &ForeignError{f} // a dangling symbolic link
		}
		return nil
	}
	if in := g.findInput(info, f.Updates); in != nil {
		return &ClashError{f, in.path, in.role}
	}
	ours := f.Ours
	if ours == nil {
		ours = Sealed
	}
	if !f.Named && (!info.Mode().IsRegular() || !ours(f.Path)) {
		return &ForeignError{f}
	}
	return nil
}

// findInput returns the input that is the same file on the disk, whatever its links, spelling or letter case, or nil.
func (g *Guard) findInput(info fs.FileInfo, exceptScene bool) *input {
	for _, add := range g.deferredInputs {
		add()
	}
	g.deferredInputs = nil
	for i, in := range g.inputs {
		if os.SameFile(info, in.info) && (!exceptScene || in.role != sceneRole) {
			return &g.inputs[i]
		}
	}
	return nil
}

// outputPaths holds outputs by canonical path, to detect two that are the same file. The files need not exist yet.
type outputPaths map[string]File

// add records an output, or returns a [*ClashError] if its path is already recorded.
func (p outputPaths) add(f File) error {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return nil // a device or a pipe takes any number of outputs
	}
	canonical, err := filepath.EvalSymlinks(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		dir, name := filepath.Split(f.Path)
		canonical, err = filepath.EvalSymlinks(dir + ".")
		if err == nil {
			canonical = filepath.Join(canonical, name)
		}
	}
	if err != nil {
		canonical = f.Path
	}
	if !filepath.IsAbs(canonical) {
		workingDir, _ := os.Getwd() // without one, relative paths still compare
		workingDir, _ = filepath.EvalSymlinks(workingDir)
		canonical = filepath.Join(workingDir, canonical)
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" { // their file systems ignore case by default
		canonical = strings.ToLower(canonical)
	}
	if other, taken := p[canonical]; taken {
		return &ClashError{f, other.Path, other.Role}
	}
	p[canonical] = f
	return nil
}
