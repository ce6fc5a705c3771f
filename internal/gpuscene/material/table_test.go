package gpumaterial

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

func TestFailedUpdateLeavesNoFunctionBehind(t *testing.T) {
	withFunction, invalid := material.New(nil), material.New(nil)
	withFunction.Function = &wgsl.File{Path: "flat.wgsl", Text: "fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 { return 0.5; }"}
	invalid.Midlevel = 2
	table, err := New(gputest.Scope(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	if table.Update([]material.Material{withFunction, invalid}, vec.V3{}) == nil {
		t.Fatal("an invalid material is accepted")
	}
	if err := table.Update(nil, vec.V3{}); err != nil {
		t.Fatal(err)
	}
	if files := table.Program().Files; len(files) > 0 {
		t.Errorf("a table with no materials has the modules %v", files)
	}
}
