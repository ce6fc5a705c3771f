package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/builtin"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

const shapeSize = 2 // metres across

// shapes are the built-in meshes. Their UV repeats keep a square texture roughly square, and about as wide as the shape.
var shapes = map[string]struct {
	mesh    func() *mesh.Mesh
	repeats [2]float64
}{
	shapePrefix + "plane":  {func() *mesh.Mesh { return mesh.Plane(2) }, [2]float64{1, 1}},
	shapePrefix + "box":    {func() *mesh.Mesh { return mesh.Box(2) }, [2]float64{1, 1}},
	shapePrefix + "sphere": {func() *mesh.Mesh { return mesh.Sphere(1) }, [2]float64{3, 1.5}},
	shapePrefix + "torus":  {func() *mesh.Mesh { return mesh.Torus(0.7, 0.3) }, [2]float64{3, 1}},
}

// LoadModel is the part of [Load] that reads a mesh file or makes a shape or a built-in model, in metres with Y up.
func LoadModel(input string, sets []string) (model *mesh.Model, notes []string, err error) {
	l, err := newLoader(sets)
	if err != nil {
		return nil, nil, err
	}
	model, err = l.model(input)
	return model, l.notes, err
}

// sharedModel returns the model of an input as it was read.
func (l *loader) sharedModel(input string) (*mesh.Model, error) {
	type modelPath string
	return cached(l, modelPath(input), func() (*mesh.Model, error) {
		if shape, ok := shapes[input]; ok {
			return mesh.NewModel(shape.mesh()), nil
		} else if strings.HasPrefix(input, shapePrefix) {
			return nil, settingErrorf("%s: the shapes are plane, sphere, box and torus", input)
		} else if strings.HasPrefix(input, builtinPrefix) {
			return l.generateModel(input)
		}
		return l.readModel(input)
	})
}

// builtinModel returns the built-in model that an input names, or nil.
func builtinModel(input string) *builtin.Model {
	if name, ok := strings.CutPrefix(input, builtinPrefix); ok {
		return builtin.Find(name)
	}
	return nil
}

// generateModel makes a built-in model, whose materials have only their names.
func (l *loader) generateModel(input string) (*mesh.Model, error) {
	made := builtinModel(input)
	if made == nil {
		_, err := scarp.Builtin(strings.TrimPrefix(input, builtinPrefix))
		return nil, settingErrorf("%s: %w", input, err)
	}
	l.willRead(input)
	shape, _ := made.Make()
	model := mesh.NewModel(shape)
	for _, name := range made.MaterialNames {
		model.Materials = append(model.Materials, mesh.DefaultMaterial())
		model.Materials[len(model.Materials)-1].Name = name
	}
	return model, nil
}

// model returns an input's model in metres with Y up. Only its instances are its own; the rest is shared.
func (l *loader) model(input string) (*mesh.Model, error) {
	shared, err := l.sharedModel(input)
	if err != nil {
		return nil, err
	}
	target, _ := filepath.EvalSymlinks(input) // the file may be gone since it was read
	hasUnits := meshformat.ByExtension(cmp.Or(target, input)).MetresYUp
	if settled := l.given.has("mesh.unit") && l.given.has("mesh.up"); isPath(input) && !hasUnits && !settled {
		l.notef("%s has no unit or up axis; using mesh.unit=%g and mesh.up=%s", input, l.Unit, l.Up)
	}
	model := *shared
	model.Instances = slices.Clone(shared.Instances)
	if err := model.Convert(l.Unit, l.Up); err != nil {
		return nil, fmt.Errorf("%s: %w", input, err)
	}
	return &model, nil
}

// readModel lets a file refer to nothing outside its own folder, even by a symbolic link.
func (l *loader) readModel(path string) (*mesh.Model, error) {
	l.willRead(path)
	target, err := filepath.EvalSymlinks(path) // the user's own link may lead anywhere
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // only read from
	model, err := meshfile.Read(recordingFS{root.FS(), filepath.Dir(target), l}, filepath.Base(target))
	if err != nil {
		return nil, err
	}
	l.notes = append(l.notes, model.Notes...)
	return model, nil
}

// noteLosses adds a note for each feature of a model's materials that [scarp.ObjectsOf] cannot keep.
func (l *loader) noteLosses(materials []mesh.Material) {
	for _, loss := range []struct {
		what    string
		applies func(m *mesh.Material) bool
	}{
		{"all maps lie as the first does, though the file places them differently", placementsDiffer},
		{"a height map has no scale, so material.relief is a guess", func(m *mesh.Material) bool {
			return m.HeightMap != nil && m.DisplacementBase == 0 && m.DisplacementGain == 0 && !l.given.has("material.relief")
		}},
		{"displacement is changed, since its base must lie between 0 and minus a positive gain", func(m *mesh.Material) bool {
			return m.HeightMap != nil && (m.DisplacementBase > 0 || m.DisplacementBase < -m.DisplacementGain)
		}},
	} {
		var names []string
		for i := range materials {
			if loss.applies(&materials[i]) {
				names = append(names, materials[i].Name)
			}
		}
		if len(names) == 1 {
			l.notef("material %q: %s", names[0], loss.what)
		} else if len(names) > 1 {
			l.notef("material %q and %d more: %s", names[0], len(names)-1, loss.what)
		}
	}
}

func placementsDiffer(m *mesh.Material) bool {
	maps := slices.DeleteFunc([]*mesh.Texture{m.AlbedoMap, m.NormalMap, m.HeightMap, m.MetallicRoughnessMap, m.OcclusionMap, m.EmissionMap},
		func(t *mesh.Texture) bool { return t == nil })
	return slices.ContainsFunc(maps, func(t *mesh.Texture) bool {
		first := maps[0]
		return t.Offset != first.Offset || t.Scale != first.Scale || t.Rotation != first.Rotation || t.WrapU != first.WrapU || t.WrapV != first.WrapV
	})
}
