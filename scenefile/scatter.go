package scenefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// scatterInputs holds the settings of a scatter that name things, and so are not fields of [scarp.Scatter].
type scatterInputs struct {
	Name      string            `key:"name" level:"advanced" help:"What --set scatter.NAME.KEY calls it"`
	Source    string            `key:"source" file:"true" help:"A mesh file, a shape, or builtin:conifer, builtin:broadleaf, builtin:bush, builtin:grass or builtin:boulder"`
	Mask      string            `key:"mask" file:"true" level:"advanced" help:"An image that is stretched over the terrain, whose brightness is the share of the copies that remain"`
	Layer     string            `key:"layer" help:"The terrain layer that copies stand on: its index from 0, its material's name, or grass, stones, rock or snow; any if empty"`
	Materials map[string]string `key:"materials" help:"The named material that replaces the model's material NAME"`
}

// scatter makes one [[scatter]] member. The material settings outside it are the ground's, and do not apply.
func (d *Document) scatter(l *loader, member entry, ground *terrain.Terrain) (s *scarp.Scatter, err error) {
	defer func() { err = d.locate(err, d.withMaterials(member)...) }()
	own, inputs := d.settingsUnder(member.key, ""), scatterInputs{}
	own.applyTo("", &inputs)
	p := defaultPlacement()
	p.Source, p.Materials = inputs.Source, inputs.Materials
	restore := l.withSettings(l.given.without("material."))
	defer restore()
	parts, err := d.objectsWithMaterials(l, member, p, false)
	if err != nil {
		return nil, err
	}
	merged, err := d.mergedMesh(l, member, inputs.Source)
	if err != nil {
		return nil, err
	}
	// A model's objects have the same list of materials, except for the relief, which follows their scale.
	s, err = scarp.NewScatter(0, &scarp.Object{Mesh: merged, Transform: mesh.Identity(), Materials: parts[0].Materials})
	if err != nil {
		return nil, err
	}
	own.without("layer").applyTo("", s)
	if !own.has("density") {
		s.Density = l.usualDensity(member.key, inputs.Source, s)
	}
	s.Layers, err = d.layerIndexes(l, inputs.Layer, ground)
	if err != nil {
		return nil, settingErrorf("%s.layer: %w", member.key, err)
	}
	if inputs.Mask != "" {
		s.Mask, _, err = l.openImage(inputs.Mask)
	}
	return s, err
}

// mergedMesh returns a source as one mesh. It is the same from one build to the next, and so stays on the GPU.
func (d *Document) mergedMesh(l *loader, member entry, source string) (*mesh.Mesh, error) {
	type mergedKey struct {
		model *mesh.Model
		unit  float64
		up    mesh.Axis
	}
	defer l.withSettings(slices.Concat(l.given, d.settingsUnder(member.key, "mesh.")))()
	shared, err := l.sharedModel(source)
	if err != nil {
		return nil, err
	}
	return cached(l, mergedKey{shared, l.Unit, l.Up}, func() (*mesh.Mesh, error) {
		model, err := l.model(source)
		if err != nil {
			return nil, err
		}
		merged, err := flatten.Model(model)
		if err == nil && len(merged.Faces) == 0 {
			return nil, fmt.Errorf("%s has no faces to scatter", source)
		} else if err != nil {
			return nil, fmt.Errorf("%s cannot be scattered: %w", source, err)
		}
		return merged, nil
	})
}

// usualDensity returns a built-in model's natural density, or else guesses one from the size of the copies.
func (l *loader) usualDensity(key, source string, s *scarp.Scatter) float64 {
	if model := builtinModel(source); model != nil {
		return model.Density
	}
	const cover, minWidth = 0.05, 0.1 // of the ground, and metres
	lo, hi := mesh.NewModel(s.Mesh).Bounds()
	width := max(max(hi[0]-lo[0], hi[2]-lo[2])*s.Size[1], minWidth)
	density := twoDigits(cover / (width * width))
	l.notef("%s has no density; using %s.density=%g", source, key, density)
	return density
}

// layerIndexes returns the index that is given, or those of all the layers with a name.
func (d *Document) layerIndexes(l *loader, name string, ground *terrain.Terrain) (found []int, _ error) {
	if name == "" {
		return nil, nil
	}
	if index, err := strconv.Atoi(name); err == nil {
		if count := len(ground.Layers); index < 0 || index >= count {
			return nil, fmt.Errorf("there is no layer %d; the terrain has %d, counted from 0", index, count)
		}
		return []int{index}, nil
	}
	members := d.membersOf(layersKey)
	var names []string
	for i := range ground.Layers {
		candidates := []string{l.builtinName(&ground.Layers[i].Material)}
		if i < len(members) {
			candidates = append(candidates, d.value(members[i].key+".material.name"))
		}
		if slices.Contains(candidates, name) {
			found = append(found, i)
		}
		names = append(names, candidates...)
	}
	if found != nil {
		return found, nil
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
	return nil, fmt.Errorf("no layer is named %q; give %s", name, strings.Join(append(names, "an index from 0"), ", or "))
}

// builtinName returns the name of the built-in material that a material was made from, or "".
func (l *loader) builtinName(m *material.Material) string {
	if m.Textures == nil || m.Textures.Files != nil {
		return ""
	}
	for _, name := range []string{"grass", "stones", "rock", "snow"} { // snow is last, since it may not have been generated
		if l.builtin(builtinPrefix+name)().Textures.Albedo == m.Textures.Albedo {
			return name
		}
	}
	return ""
}
