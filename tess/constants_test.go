package tess

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/wgsl"
)

var update = flag.Bool("update", false, "rewrite wgsl/tess/constants.wgsl")

// viewModuleConstants are the Go constants that wgsl/tess/view.wgsl needs. They cannot come through wgsl.Program.Constants,
// because a user may compile a source, which imports that module, into a shader that this package never sees.
var viewModuleConstants = []struct {
	name    string
	value   int
	comment string
}{
	{"MODE_ERROR", tessview.ModeError, ""},
	{"MODE_EDGE", tessview.ModeEdge, ""},
	{"MODE_DISTANCE", tessview.ModeDistance, ""},
	{"MODE_UNIFORM", tessview.ModeUniform, ""},
	{"MODE_TOLERANCE", tessview.ModeTolerance, "error mode, with the tolerance in metres at any distance"},
	{"CULL_FRUSTUM", tessview.FlagCullFrustum, "this and the next seven are the flags of tess_option"},
	{"CULL_BACKFACE", tessview.FlagCullBackface, ""},
	{"CULL_TRIANGLES", tessview.FlagCullTriangles, ""},
	{"MORPH", tessview.FlagMorph, "new vertices morph into place"},
	{"AS_MODELLED", tessview.FlagAsModelled, "View.AsModelled"},
	{"CULL_CONES", tessview.FlagCullCones, "a source may cull roots by their cones of normals"},
	{"EITHER_SIDE", tessview.FlagEitherSide, "View.EitherSide"},
	{"MARKED_ONLY", tessview.FlagMarkedOnly, "View.MarkedOnly"},
	{"IMPORTANCE_BINS", importanceBins, ""},
	{"TESS_MAX_PLANES", tessview.MaxPlanes, ""},
	{"TESS_MEMORY_SLOTS", memorySlots, ""},
}

func TestConstantsModuleIsUpToDate(t *testing.T) {
	const path, command = "../wgsl/tess/constants.wgsl", "go test ./tess -run ConstantsModule -update"
	var want strings.Builder
	fmt.Fprintf(&want, "// Code generated from the constants of package tess by `%s`. DO NOT EDIT.\n\n", command)
	for _, c := range viewModuleConstants {
		fmt.Fprintln(&want, strings.TrimSuffix(fmt.Sprintf("const %s = %du; // %s", c.name, c.value, c.comment), " // "))
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r", "") != want.String() {
		t.Errorf("%s is out of date (%v): run %s", path, err, command)
	}
}

func TestDomainOneMatchesWGSL(t *testing.T) {
	want := fmt.Sprintf("const DOMAIN_ONE = %#xu;", domainOne)
	if text, err := os.ReadFile("../wgsl/tess/types.wgsl"); err != nil || !strings.Contains(string(text), want) {
		t.Errorf("types.wgsl lacks %q (%v)", want, err)
	}
}

func TestSourceCompilesWithoutTheTessellator(t *testing.T) {
	for _, program := range []wgsl.Program{{Imports: []string{"tess/types"}}, prisms(1, domainOne).Program} {
		scope := gputest.Scope(t)
		program.Compile(scope)
		if err := scope.Err(); err != nil {
			t.Errorf("%v: %v", program.Imports, err)
		}
	}
}
