package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
)

// Drop takes files that belong together. A scene, a model or elevation data replaces what is open. A texture set,
// as a folder, a zip or loose images, dresses it, and so does a WGSL function; a panorama becomes its sky.
// In place of the built-in landscape a texture set gets a sphere, and goes on to the model that is dropped next.
func (v *Viewer) Drop(paths []string) {
	if len(paths) == 0 {
		return
	}
	v.start(plan{input: paths[0], changed: paths, make: func(from *step) (*step, error) { return dropOn(from, paths) }})
}

// dropOn returns what a drop makes of a step, which may be nil.
func dropOn(from *step, paths []string) (next *step, err error) {
	d, err := sortDrop(paths)
	switch {
	case err != nil:
		return nil, err
	case d.input != "":
		if from != nil && from.isSwatch() && !d.dresses && scenefile.KindOf(d.input) == scenefile.Model {
			for key, value := range from.doc.Given() {
				if strings.HasPrefix(key, "material.") && namesTextures(key) {
					d.sets = append(d.sets, [2]string{key, value})
				}
			}
		}
		from, err = openStep(&origin{input: d.input, name: nameOf(d.input)}, nil)
	case from == nil, d.dresses && from.origin.input == "":
		from, err = openStep(&origin{input: sphere, name: nameOf(paths[0])}, nil)
	}
	if err != nil {
		return nil, err
	}
	next = &step{from.origin, from.doc.Clone(), from.base}
	if d.dresses {
		for key := range from.doc.Given() {
			if namesTextures(key) {
				next.doc.Unset(key)
			}
		}
	}
	for _, set := range d.sets {
		if err := next.doc.Set(set[0], set[1]); err != nil {
			return nil, err
		}
	}
	return next, nil
}

const sphere = "shape:sphere"

// isSwatch reports whether a step shows a texture set for its own sake.
func (s *step) isSwatch() bool {
	o := s.origin
	return o.example.Name == "" && (o.input == sphere || scenefile.KindOf(o.input) == scenefile.TextureSet)
}

func namesTextures(key string) bool {
	return strings.Contains(key, ".maps.") || key == "material.source"
}

// drop is an input, or none, and the settings to put on top.
type drop struct {
	input   string
	sets    [][2]string
	dresses bool // they replace the textures
}

// companions are the extensions of files that a model or elevation data may come with.
var companions = slices.Concat(sidecars, []string{".mtl", ".bin", ".ovr", ".txt", ".json", ".md"})

// sidecars are those of them that place or describe the image or the heights of the same name.
var sidecars = []string{".prj", ".xml", ".hdr", ".tfw", ".tifw", ".tiffw", ".pgw", ".pngw", ".jgw", ".jpgw", ".jpegw", ".wld"}

func isCompanion(path string) bool {
	return slices.Contains(companions, extension(path)) && !isPanorama(path)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func sortDrop(paths []string) (d drop, err error) {
	byKind := map[scenefile.Kind][]string{}
	for _, path := range paths {
		switch kind := scenefile.KindOf(path); {
		case kind == scenefile.SceneFile:
			return drop{input: path}, nil // the rest are its files
		case isPanorama(path):
			d.sets = append(d.sets, [2]string{"sky.source", path})
		case extension(path) == ".wgsl":
			d.sets = append(d.sets, [2]string{shaderKey(path), path})
		case !slices.Contains(companions, extension(path)):
			byKind[kind] = append(byKind[kind], path)
		}
	}
	if sets := byKind[scenefile.TextureSet]; sets != nil {
		d.sets, d.dresses = append(d.sets, [2]string{"material.source", sets[0]}), true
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

// addLoose takes several files for the maps of a texture set, or else for the tiles of the folder that they are in.
func (d *drop) addLoose(paths []string) error {
	dir := filepath.Dir(paths[0])
	set, err := material.Read(chosenFiles{os.DirFS(dir), paths})
	if err == nil && len(set.Files) > 1 {
		d.sets, d.dresses = append(d.sets, [2]string{"material.source", ""}), true
		for role, name := range set.Files {
			d.sets = append(d.sets, [2]string{"material.maps." + role, filepath.Join(dir, name)})
		}
		slices.SortFunc(d.sets, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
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

// chosenFiles is a folder that lists only some of its files.
type chosenFiles struct {
	fs.FS
	paths []string
}

func (c chosenFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(c.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return !slices.ContainsFunc(c.paths, func(path string) bool { return filepath.Base(path) == e.Name() })
	}), err
}

// isPanorama tells a sky from the header of raw heights, which is also called .hdr, and from an .exr of heights or a map.
func isPanorama(path string) bool {
	if extension(path) != ".hdr" && extension(path) != ".exr" {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return extension(path) == ".hdr" // reading it will say what is wrong
	}
	defer func() { _ = file.Close() }() // only read from
	if extension(path) == ".hdr" {
		head, _ := io.ReadAll(io.LimitReader(file, 2))
		return string(head) == "#?"
	}
	size, _ := file.Seek(0, io.SeekEnd)
	header, err := exr.Open(file, size)
	return err == nil && header.Width == 2*header.Height && len(header.Channels) >= 3
}

func shaderKey(path string) string {
	if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("fn displacement")) { // an error comes up again when it is loaded
		return "material.function"
	}
	return "material.surface"
}
