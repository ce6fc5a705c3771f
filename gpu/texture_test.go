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

// Shadow maps are written this way.
func TestAKernelWritesOneLayerAtATime(t *testing.T) {
	for _, flushBetween := range []bool{false, true} {
		device, scope := newScope(t)
		texture := scope.Texture(TextureSpec{Label: "layers", Width: 1, Height: 1, Layers: 3, Format: R32U, Usage: Writable})
		out := scope.Buffer("out", 12, Storage)
		writer := scope.Shader("write", `
			@group(0) @binding(0) var layer: texture_storage_2d_array<r32uint, write>;
			@group(0) @binding(1) var<storage> value: u32;
			@compute @workgroup_size(1) fn main() { textureStore(layer, vec2(0), 0, vec4(value)); }`)
		c := device.Begin()
		for i := range 3 {
			group := scope.Bindings(Written(scope.Layer(texture, i)), ReadOnly(scope.BufferOf("value", Bytes([]uint32{uint32(7 + i)}), Storage)))
			c.Dispatch(scope.Kernel(writer, "main", group), 1, group)
			if flushBetween {
				c.Flush()
			}
		}
		group := scope.Bindings(Sampled(texture), ReadWrite(out))
		c.Dispatch(scope.Kernel(scope.Shader("read", `
			@group(0) @binding(0) var layers: texture_2d_array<u32>;
			@group(0) @binding(1) var<storage, read_write> out: array<u32>;
			@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) { out[i] = textureLoad(layers, vec2(0), i, 0).x; }`), "main", group), 1, group)
		must(t, scope.Err())
		must(t, c.Submit())
		wantWords(t, out, 7, 8, 9)
	}
}
