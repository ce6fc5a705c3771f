package gltf_test

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

func TestInstanceColoursOfEachType(t *testing.T) {
	const last = `"type": "VEC4", "count": 4}`
	for accessor, want := range map[string][]float64{
		`"bufferView": 0, "componentType": 5126, "type": "VEC3"`:                                       {1, 1, 0},
		`"bufferView": 2, "byteOffset": 16, "componentType": 5121, "normalized": true, "type": "VEC4"`: {1, 0.2, 0},
		`"bufferView": 2, "byteOffset": 12, "componentType": 5123, "normalized": true, "type": "VEC3"`: {1, 0.2, (51<<8 + 255) / 65535.0},
	} {
		m := reader.Read(t, edited(t, last, last+`, {`+accessor+`, "count": 4}`,
			`{"mesh": 0}`, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_COLOR_0": 9}}}}`)...)
		meshtest.Near(t, accessor, m.Instances[2].Color[:], 1e-4, want...)
	}
}

func TestManyInstancesShareAFewNodes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2)).Float64
	m := &mesh.Model{Meshes: []*mesh.Mesh{mesh.Box(1)}}
	for i := range 500 {
		place := mesh.Translate(500_000+40*float64(i), 1000*r(), -5_000_000*float64(i%2))
		in := mesh.Instance{Transform: place.Mul(mesh.Rotate([3]float64{r(), r(), r()}, 360*r())).Mul(mesh.Scale(1+r(), 2, float64(i%3*2-1)))}
		if i%5 > 0 {
			in.Color = &[3]float64{r(), r(), 3}
		}
		m.Instances = append(m.Instances, in)
	}
	back, file := export(t, m)
	if nodes := bytes.Count(file, []byte(`"TRANSLATION"`)); len(back.Instances) != 500 || len(back.Meshes) != 1 || nodes > 8 {
		t.Fatalf("%d instances of %d meshes, in %d nodes", len(back.Instances), len(back.Meshes), nodes)
	}
	slices.SortFunc(back.Instances, func(a, b mesh.Instance) int { return cmp.Compare(a.Transform[12], b.Transform[12]) })
	for i, in := range m.Instances {
		meshtest.Near(t, "transform", back.Instances[i].Transform[:], 5e-4, in.Transform[:]...)
		meshtest.Near(t, "colour", back.Instances[i].Color[:], 1e-6, cmp.Or(in.Color, &[3]float64{1, 1, 1})[:]...)
	}
}
