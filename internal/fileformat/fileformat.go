// Package fileformat holds what the two registries of file formats share: dem for elevation files, and meshformat for models.
//
// The registries are here, and not beside their readers, so that the tools can ask them which formats there are.
package fileformat

import (
	"path"
	"strings"
)

// Extension returns a file name's extension as the registries list it: in lower case, with its dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// OrList joins names for a message, as in ".obj, .ply or .stl".
func OrList(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// WithoutDots returns a copy of extensions without their leading dots.
func WithoutDots(extensions []string) []string {
	bare := make([]string, len(extensions))
	for i, extension := range extensions {
		bare[i] = strings.TrimPrefix(extension, ".")
	}
	return bare
}
