package gpu

import (
	"slices"
	"testing"
)

func TestTextureWriteAndRead(t *testing.T) {
	_, scope := newScope(t)
	texture := scope.Texture(TextureSpec{Label: "odd rows", Width: 5, Height: 3, Format: RGBA8})
	must(t, scope.Err())
	texels := make([]byte, 5*3*4)
	for i := range texels {
		texels[i] = byte(i + 1)
	}
	must(t, texture.Write(0, 0, texels))
	got, err := texture.Read()
	must(t, err)
	if !slices.Equal(got, texels) {
		t.Errorf("read %v, want %v", got, texels)
	}
	wantOneLine(t, texture.Write(0, 0, texels[4:]), "bytes")
}

func TestWriteReachesItsMipAndLayer(t *testing.T) {
	device, scope := newScope(t)
	texture := scope.Texture(TextureSpec{Label: "array", Width: 2, Height: 2, Layers: 3, Mips: 2, Format: R32F})
	out := scope.Buffer("out", 12, Storage)
	bindings := scope.Bindings(Sampled(texture), ReadWrite(out))
	kernel := scope.Kernel(scope.Shader("load", `
		@group(0) @binding(0) var layers: texture_2d_array<f32>;
		@group(0) @binding(1) var<storage, read_write> out: array<u32>;
		@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
			out[id.x] = u32(textureLoad(layers, vec2i(0), i32(id.x), 1).x);
		}`), "main", bindings)
	must(t, scope.Err())
	must(t, texture.Write(1, 2, Bytes([]float32{42})))
	c := device.Begin()
	c.Dispatch(kernel, 3, bindings)
	must(t, c.Submit())
	wantWords(t, out, 0, 0, 42)
}
