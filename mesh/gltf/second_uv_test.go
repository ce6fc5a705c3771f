package gltf_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
)

func TestSecondUVsSurviveAFile(t *testing.T) {
	box := mesh.Box(1)
	second := func(v mesh.Vertex) [2]float32 {
		return [2]float32{v.Position[0] + 2*v.Normal[2], v.Position[1] - v.Normal[0]}
	}
	for i, v := range box.Vertices {
		box.Vertices[i].UV2 = second(v)
	}
	for _, box.HasUV2 = range []bool{true, false} {
		var file bytes.Buffer
		if err := gltf.Write(&file, mesh.NewModel(box)); err != nil {
			t.Fatal(err)
		}
		model, err := gltf.Read(fstest.MapFS{"box.glb": {Data: file.Bytes()}}, "box.glb")
		if err != nil {
			t.Fatal(err)
		}
		got := model.Meshes[0]
		if got.HasUV2 != box.HasUV2 {
			t.Fatalf("HasUV2 is %t, and was %t", got.HasUV2, box.HasUV2)
		}
		for _, v := range got.Vertices {
			if got.HasUV2 && v.UV2 != second(v) {
				t.Fatalf("the vertex at %v has %v, and had %v", v.Position, v.UV2, second(v))
			}
		}
	}
}
