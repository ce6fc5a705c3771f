package scrub

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp/mesh"
)

// compare returns an error unless a copy draws as the original does.
func (c *modelCopy) compare(copied *mesh.Model) error {
	sameMesh := func(a, b *mesh.Mesh) bool {
		x, y := *a, *b
		x.Name, x.Vertices, x.Faces, y.Name, y.Vertices, y.Faces = "", nil, nil, "", nil, nil // these are too long for reflection
		return reflect.DeepEqual(x, y) && slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Faces, b.Faces)
	}
	if !slices.EqualFunc(c.model.Meshes, copied.Meshes, sameMesh) || !slices.EqualFunc(c.model.Instances, copied.Instances, sameInstance) {
		return errors.New("its shape differs")
	}
	if len(copied.Materials) != len(c.model.Materials) {
		return errors.New("its materials differ")
	}
	for i, m := range c.model.Materials {
		if c.drawn[i] && !reflect.DeepEqual(withoutNameAndImageData(m), withoutNameAndImageData(copied.Materials[i])) {
			return fmt.Errorf("its material %q differs", m.Name)
		}
	}
	return nil
}

func sameInstance(a, b mesh.Instance) bool {
	return a.Mesh == b.Mesh && a.Transform == b.Transform && reflect.DeepEqual(a.Color, b.Color)
}

// withoutNameAndImageData returns a material without the parts that scrubbing changes: its name and its encoded images.
func withoutNameAndImageData(m mesh.Material) mesh.Material {
	m.Name = ""
	for _, t := range []**mesh.Texture{&m.AlbedoMap, &m.NormalMap, &m.MetallicRoughnessMap, &m.OcclusionMap, &m.EmissionMap, &m.HeightMap} {
		if *t != nil {
			*t = new(**t)
			(*t).Encoded = nil
		}
	}
	return m
}
