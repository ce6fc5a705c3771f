package wgsl

import (
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

func TestConstantsReachTheGPU(t *testing.T) {
	scope := gputest.Scope(t)
	out := scope.Buffer("out", 12, gpu.Storage)
	group := scope.Bindings(gpu.ReadWrite(out))
	kernel := scope.Kernel(program(map[string]any{"ON": true, "COUNT": 7, "TINY": -1.5e-7}, "main", `
@group(0) @binding(0) var<storage, read_write> out: array<f32, 3>;
@compute @workgroup_size(1) fn main() { out = array(f32(ON), f32(COUNT), TINY); }`).Compile(scope), "main", group)
	c := scope.Device().Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, 1, group)
	if err := c.Submit(); err != nil {
		t.Fatal(err)
	}
	if got, err := gpu.ReadAs[float32](out, 3); err != nil || [3]float32(got) != [3]float32{1, 7, -1.5e-7} {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrorHasItsOwnFileAndLine(t *testing.T) {
	for name, c := range map[string]struct {
		statement string
		line      int
		mention   string
	}{
		"syntax":         {"let x = ;", 8, "expected expression"},
		"unknown name":   {"let x = nowhere;", 8, "nowhere"},
		"declared type":  {"let x: u32 = v.x;", 8, "u32"},
		"built-in call":  {"let x = dot(v, v.xy);", 8, "at `dot`: Argument 1 to Dot has an invalid type"},
		"operands":       {"let x = v + v.xy;", 8, "in faulty, at `v + v.xy`: Operation Add can't work with these operands"},
		"argument":       {"let x = helper(v);", 8, "at `helper(v)`: Argument 0 doesn't match its parameter's type"},
		"returned type":  {"if w > 0.0 { return 1u; }", 8, "at `1u`: The `return` value does not match"},
		"stored type":    {"w = v * 2.0;", 8, "at `v * 2.0`: The type of the value doesn't match"},
		"condition type": {"if v.x { w = 1.0; }", 8, "condition is not a boolean"},
		// Where the wrong value is a bare name, the compiler reports only where that was declared.
		"stored name": {"w = v;", 6, "in faulty, at `v`: The type of the value doesn't match"},
	} {
		faulty := "#import tess/types\n#if OFF\nskipped\n#endif\nfn helper(x: f32) -> f32 { return x; }\n" +
			"fn faulty(v: vec3f) -> f32 {\n  var w = 0.0;\n\t" + c.statement + "\n" + strings.Repeat("  w += 1.0;\n", 12) + "  return w;\n}\n"
		for path, p := range map[string]Program{
			"main.wgsl": program(map[string]any{"OFF": false}, "main", faulty),
			"part.wgsl": program(map[string]any{"OFF": false}, "main", "// one\n#import part\nfn after() {}", "part", faulty),
		} {
			t.Run(name+" in "+path, func(t *testing.T) {
				scope := gputest.Scope(t)
				if p.Compile(scope) != nil {
					t.Fatal("it compiles")
				}
				wantError(t, scope.Err(), path, c.line, c.mention)
			})
		}
	}
}

func TestErrorInBuiltInModule(t *testing.T) {
	// The line of tess/view that first reads Bounds.a is valid until the type is replaced.
	view, err := builtin.ReadFile("tess/view.wgsl")
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(string(view), "b.a)")
	for members, mention := range map[string]string{"": "`a`", "a: vec2f,": "Dot"} {
		scope := gputest.Scope(t)
		program(nil, "main", "#import tess/view", "tess/types", "struct Bounds { "+members+" b: vec3f, c: vec3f, reach: vec3f }").Compile(scope)
		wantError(t, scope.Err(), "wgsl/tess/view.wgsl", 1+strings.Count(before, "\n"), mention)
	}
}
