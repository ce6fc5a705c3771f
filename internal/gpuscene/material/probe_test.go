package gpumaterial

import (
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

func tableOf(t *testing.T, options Options, materials ...material.Material) *Table {
	t.Helper()
	table, err := NewWith(gputest.Scope(t), materials, options)
	if err == nil {
		err = table.Update(materials, vec.V3{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// probe evaluates a WGSL expression of `in`, a vec4f, for each input.
func probe(t *testing.T, table *Table, expression string, inputs [][4]float32) [][4]float32 {
	t.Helper()
	scope := gputest.Scope(t)
	shader := table.Program().With(table.ShadingProgram()).With(wgsl.Program{Constants: map[string]any{"MESHES": false, "TERRAIN": false}, Imports: []string{"probe"}, Files: map[string]wgsl.File{"probe": {Text: `
#import gpuscene/material/alpha
#import gpuscene/material/exact_parallax
@group(0) @binding(0) var<storage, read_write> values: array<vec4f>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&values) {
        let in = values[id.x];
        values[id.x] = ` + expression + `;
    }
}`}}}).Compile(scope)
	values := scope.BufferOf("values", gpu.Bytes(inputs), gpu.Storage)
	groups := []*gpu.Bindings{scope.Bindings(gpu.ReadWrite(values)), scope.Bindings(), table.Bindings}
	kernel := scope.Kernel(shader, "main", groups...)
	if err := scope.Err(); err != nil {
		t.Fatal(err)
	}
	commands := scope.Device().Begin()
	commands.Dispatch(kernel, len(inputs)/64+1, groups...)
	if err := commands.Submit(); err != nil {
		t.Fatal(err)
	}
	results, err := gpu.ReadAs[[4]float32](values, len(inputs))
	if err != nil {
		t.Fatal(err)
	}
	return results
}
