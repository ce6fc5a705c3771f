package gpu

import "testing"

// The software adapter's loops are rewritten, and it can mix up lanes that leave a loop at different times. The body is too long to unroll.
func TestLanesKeepTheirOwnResultsOfALoop(t *testing.T) {
	device, scope := newScope(t)
	words := []uint32{1, 0, 1, 1, 0, 1, 0, 0, 3, 1, 4, 1, 5, 9, 2, 6}
	const lanes, rounds = 8, 64
	numbers := scope.BufferOf("numbers", Bytes(words), Storage)
	bindings := scope.Bindings(ReadWrite(numbers))
	kernel := scope.Kernel(scope.Shader("loop", `@group(0) @binding(0) var<storage, read_write> n: array<u32>;
		fn once(x: u32) -> u32 { return x * 5u + n[8u + (x & 7u)]; }
		fn four(x: u32) -> u32 { return once(once(once(once(x)))); }
		fn sixteen(x: u32) -> u32 { return four(four(four(four(x)))); }
		@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
			let longer = n[lane] != 0u;
			var sum = vec3u(0u);
			for (var i = 0u; i < select(3u, 4u, longer); i++) { sum += vec3u(1u, 2u, 4u) * sixteen(sixteen(sixteen(sixteen(lane + i)))); }
			n[lane] = sum.x + sum.y + sum.z;
		}`), "main", bindings)
	must(t, scope.Err())
	c := device.Begin()
	c.Dispatch(kernel, 1, bindings)
	must(t, c.Submit())

	want := make([]uint32, lanes)
	for lane := range want {
		for i := range 3 + words[lane] {
			x := uint32(lane) + i
			for range rounds {
				x = x*5 + words[lanes+x&7]
			}
			want[lane] += 7 * x
		}
	}
	wantWords(t, numbers, append(want, words[lanes:]...)...)
}
