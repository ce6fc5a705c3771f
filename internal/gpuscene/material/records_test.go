package gpumaterial

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

func TestMaterialsInATextureEqualThoseInABuffer(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 4, 2))
	m := material.New(&material.Set{Albedo: img, Height: img, Emission: img, DetailAlbedo: img})
	m.Color, m.Emission, m.Metallic, m.Roughness, m.Order, m.Sway, m.Translucency = [3]float64{0.1, 0.2, 0.3}, [3]float64{4, 5, 6}, 0.15, 0.25, 7, 0.35, 0.45
	m.UV = material.Placement{Scale: [2]float64{2, 3}, Offset: [2]float64{0.3, 0.7}, Rotation: 20, WrapU: material.Clamp, WrapV: material.Mirror}
	m.Hex.Enabled, m.Mapping, m.Midlevel, m.NormalScale, m.OcclusionStrength, m.Alpha.Opacity = true, material.MappingBiplanar, 0.4, 1.5, 0.8, 0.9
	m.Detail = material.Detail{Scale: [2]float64{9, 11}, Albedo: 0.55, NormalScale: 0.65}
	fields := strings.Fields(`m.origin_u,m.repeats_u m.origin_v,m.repeats_v m.color,m.relief vec2f(m.layers),m.midlevel,m.displaced
		m.min_height,m.max_height,m.metallic,m.roughness m.blend_offset,m.blend_exponent,m.height_strength,m.variation m.uv_from_u,m.uv_from_v
		m.uv_offset,vec2f(m.wrap) f32(m.parallax_steps),f32(m.options),f32(m.height_source),m.biplanar_limit m.hex_cells,m.hex_rotation,m.hex_sharpness
		m.alpha_cutoff,m.order,m.sway,m.translucency e.emission,e.opacity vec2f(e.extra_layers),vec2f(e.detail_layers)
		e.detail_scale,e.detail_albedo,e.detail_normal e.normal_scale,e.occlusion_strength,f32(e.surface_function),f32(e.first_parameter)
		f32(e.parallax_mode),f32(e.shallow_steps),f32(e.search_steps),e.parallax_bias`)
	if len(fields) != recordsPerMaterial {
		t.Fatalf("the test reads %d records of %d", len(fields), recordsPerMaterial)
	}
	expression := "vec4f(0.0)"
	for i, f := range fields {
		expression += fmt.Sprintf(" + f32(in.y == %d.0) * vec4f(%s)", i, strings.NewReplacer("m.", "material_at(u32(in.x)).", "e.", "extension_at(u32(in.x)).").Replace(f))
	}
	read := func(count, tileSizes int) [][4]float32 {
		materials := make([]material.Material, count)
		for i := range materials {
			materials[i] = m
			materials[i].TileSize += float64((count - 1 - i) % tileSizes)
		}
		table, eye := tableOf(t, Options{}, materials...), vec.V3{X: 1e6, Y: 2, Z: -3}
		move := func() {
			eye.X += 0.3
			if err := table.Update(materials, eye); err != nil {
				t.Fatal(err)
			}
		}
		if allocations := testing.AllocsPerRun(3, move); allocations > 0 && tileSizes <= uniformOrigins && runtime.GOOS != "js" {
			t.Errorf("%d materials: %g allocations for a new eye", count, allocations)
		}
		inputs := make([][4]float32, len(fields))
		for i := range inputs {
			inputs[i] = [4]float32{float32(count - 1), float32(i)}
		}
		return probe(t, table, expression, inputs)
	}
	buffer := read(uniformMaterials, 1)
	for _, tileSizes := range []int{uniformOrigins, uniformOrigins + 1} {
		if texture := read(5000, tileSizes); !slices.Equal(buffer, texture) || buffer[0][0] == 0 {
			t.Errorf("the buffer gives\n%v\nand the texture, with %d tile sizes,\n%v", buffer, tileSizes, texture)
		}
	}
}

func TestTooManyMaterialsAreRefusedBeforeAnyUpload(t *testing.T) {
	scope := gputest.Scope(t)
	before := scope.Device().Bytes()
	if _, err := New(scope, make([]material.Material, MaxMaterials+1)); err == nil || !strings.Contains(err.Error(), "65536 is the most") || scope.Device().Bytes() != before {
		t.Errorf("the error is %v, and %d bytes were taken", err, scope.Device().Bytes()-before)
	}
}
