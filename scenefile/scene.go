package scenefile

import (
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

var defaultLightPosition = scarp.Vec3{X: 2, Y: 4, Z: 3}

// Scene reads the files that the document names and makes the scene. The notes are as for [Load].
func (d *Document) Scene() (scene *scarp.Scene, notes []string, err error) {
	l := loaderOf(d)
	scene, err = d.load(l)
	if err != nil {
		return nil, nil, err
	}
	return scene, l.notes, nil
}

func (d *Document) load(l *loader) (scene *scarp.Scene, err error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	scene, err = d.geometry(l)
	if err != nil {
		return nil, err
	}
	for _, member := range d.membersOf(lightsKey) {
		scene.Lights = append(scene.Lights, lightOf(d.settingsUnder(member.key, "")))
	}
	l.given.applyTo("", scene)
	for _, step := range extensionSteps {
		if err := step(l, scene); err != nil {
			return nil, d.locate(err)
		}
	}
	if err := scene.Validate(); err != nil {
		return nil, d.locate(SettingError{err})
	}
	l.noteStaleLightmap(scene)
	return scene, nil
}

// geometry makes a scene with the document's terrain, objects and scatter.
func (d *Document) geometry(l *loader) (scene *scarp.Scene, err error) {
	members, scatters := d.membersOf(objectsKey), d.membersOf(scatterKey)
	var ground *terrain.Terrain
	switch {
	case l.Terrain != "" || len(members) == 0:
		scene, err = d.terrainScene(l, len(members)+len(scatters) > 0)
		if err != nil {
			return nil, err
		}
		ground = scene.Terrain
	case len(scatters) > 0:
		return nil, d.errorf(scatters[0], "it has no terrain to stand on; give terrain.source, such as %s", landscape)
	default:
		l.noteNoEffect("on a mesh, without terrain.source", l.given.under("terrain."))
		if len(d.membersOf(layersKey)) > 0 {
			l.notef("%s have no effect without terrain.source", layersKey)
		}
	}
	if err := d.checkInstances(l, members); err != nil {
		return nil, err
	}
	var objects []*scarp.Object
	for _, member := range members {
		more, err := d.objects(l, member, ground, len(members) == 1 && ground == nil)
		if err != nil {
			return nil, err
		}
		objects = append(objects, more...)
	}
	if scene == nil {
		scene, err = scarp.NewScene(nil, objects...)
		return scene, d.locate(err)
	}
	scene.Objects = append(scene.Objects, objects...)
	for _, member := range scatters {
		scatter, err := d.scatter(l, member, ground)
		if err != nil {
			return nil, err
		}
		scene.Scatter = append(scene.Scatter, scatter)
	}
	return scene, nil
}

func (d *Document) terrainScene(l *loader, withObjects bool) (*scarp.Scene, error) {
	source, given := l.Terrain, l.given
	if source == landscape {
		source = ""
	}
	if withObjects { // these settings are meant for the objects
		given = given.without("mesh.", "tessellation.smoothing", "material.uv.", "material.cull", "material.front_face", "material.cube_map", "material.function")
		given = slices.DeleteFunc(given, func(pair [2]string) bool { return pair == [2]string{"material.mapping", string(material.MappingUV)} })
	}
	defer l.withSettings(given)()
	for _, member := range d.membersOf(layersKey) {
		own := d.settingsUnder(member.key, "")
		restore := l.withSettings(slices.Concat(given, d.namedMaterial(d.value(member.key+".material.name")), own))
		layer, err := l.layer(own)
		l.recordMaterial(d.materialKey(member, false), &layer.Material, false, true)
		restore()
		if err != nil {
			return nil, d.locate(err, d.withMaterials(member)...)
		}
		l.layers = append(l.layers, layer)
	}
	scene, err := l.terrainScene(source)
	if err != nil {
		return nil, d.locate(err)
	}
	if l.layers != nil {
		scene.Terrain.Layers = l.layers
	} else {
		l.recordMaterial("material", &scene.Terrain.Materials()[0], false, true)
	}
	return scene, nil
}

func (l *loader) layer(own overrides) (layer terrain.Layer, err error) {
	sources, err := l.loadMaterialSources()
	if err != nil {
		return layer, err
	}
	own.applyTo("", &layer)
	layer.Material = sources.material()
	sources.applyTo(&layer.Material)
	l.given.applyTo("material", &layer.Material)
	return layer, nil
}

// namedMaterial returns a named material's settings under the key material.
func (d *Document) namedMaterial(name string) overrides {
	return d.settingsUnder(materialsKey+"."+name, "material.")
}

// withMaterials lists a member and the named materials that it uses.
func (d *Document) withMaterials(member entry) []entry {
	list := []entry{member}
	for _, pair := range d.settingsUnder(member.key, member.key+".") {
		if d.referencedCollection(entry{key: pair[0], value: pair[1]}) == materialsKey {
			list = append(list, entry{key: materialsKey + "." + pair[1]})
		}
	}
	return list
}

// lightOf makes a light about as bright at its target as the sun, unless its intensity is given.
func lightOf(given overrides) scarp.Light {
	placed := scarp.NewLight(scarp.PointLight, defaultLightPosition)
	given.applyTo("", &placed)
	light := scarp.NewLight(placed.Kind, placed.Position.Sub(placed.Target))
	light.Position = placed.Position
	given.applyTo("", &light)
	return light
}
