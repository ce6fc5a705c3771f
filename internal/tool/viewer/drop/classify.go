package drop

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sort"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
)

// contents is what a set of dropped files amounts to: an input to open, if any, and settings to put on top.
type contents struct {
	input            string
	sets             [][2]string
	replacesTextures bool // the settings replace the scene's textures
}

// companionExtensions mark the files that a model or elevation data may come with.
var companionExtensions = slices.Concat(sidecarExtensions, []string{".mtl", ".bin", ".ovr", ".txt", ".json", ".md"})

// sidecarExtensions mark world files, projections and headers.
var sidecarExtensions = []string{".prj", ".xml", ".hdr", ".tfw", ".tifw", ".tiffw", ".pgw", ".pngw", ".jgw", ".jpgw", ".jpegw", ".wld"}

// IsCompanion reports whether a file is of use only with a model or elevation data, as a material library or a world file is.
func IsCompanion(path string) bool {
	return slices.Contains(companionExtensions, document.Extension(path)) && !isPanorama(path)
}

// IsSidecar reports whether a file places or describes the image or the heights of the same name.
func IsSidecar(path string) bool {
	return slices.Contains(sidecarExtensions, document.Extension(path)) && !isPanorama(path)
}

func classify(paths []string) (d contents, err error) {
	byKind := map[scenefile.Kind][]string{}
	for _, path := range paths {
		switch kind := scenefile.KindOf(path); {
		case kind == scenefile.SceneFile:
			return contents{input: path}, nil // the rest are its files
		case isPanorama(path):
			d.sets = append(d.sets, [2]string{"sky.source", path})
		case document.Extension(path) == ".wgsl":
			d.sets = append(d.sets, [2]string{shaderKey(path), path})
		case !slices.Contains(companionExtensions, document.Extension(path)):
			byKind[kind] = append(byKind[kind], path)
		}
	}
	if sets := byKind[scenefile.TextureSet]; sets != nil {
		d.sets, d.replacesTextures = append(d.sets, [2]string{"material.source", sets[0]}), true
	}
	switch loose := byKind[scenefile.Elevation]; {
	case byKind[scenefile.Model] != nil:
		d.input = byKind[scenefile.Model][0]
	case len(loose) == 1:
		d.input = loose[0]
	case len(loose) > 1:
		return d, d.addLoose(loose)
	case d.sets == nil:
		return d, fmt.Errorf("%s is not a scene, a model, elevation data, a texture set or a sky", filepath.Base(paths[0]))
	}
	return d, nil
}

// addLoose takes several files as the maps of a texture set, or else as the elevation tiles of the folder that they are in.
func (d *contents) addLoose(paths []string) error {
	dir := filepath.Dir(paths[0])
	set, err := material.Read(filteredFolder{os.DirFS(dir), paths})
	if err == nil && len(set.Files) > 1 {
		d.sets, d.replacesTextures = append(d.sets, [2]string{"material.source", ""}), true
		for role, name := range set.Files {
			d.sets = append(d.sets, [2]string{"material.maps." + role, filepath.Join(dir, name)})
		}
		sort.Slice(d.sets, func(i, j int) bool { return d.sets[i][0] < d.sets[j][0] })
		return nil
	}
	if scenefile.KindOf(dir) == scenefile.Elevation {
		d.input = dir
		return nil
	}
	if err == nil {
		err = errors.New("their names tell only one role")
	}
	return fmt.Errorf("%s and %d more are neither a folder of elevation tiles nor a texture set: %w", filepath.Base(paths[0]), len(paths)-1, err)
}

// filteredFolder is a folder that lists only some of its files.
type filteredFolder struct {
	fs.FS
	paths []string
}

func (c filteredFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(c.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return !slices.ContainsFunc(c.paths, func(path string) bool { return filepath.Base(path) == e.Name() })
	}), err
}

// isPanorama reports whether a file is a sky image. An .hdr file may also be the header of raw heights, and an .exr file heights or a texture.
func isPanorama(path string) bool {
	if document.Extension(path) != ".hdr" && document.Extension(path) != ".exr" {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return document.Extension(path) == ".hdr" // loading it will report the error
	}
	defer func() { _ = file.Close() }() // only read from
	if document.Extension(path) == ".hdr" {
		head, _ := io.ReadAll(io.LimitReader(file, 2))
		return string(head) == "#?" // as a Radiance file starts
	}
	size, _ := file.Seek(0, io.SeekEnd)
	header, err := exr.Open(file, size)
	return err == nil && header.Width == 2*header.Height && len(header.Channels) >= 3
}

// shaderKey returns the setting that a WGSL file is for, by the function that it defines.
func shaderKey(path string) string {
	if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("fn displacement")) { // loading it will report any error
		return "material.function"
	}
	return "material.surface"
}
