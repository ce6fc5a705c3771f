// Package output holds the rule by which every command and the viewer write users' files:
//
//   - A file that was read is never written, by whatever link or spelling it is reached.
//   - A file that the user named is replaced.
//   - Any other file is replaced or removed only if Scarp wrote it and nobody has changed it since.
//
// A command tells a [Guard] what it reads, asks [Guard.Check] about its outputs before it starts work,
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
// Scarp knows its own unchanged files by a checksum inside them (see [Seal]), or by [File.Ours].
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

	// Named is set if the user gave this very name, or agreed that the file be replaced.
	Named bool
	// Ours, unless nil, takes the place of [Sealed]: it reports whether the file now at a path is Scarp's and unchanged.
	Ours func(path string) bool
	// Updates is set where writing back a file that was read is the user's aim, as in saving the open scene.
	// It applies only to a file that the guard knows as a scene file and in no other role.
	Updates bool
}

// Named returns a file whose name the user gave.
func Named(path, role string) File { return File{Path: path, Role: role, Named: true} }

// ClashError says that an output is also an input, or another output.
type ClashError struct {
	File            File
	Path, OtherRole string // of the same file, as it was reached in its other role
}

func (e *ClashError) Error() string {
	alias := ""
	if filepath.Clean(e.Path) != filepath.Clean(e.File.Path) {
		alias = ", as " + e.Path
	}
	return fmt.Sprintf("%s would be replaced: it is both %s and %s%s; choose another name", e.File.Path, e.File.Role, e.OtherRole, alias)
}

// ForeignError says that the place of a file that the user did not name is taken by one that is not Scarp's to replace.
type ForeignError struct{ File File }

func (e *ForeignError) Error() string {
	return fmt.Sprintf("%s is in the way of %s, and is kept because Scarp did not write it or it has been changed since; move it, or write elsewhere",
		e.File.Path, e.File.Role)
}

// Guard applies the rule for one command, or one save. The zero value has read nothing.
type Guard struct {
	inputs  []input
	pending []func() // they add more inputs, at a cost that only an output that exists already is worth
}

type input struct {
	path, role string
	info       fs.FileInfo
}

// Reads records an input. One that is no file, such as a URL, is ignored.
func (g *Guard) Reads(path, role string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		g.inputs = append(g.inputs, input{path, role, info})
	}
}

// Check returns a [*ClashError] or a [*ForeignError] if the files may not all be written. It skips those with no path.
func (g *Guard) Check(files ...File) error {
	places := places{}
	for _, f := range files {
		if f.Path == "" {
			continue
		}
		if err := places.take(f); err != nil {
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
	if err != nil { // if it is more than absent, writing will say why
		if _, err := os.Lstat(f.Path); err == nil && !f.Named {
			return &ForeignError{f} // a link to nothing
		}
		return nil
	}
	if in := g.inputOf(info, f.Updates); in != nil {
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

// inputOf compares files by their identity on the disk, which sees through links, spellings and letter case.
func (g *Guard) inputOf(info fs.FileInfo, exceptScene bool) *input {
	for _, add := range g.pending {
		add()
	}
	g.pending = nil
	for i, in := range g.inputs {
		if os.SameFile(info, in.info) && (!exceptScene || in.role != sceneRole) {
			return &g.inputs[i]
		}
	}
	return nil
}

// places finds two outputs that are one file, which need not exist yet.
type places map[string]File

func (p places) take(f File) error {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return nil // a device or a pipe takes any number of outputs
	}
	place, err := filepath.EvalSymlinks(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		dir, name := filepath.Split(f.Path)
		if place, err = filepath.EvalSymlinks(dir + "."); err == nil {
			place = filepath.Join(place, name)
		}
	}
	if err != nil {
		place = f.Path
	}
	if !filepath.IsAbs(place) {
		here, _ := os.Getwd() // without one, relative paths still compare
		here, _ = filepath.EvalSymlinks(here)
		place = filepath.Join(here, place)
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" { // whose disks ignore case by default
		place = strings.ToLower(place)
	}
	if other, taken := p[place]; taken {
		return &ClashError{f, other.Path, other.Role}
	}
	p[place] = f
	return nil
}
