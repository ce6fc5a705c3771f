package bind

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/wgsl"
)

// The kernel branches on the second word of every uniform, which crashes Mesa 22.3 if one of them is the pipeline's fourth.
func TestShadersFindResourcesByName(t *testing.T) {
	scope := gputest.Scope(t)
	sum := scope.Buffer("sum", 4, gpu.Storage)
	set := Set{"not_declared": gpu.ReadOnly(scope.Buffer("spare", 4, gpu.Storage))}
	declarations, body := "@group(0) @binding(AT_SUM) var<storage, read_write> sum: array<u32>;\n", ""
	for i, name := range []string{"e", "d", "c", "b", "a"} {
		set[name] = Words(scope, name, 0, uint32(i+1))
		declarations += fmt.Sprintf("@group(0) @binding(AT_%s) var<uniform> %s: vec4u;\n", strings.ToUpper(name), name)
		body += fmt.Sprintf("if %s.y != 0u { sum[0] = 10u * sum[0] + %[1]s.y; }\n", name)
	}
	text := declarations + "@compute @workgroup_size(1) fn main() {\n" + body + "}"
	program := wgsl.Program{Imports: []string{"test"}, Files: map[string]wgsl.File{"test": {Path: "test", Text: text}}}

	group := New(scope, set, Set{"sum": gpu.ReadWrite(sum)})
	kernel := scope.Kernel(program.With(group.Numbers).Compile(scope), "main", group.Bindings)
	c := scope.Device().Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, 1, group.Bindings)
	if err := c.Submit(); err != nil {
		t.Fatal(err)
	}
	if got, err := gpu.ReadAs[uint32](sum, 1); err != nil || got[0] != 12345 {
		t.Errorf("the kernel read %v, %v", got, err)
	}

	program.With(New(scope, set).Numbers).Compile(scope)
	if e, ok := errors.AsType[*wgsl.Error](scope.Err()); !ok || e.Line != 1 || !strings.Contains(e.Message, "AT_SUM") {
		t.Errorf("a resource that the group lacks gives %v", scope.Err())
	}
}
