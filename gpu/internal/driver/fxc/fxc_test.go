package fxc

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestZeroInParallel(t *testing.T) {
	const header = "[numthreads(32, 8, 1)]\nvoid merge(uint3 __local_invocation_id : SV_GroupThreadID)\n{\n"
	const rest = "    GroupMemoryBarrierWithGroupSync();\n    if (all(id == uint3(0u, 0u, 0u))) {\n        own = (float[4])0;\n    }\n}\n"
	got := Rewrite(header + `    if (all(__local_invocation_id == uint3(0u, 0u, 0u))) {
        pool = (Vertex[400])0;
        grid = (float[3][5])0;
        count = (uint)0;
    }
` + rest)
	want := header + `    const uint __thread_index = dot(__local_invocation_id, uint3(1u, 32u, 256u));
    { [loop] for (uint __i = __thread_index; __i < 400u; __i += 256u) { pool[__i] = (Vertex)0; } }
    { [loop] for (uint __i = __thread_index; __i < 3u; __i += 256u) { grid[__i] = (float[5])0; } }
    if (__thread_index == 0u) { count = (uint)0; }
` + rest
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := Rewrite(header + rest); got != header+rest {
		t.Errorf("a kernel with no workgroup memory became\n%s", got)
	}
}

func TestAssignmentsToMatricesReachTheirStruct(t *testing.T) {
	const source = `float2x2 GetMatuvOnSurface(Surface obj) {
void SetMatuvOnSurface(%[1]sSurface obj, float2x2 mat) {
void SetMatVecuvOnSurface(%[1]sSurface obj, float2 vec, uint mat_idx) {
    SetMatuvOnSurface(surface, other);
`
	if got := Rewrite(fmt.Sprintf(source, "")); got != fmt.Sprintf(source, "inout ") {
		t.Errorf("got\n%s", got)
	}
}

func TestBarriersAreKept(t *testing.T) {
	if Flags("void main() { GroupMemoryBarrierWithGroupSync(); }") != skipOptimisation || Flags("void main() {}") != 0 {
		t.Error("optimisation should be skipped for kernels with barriers, and only for those")
	}
}

func TestCache(t *testing.T) {
	cache := Cache{filepath.Join(t.TempDir(), "new")}
	want := func(key, code string) {
		t.Helper()
		if got := cache.Get(key); string(got) != code {
			t.Errorf("%s: got %q, want %q", key, got, code)
		}
	}
	for _, key := range []string{"used", "unused", "truncated", "empty"} {
		cache.Put(key, []byte("code of "+key))
	}
	old := time.Now().Add(-maxUnusedAge - time.Hour)
	for _, err := range []error{
		os.Truncate(cache.path("truncated"), 35), os.Truncate(cache.path("empty"), 0),
		os.Chtimes(cache.path("used"), old, old), os.Chtimes(cache.path("unused"), old, old),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	want("used", "code of used")
	want("truncated", "")
	want("empty", "")
	want("other", "")
	cache.Put("truncated", []byte("again"))
	want("truncated", "again")
	want("used", "code of used")
	want("unused", "")

	cache = Cache{}
	cache.Put("used", []byte("code"))
	want("used", "")
}
