package gltf_test

import (
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

func TestNestedNodesKeepSurveyCoordinates(t *testing.T) {
	const parent = `{"matrix": [1,0,0,0, 0,0,-1,0, 0,1,0,0, -2694045.117,-4293642.309,3857878.451,1], "children": [1]}, `
	for child, far := range map[string]float64{
		`{"mesh": 0, "translation": [0.001, 0.002, 0.003]}`: 1,
		// The square's corners are also the places of four instances.
		`{"mesh": 0, "translation": [0.001, 0.002, 0.003], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`: 2,
	} {
		lo, hi := reader.Read(t, edited(t, `{"mesh": 0}`, parent+child)...).Bounds()
		meshtest.Near(t, "least corner", lo[:], 1e-6, -2694045.116, -4293642.306, 3857878.449-far)
		meshtest.Near(t, "greatest corner", hi[:], 1e-6, -2694045.116+far, -4293642.306, 3857878.449)
	}
}
