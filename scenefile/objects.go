package scenefile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// objects makes an object for each instance in the model of one [[objects]] member.
// If the member is alone in the scene, the settings that have no effect on it get a note.
func (d *Document) objects(l *loader, member entry, ground *terrain.Terrain, alone bool) (objects []*scarp.Object, err error) {
	defer func() { err = d.locate(err, d.withMaterials(member)...) }()
	p := defaultPlacement()
	d.settingsUnder(member.key, "").applyTo("", &p)
	objects, err = d.objectsWithMaterials(l, member, p, alone)
	if err != nil {
		return nil, err
	}
	if p.OnGround && ground == nil {
		l.notef("%s.on_ground has no effect without terrain.source", member.key)
	} else if p.OnGround {
		p.Position[1] += ground.HeightAt(p.Position[0], p.Position[2])
	}
	move := mesh.Translate(p.Position[0], p.Position[1], p.Position[2])
	for axis, degrees := range slices.Backward(p.Rotation[:]) {
		var about [3]float64
		about[axis] = 1
		move = move.Mul(mesh.Rotate(about, degrees))
	}
	for _, object := range objects {
		object.Transform = move.Mul(object.Transform)
		if white := defaultPlacement().Color; p.Color != white {
			own := cmp.Or(object.Color, &white)
			const maxColor = 16 // the top of the setting's range
			object.Color = &[3]float64{min(own[0]*p.Color[0], maxColor), min(own[1]*p.Color[1], maxColor), min(own[2]*p.Color[2], maxColor)}
		}
	}
	return objects, nil
}

// objectsWithMaterials makes the objects of a member's source at a placement's scale, with their materials.
func (d *Document) objectsWithMaterials(l *loader, member entry, p placement, alone bool) ([]*scarp.Object, error) {
	own, general, materialName := d.settingsUnder(member.key, ""), l.given, d.value(member.key+".material.name")
	defer l.withSettings(slices.Concat(general, d.settingsUnder(member.key, "mesh."), d.namedMaterial(materialName), own))()

	model, objects, fit, err := l.scaledObjects(p)
	if err != nil {
		return nil, err
	}
	lists, noEffect, err := l.assignMaterials(objects, model, fit, materialName != "")
	if err != nil {
		return nil, err
	}
	withUV := slices.ContainsFunc(model.Meshes, func(m *mesh.Mesh) bool { return m.HasUV })
	if len(lists) > 0 {
		l.recordMaterial(d.materialKey(member, alone), &(*lists[0])[0], withUV, false)
	}
	if alone && p.Materials == nil {
		for _, why := range slices.Sorted(maps.Keys(noEffect)) {
			l.noteNoEffect(why, l.given.under(noEffect[why]...))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Materials)) {
		restore := l.withSettings(slices.Concat(general, d.namedMaterial(p.Materials[name])))
		m, err := l.replaceMaterial(lists, model, fit, name)
		l.recordMaterial(materialsKey+"."+p.Materials[name], m, withUV, false)
		restore()
		if err != nil {
			return nil, err
		}
	}
	for i, object := range objects {
		object.Materials = *lists[i]
	}
	return objects, nil
}

// modelFit describes a model, so that a material's defaults can suit it.
type modelFit struct {
	source    string
	size      float64    // metres that one repeat should span
	repeats   [2]float64 // across a shape's UVs
	stretched bool       // it is scaled unevenly, so its UVs would distort a texture
}

// scaledObjects makes a model's objects with the placement's scale applied first, since the relief of its own materials depends on its size.
func (l *loader) scaledObjects(p placement) (*mesh.Model, []*scarp.Object, modelFit, error) {
	type setKey struct {
		mesh  *mesh.Mesh // the first of its model
		index int
	}
	model, err := l.model(p.Source)
	if err != nil {
		return nil, nil, modelFit{}, err
	}
	scaled := *model
	scaled.Instances = slices.Clone(model.Instances)
	for i := range scaled.Instances {
		scaled.Instances[i].Transform = mesh.Scale(p.Scale[0], p.Scale[1], p.Scale[2]).Mul(scaled.Instances[i].Transform)
	}
	objects := scarp.ObjectsOf(&scaled)
	if made := builtinModel(p.Source); made != nil { // a model's own materials cannot sway or pass light
		_, materials := made.Make()
		objects[0].Materials = slices.Clone(materials)
	}
	for _, object := range objects {
		for i := range object.Materials {
			m := &object.Materials[i]
			m.Textures, _ = cached(l, setKey{model.Meshes[0], i}, func() (*material.Set, error) { return m.Textures, nil })
		}
	}
	if shape, ok := shapes[p.Source]; ok {
		return model, objects, shapeFit(p, shape.repeats, l.Unit), nil
	}
	lo, hi := recentre.Bounds(&scaled)
	return model, objects, modelFit{source: p.Source, size: max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])}, nil
}

// shapeFit gives a small shape smaller textures, and a large one more repeats.
func shapeFit(p placement, repeats [2]float64, unit float64) modelFit {
	x, y, z := math.Abs(p.Scale[0]), math.Abs(p.Scale[1]), math.Abs(p.Scale[2])
	f := modelFit{source: p.Source, repeats: repeats, size: shapeSize * unit * min(max(x, y, z), 1)}
	switch {
	case p.Source == shapePrefix+"plane":
		small := min(max(x, z), 1)
		f.size, f.repeats = shapeSize*unit*small, [2]float64{x / small, z / small}
	case x == y && y == z:
		whole := min(max(math.Round(x), 1), 1e5) // whole repeats meet at the UV seam
		f.repeats = [2]float64{whole * repeats[0], whole * repeats[1]}
	default:
		f.stretched = true
	}
	return f
}

// replaceMaterial replaces a model's own material of some name with one made from the settings in force.
func (l *loader) replaceMaterial(lists []*[]material.Material, model *mesh.Model, f modelFit, name string) (*material.Material, error) {
	var names []string
	for _, m := range model.Materials {
		names = append(names, m.Name)
	}
	if names == nil {
		return nil, fmt.Errorf("materials.%s: %s has no materials of its own; use the key material", name, f.source)
	} else if !slices.Contains(names, name) {
		return nil, fmt.Errorf("materials.%s: %s has no material %q; the nearest is %s", name, f.source, name, settings.Nearest(name, names))
	}
	sources, err := l.loadMaterialSources()
	if _, errMapping := l.checkMapping(f.source, model); err != nil || errMapping != nil {
		return nil, cmp.Or(err, errMapping)
	}
	replacement := l.fittedMaterial(sources, f)
	l.applySources(&replacement, sources, replacement)
	for _, list := range lists {
		for len(*list) <= len(names) { // faces with no material keep the last
			*list = append(*list, (*list)[len(*list)-1])
		}
		for i := range names {
			if names[i] == name {
				(*list)[i] = replacement
			}
		}
	}
	return &replacement, nil
}
