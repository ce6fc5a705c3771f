package scrub

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Use is how a scene uses a model's materials, by their names.
type Use struct {
	Drawn func(material string) bool // false if the scene replaces the material
	Named func(material string) bool // true if the scene refers to the material by name
}

// Folder is where a model's copy goes.
type Folder interface {
	fs.FS
	// Add stores the copy of a file and returns its name, which is numbered if other content already has the given name.
	Add(name string, data []byte) (string, error)
}

// modelCopy is one model being copied.
type modelCopy struct {
	from  fs.FS
	name  string
	to    Folder
	model *mesh.Model       // the parsed original
	drawn []bool            // by material index: whether it is drawn
	names []string          // by material index: its name in the copy
	added map[string]string // the name of each image's copy, by the original's name
}

// Model copies a mesh file that lies at the top of a folder, and the files that it draws from. It returns the copy's name.
// It reads the copy back, and fails rather than publish a model that differs.
func Model(from fs.FS, name string, use Use, to Folder) (string, error) {
	model, err := meshfile.Read(from, name)
	if err != nil {
		return "", err
	}
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return "", err
	}
	c := &modelCopy{from: from, name: name, to: to, model: model, added: map[string]string{}}
	c.chooseMaterials(use)
	switch strings.ToLower(path.Ext(name)) {
	case ".obj":
		data, err = c.obj(data)
	case ".ply":
		data, err = c.ply(data)
	case ".stl":
		data = scrubSTL(data)
	case ".gltf", ".glb":
		data, err = c.gltf(data)
	default:
		err = errors.New("this format cannot be published")
	}
	if err == nil {
		name, err = to.Add(name, data)
	}
	if err != nil {
		return "", err
	}
	copied, err := meshfile.Read(to, name)
	if err == nil {
		err = c.compare(copied)
	}
	if err != nil {
		return "", fmt.Errorf("it would not be the same without its comments and metadata (%w); export it afresh, or as .glb", err)
	}
	return name, nil
}

// chooseMaterials sets drawn and names.
func (c *modelCopy) chooseMaterials(use Use) {
	c.drawn = make([]bool, len(c.model.Materials))
	for _, m := range c.model.Meshes {
		for _, face := range m.Faces {
			if face.Material >= 0 {
				c.drawn[face.Material] = true
			}
		}
	}
	for i, m := range c.model.Materials {
		c.drawn[i] = c.drawn[i] && use.Drawn(m.Name)
		if strings.ContainsAny(m.Name, `/\`) && !use.Named(m.Name) { // some exporters name a material by its texture's path
			m.Name = fmt.Sprint("scarp-material-", i)
		}
		c.names = append(c.names, m.Name)
	}
}

// locate finds the file that an OBJ, MTL or PLY file refers to, as their readers do: at its path if that is within
// the model's folder, and else by its base name. It returns "" unless the reader used that file.
func (c *modelCopy) locate(from, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	for _, candidate := range []string{reference, reference[strings.LastIndex(reference, "/")+1:]} {
		name := path.Join(path.Dir(from), candidate)
		if _, err := fs.Stat(c.from, name); err == nil && !path.IsAbs(candidate) && !strings.Contains(candidate, ":") {
			if slices.Contains(c.model.Files, name) {
				return name
			}
			break
		}
	}
	return ""
}

// addImage copies an image, once, and returns the path to it from another file.
func (c *modelCopy) addImage(from, name string) (string, error) {
	if c.added[name] == "" {
		data, err := fs.ReadFile(c.from, name)
		if err == nil {
			data, err = scrubTexture(data)
		}
		if err == nil {
			c.added[name], err = c.to.Add(name, data)
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	reference, err := filepath.Rel(path.Dir(from), c.added[name])
	return filepath.ToSlash(reference), err
}
