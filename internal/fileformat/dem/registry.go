package dem

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/terrain/geo"
)

// HeadSize is the number of leading bytes that are available to identify a file.
const HeadSize = 256

// Format describes one elevation file format. Most formats need only the first four fields.
type Format struct {
	Name       string   // for messages
	Extensions []string // in lower case, with the dot
	// Magic lists the byte strings that a file may start with; "?" matches any byte. A format with neither Magic nor Match
	// is headerless, and is recognised by its extensions.
	Magic  []string
	Decode func(ctx context.Context, f File) (*Model, error)

	// Match recognises a file by its first HeadSize bytes, for a format that has no fixed magic bytes.
	Match func(head []byte) bool
	// NoMatch, if not nil, is the error for a file that has one of the extensions but that no format recognises.
	NoMatch error
	// AfterHeaderless lets a headerless format's extension or a given raw size override this format's signature.
	// It suits a signature so short that raw heights could start with it by chance.
	AfterHeaderless bool
	// Rank orders formats, lowest first, in detection and in messages. Formats without one follow, by name.
	Rank int

	// UsesEncoding and UsesRawLayout say that Decode heeds File.Encoding and File.Raw. A format that uses the raw layout
	// also takes any unrecognised file for which a raw size is given.
	UsesEncoding, UsesRawLayout bool

	// Tiles restricts which of the format's files in a folder or zip count as elevation tiles. If it is nil, all do.
	// An image format needs one, or every texture set would open as a terrain.
	Tiles *TileRule
}

// TileRule says which files of a format count as elevation tiles. The zero value admits none.
type TileRule struct {
	// Georeference, if not nil, returns a file's own georeference, or nil. Files that have one, or a world file, count.
	Georeference func(ctx context.Context, f File) (*geo.Reference, error)
	// GridNames admits files that are named by their place in a grid, as in island_x0_y1.png.
	GridNames bool
	// WebExtensions admits files with these extensions that are named as web map tiles, as in 11/385/803.png.
	WebExtensions []string
	// LastResort admits any file, provided that the folder has no tiles of another kind.
	LastResort bool
}

// formats is kept sorted by rank and name.
var formats []*Format

// Register adds a format. Call it from an init function. It panics if the format is incomplete or an extension is taken.
func Register(f Format) {
	if f.Name == "" || f.Decode == nil {
		panic("dem: a format needs a Name and a Decode function")
	}
	for _, extension := range f.Extensions {
		if extension == "" || extension != fileformat.Extension(extension) || ByExtension(extension) != nil {
			panic("dem: the extension " + extension + " of " + f.Name + " is taken, or is not a dot and a lower-case word")
		}
	}
	formats = append(formats, &f)
	slices.SortFunc(formats, func(a, b *Format) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt)), cmp.Compare(a.Name, b.Name))
	})
}

// Formats returns the registered formats, by rank and then by name. The caller must not change them.
func Formats() []*Format { return formats }

// Extensions returns the extensions of all formats.
func Extensions() (extensions []string) {
	for _, f := range formats {
		extensions = append(extensions, f.Extensions...)
	}
	return extensions
}

// ByExtension returns the format that a file name's extension suggests, or nil.
func ByExtension(name string) *Format {
	return find(func(f *Format) bool { return slices.Contains(f.Extensions, fileformat.Extension(name)) })
}

// IsHeaderless reports whether a name has the extension of a headerless format. Such a file can start with any bytes,
// so it must not be taken for a zip or gzip file by its signature.
func IsHeaderless(name string) bool {
	f := ByExtension(name)
	return f != nil && f.Headerless()
}

// IsWebTileExtension reports whether some format's web map tiles have a file name's extension.
func IsWebTileExtension(name string) bool {
	return find(func(f *Format) bool {
		return f.Tiles != nil && slices.Contains(f.Tiles.WebExtensions, fileformat.Extension(name))
	}) != nil
}

// Detect returns the format of a file that starts with head, or nil if there is none.
func Detect(file File, head []byte) *Format {
	if f := find(func(f *Format) bool { return !f.AfterHeaderless && f.matches(head) }); f != nil {
		return f
	}
	if IsHeaderless(file.Name) {
		return ByExtension(file.Name)
	}
	if file.Raw.Size != [2]int{} {
		return find(func(f *Format) bool { return f.UsesRawLayout })
	}
	return find(func(f *Format) bool { return f.matches(head) })
}

func find(wanted func(*Format) bool) *Format {
	if i := slices.IndexFunc(formats, wanted); i >= 0 {
		return formats[i]
	}
	return nil
}

// Headerless reports whether the format has no signature.
func (f *Format) Headerless() bool { return len(f.Magic) == 0 && f.Match == nil }

func (f *Format) matches(head []byte) bool {
	return HasMagic(head, f.Magic...) || f.Match != nil && f.Match(head)
}

// HasMagic reports whether head starts with any of some byte strings, in which "?" matches any byte.
func HasMagic(head []byte, magic ...string) bool {
	return slices.ContainsFunc(magic, func(pattern string) bool {
		return len(head) >= len(pattern) &&
			slices.EqualFunc(head[:len(pattern)], []byte(pattern), func(got, want byte) bool { return got == want || want == '?' })
	})
}
