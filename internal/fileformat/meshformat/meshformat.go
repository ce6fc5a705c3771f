// Package meshformat is the registry of model file formats. Package meshfile reads and writes through it.
//
// To add a format, write a package under mesh/ that calls [Register] from an init function, as package stl does, and add a
// blank import of it to mesh/meshfile/formats.go. `scarp site` refuses to publish a format until package scrub can remove its metadata.
//
// A model's format is chosen by its extension alone, because OBJ and binary STL have no signature.
package meshformat

import (
	"io"
	"io/fs"
	"slices"
	"sort"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/mesh"
)

// Format describes one model file format. Name, Extensions and Read are required.
type Format struct {
	Name       string
	Extensions []string // those that are read, in lower case, with the dot
	Read       func(fsys fs.FS, name string) (*mesh.Model, error)
	// MetresYUp is true if the format prescribes metres and Y up. Otherwise the user is told which unit and axis are assumed.
	MetresYUp bool

	// WriteExtension is the one of Extensions that Write produces, or "" if the format is only read.
	WriteExtension string
	Write          func(w io.Writer, m *mesh.Model) error
	// WriteWithMaterials, if not nil, also writes materials, to files that create makes beside the one called name.
	WriteWithMaterials func(w io.Writer, m *mesh.Model, name string, create func(name string) (io.WriteCloser, error)) error
	// WeldOnExport is true if Write stores indexed vertices without UVs, so that an export should first merge those on UV seams.
	WeldOnExport bool
	// WritesInstances is true if Write stores a mesh once for all its instances, so that an export may carry scatter.
	WritesInstances bool
	// WriteNotes, if not nil, returns what the user must know about the file called name that Write makes of a model.
	WriteNotes func(name string, m *mesh.Model) []string
}

// formats is kept sorted by name, so that no list depends on the order of registration.
var formats []Format

// Register adds a format. Call it from an init function. It panics if the format is incomplete or an extension is taken.
func Register(f Format) {
	if f.Name == "" || f.Read == nil || (f.Write != nil) != slices.Contains(f.Extensions, f.WriteExtension) {
		panic("meshformat: a format needs a Name and a Read function, and Write needs a WriteExtension from among the Extensions")
	}
	for _, extension := range f.Extensions {
		if extension == "" || extension != fileformat.Extension(extension) || ByExtension(extension).Read != nil {
			panic("meshformat: the extension " + extension + " of " + f.Name + " is taken, or is not a dot and a lower-case word")
		}
	}
	formats = append(formats, f)
	sort.Slice(formats, func(i, j int) bool { return strings.ToLower(formats[i].Name) < strings.ToLower(formats[j].Name) })
}

// ByExtension returns the format of a file name's extension, or the zero Format if there is none.
func ByExtension(name string) Format {
	for _, f := range formats {
		if slices.Contains(f.Extensions, fileformat.Extension(name)) {
			return f
		}
	}
	return Format{}
}

// ReadExtensions returns the extensions of the files that can be read.
func ReadExtensions() (extensions []string) {
	for _, f := range formats {
		extensions = append(extensions, f.Extensions...)
	}
	return extensions
}

// WriteExtensions returns the extensions of the files that can be written.
func WriteExtensions() (extensions []string) {
	for _, f := range formats {
		if f.Write != nil {
			extensions = append(extensions, f.WriteExtension)
		}
	}
	return extensions
}

// WriteList returns [WriteExtensions] for a message, as in ".glb, .obj, .ply or .stl".
func WriteList() string { return fileformat.OrList(WriteExtensions()) }
