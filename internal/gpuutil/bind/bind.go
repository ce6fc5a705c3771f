// Package bind makes bind groups by name, so that shader modules shared by several passes need no table of numbers.
//
// A module declares a resource with a constant for its number:
//
//	@group(0) @binding(AT_SHADOW_MAPS) var shadow_maps: texture_2d_array<u32>;
//
// Each pass that uses the module lists the resource as "shadow_maps". Its group supplies the constant.
// A resource that the pass forgets is a compile error at that line, and one that the shader does not declare is harmless.
package bind

import (
	"maps"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// Set is resources by their WGSL names.
type Set map[string]gpu.Binding

// Group is a bind group and the numbers of its resources. Groups with the same names have the same numbers.
type Group struct {
	Bindings *gpu.Bindings
	// Numbers holds the AT_ constants. Add it to a shader's program.
	Numbers wgsl.Program
}

// New makes a @group(0) of the union of some sets. Check the scope's error.
func New(scope *gpu.Scope, sets ...Set) *Group {
	all := Set{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	var bindings []gpu.Binding
	var padding gpu.Binding // the last uniform buffer
	numbers, uniforms := map[string]any{}, 0
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name].IsConstants() {
			if uniforms == faultyUniform-1 {
				bindings = appendPadding(scope, bindings, padding, 1)
			}
			padding, uniforms = all[name], uniforms+1
		}
		numbers["AT_"+strings.ToUpper(name)] = len(bindings)
		bindings = append(bindings, all[name])
	}
	if uniforms < faultyUniform { // it would otherwise be one of the next group's
		bindings = appendPadding(scope, bindings, padding, faultyUniform-uniforms)
	}
	return &Group{scope.Bindings(bindings...), wgsl.Program{Constants: numbers}}
}

// Mesa 22.3's software adapter notes the uniforms that a shader branches on in an array that it indexes with the wrong stride
// (lvp_inline_uniforms.c). For a pipeline's fourth uniform buffer it overwrites its own counts, and crashes at the first draw.
// So on a software adapter that place goes to a binding that no shader reads.
const faultyUniform = 4

// appendPadding binds a uniform buffer again some times, or a new one if it is given none.
func appendPadding(scope *gpu.Scope, bindings []gpu.Binding, padding gpu.Binding, count int) []gpu.Binding {
	if !scope.Device().Info().Software {
		return bindings
	}
	if !padding.IsConstants() {
		padding = Words(scope, "padding")
	}
	return append(bindings, slices.Repeat([]gpu.Binding{padding}, count)...)
}

// Words binds up to four numbers that never change as a uniform of 16 bytes.
func Words(scope *gpu.Scope, label string, words ...uint32) gpu.Binding {
	var padded [4]uint32
	copy(padded[:], words)
	return gpu.Constants(scope.BufferOf(label, gpu.BytesOf(&padded), gpu.Uniform))
}
