package render_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// boxModel returns a box with one face in each of the materials. Any other faces have no material.
func boxModel(materials ...mesh.Material) *mesh.Model {
	model := mesh.NewModel(mesh.Box(4))
	model.Materials = materials
	for i := range materials {
		model.Meshes[0].Faces[i].Material = i
	}
	return model
}

func TestObjectsOfConvertsMaterials(t *testing.T) {
	paint, packed := solid(1, 2, 3), solid(4, 5, 6)
	first := mesh.DefaultMaterial()
	first.AlbedoMap = &mesh.Texture{Image: paint, Scale: [2]float64{2, 3}, Offset: [2]float64{0.1, 0.2}, Rotation: math.Pi / 2, WrapU: mesh.WrapMirror, WrapV: mesh.WrapClamp}
	first.MetallicRoughnessMap = &mesh.Texture{Image: packed}
	first.BaseColor, first.Metallic, first.Roughness, first.DoubleSided = [4]float64{0.1, 0.2, 0.3, 1}, 0.25, 0.75, true
	second := first
	second.AlbedoMap, second.DoubleSided = &mesh.Texture{Image: paint}, false
	third := first
	third.AlbedoMap = nil

	got := scarp.ObjectsOf(boxModel(first, second, third))[0].Materials
	if len(got) != 4 || got[3].Textures != nil || got[3].Color != [3]float64{1, 1, 1} {
		t.Fatalf("faces without a material did not get a plain one: %+v", got)
	}
	m := got[0]
	if want := (material.Placement{Scale: [2]float64{2, 3}, Offset: [2]float64{0.1, 0.2}, Rotation: 90, WrapU: material.Mirror, WrapV: material.Clamp}); m.UV != want {
		t.Errorf("placement %+v, want %+v", m.UV, want)
	}
	if m.Color != [3]float64{0.1, 0.2, 0.3} || m.Metallic != 0.25 || m.Roughness != 0.75 || m.Relief != 0 || m.Cull != material.CullNone || got[1].Cull != material.CullBack {
		t.Errorf("got %+v", m)
	}
	if set := m.Textures; set.Albedo != paint || set.Roughness != packed || set.Metallic != packed || set != got[1].Textures || set == got[2].Textures {
		t.Errorf("the sets are %+v, %+v and %+v", set, got[1].Textures, got[2].Textures)
	}
	for i := range got {
		if err := settings.Validate("material", &got[i]); err != nil {
			t.Error(err)
		}
	}
}

func TestObjectsOfDisplacesAsTheFileSays(t *testing.T) {
	source := mesh.DefaultMaterial()
	source.HeightMap, source.DisplacementBase, source.DisplacementGain = &mesh.Texture{Image: solid(255, 0, 0)}, -0.1, 0.4
	model := mesh.NewModel(mesh.Plane(1))
	model.Materials, model.Meshes[0].Faces[0].Material = []mesh.Material{source}, 0
	model.Instances = append(model.Instances, mesh.Instance{Transform: mesh.Scale(10, 10, 10)})

	out := must(newRenderer(t).Export(must(scarp.NewScene(nil, scarp.ObjectsOf(model)...)), scarp.ExportOptions{Tolerance: 0.01}))
	if lo, hi := out.Bounds(); math.Abs(lo[1]-0.3) > 1e-3 || math.Abs(hi[1]-3) > 1e-2 {
		t.Errorf("the planes lie at %g and %g, want 0.3 and 3", lo[1], hi[1])
	}

	source.DisplacementBase, source.DisplacementGain = 0, 0
	if relief := scarp.ObjectsOf(boxModel(source))[0].Materials[0].Relief; relief != 0.04 {
		t.Errorf("with no scale the relief is %g, want a hundredth of the size", relief)
	}
}

func TestEmissionAlphaAndStrengthsSurviveAnExport(t *testing.T) {
	source := mesh.DefaultMaterial()
	source.AlbedoMap = &mesh.Texture{Image: colorImage(1, func(_, _ float64) [4]float64 { return [4]float64{1, 0, 0.2, 0.4} })}
	source.EmissionMap, source.NormalMap, source.OcclusionMap = &mesh.Texture{Image: solid(9, 8, 7)}, &mesh.Texture{Image: tiltedNormalMap(0, 0)}, &mesh.Texture{Image: solid(70, 0, 0)}
	source.Emission, source.NormalScale, source.OcclusionStrength = [3]float64{4, 2, 1}, 0.5, 0.25
	source.AlphaMode, source.AlphaCutoff, source.BaseColor[3] = mesh.AlphaMask, 0.3, 0.9
	objects := scarp.ObjectsOf(boxModel(source))
	m := objects[0].Materials[0]
	if m.Alpha != (material.Alpha{Mode: material.AlphaCutout, Cutoff: 0.3, Opacity: 0.9}) || m.Emission != source.Emission ||
		m.NormalScale != 0.5 || m.OcclusionStrength != 0.25 || m.Textures.Emission != source.EmissionMap.Image {
		t.Fatalf("got %+v", m)
	}
	m.Textures.Roughness, m.Textures.RoughnessChannel, m.Textures.Smoothness = solid(0, 0, 55), material.ChannelBlue, true

	out := must(newRenderer(t).Export(must(scarp.NewScene(nil, objects...)), scarp.ExportOptions{Tolerance: 0.01}))
	got := out.Materials[slices.IndexFunc(out.Materials, func(m mesh.Material) bool { return m.AlbedoMap != nil })]
	if got.AlphaMode != mesh.AlphaMask || got.AlphaCutoff != 0.3 || got.BaseColor[3] != 0.9 || got.Emission != source.Emission ||
		got.NormalScale != 0.5 || got.OcclusionStrength != 0.25 {
		t.Errorf("exported %+v", got)
	}
	for texture, want := range map[*mesh.Texture]color.NRGBA{
		got.AlbedoMap: {255, 0, 51, 102}, got.EmissionMap: {9, 8, 7, 255}, got.MetallicRoughnessMap: {70, 200, 255, 255},
	} {
		if texel := texture.Image.At(0, 0); texel != want {
			t.Errorf("a map holds %v, not %v", texel, want)
		}
	}
}
