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
	if !slices.EqualFunc(c.model.Meshes, copied.Meshes, sameMesh) || !slices.Equal(c.model.Instances, copied.Instances) {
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
