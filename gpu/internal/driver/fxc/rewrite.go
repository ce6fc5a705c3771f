package fxc

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Rewrite corrects the HLSL that the library's translator, naga 0.19, generates.
func Rewrite(hlsl string) string { return setMatricesInPlace(zeroInParallel(hlsl)) }

// setMatricesInPlace corrects assignments to a struct member that is a matrix of two rows, such as a mat2x2f.
// The translator makes them in functions that take the struct by value, so they have no effect.
func setMatricesInPlace(source string) string {
	return regexp.MustCompile(`(?m)^(void SetMat\w+\()(\w+ obj,)`).ReplaceAllString(source, "${1}inout $2")
}

// zeroingPrologue matches the start of a kernel, where the library's translator has one thread zero all workgroup memory.
// Its submatches are the kernel's header, the three sizes of its workgroup, and the assignments.
var zeroingPrologue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\[numthreads\((\d+), (\d+), (\d+)\)\]\n.*\n\{\n) *if \(all\(__local_invocation_id == uint3\(0u, 0u, 0u\)\)\) \{\n((?:.*\)0;\n)+) *\}\n`)
})

// zeroInParallel rewrites HLSL so that all threads of a workgroup share the zeroing of its arrays, in loops.
//
// As translated, an array is assigned whole. FXC expands that to a store for each word, which it is slow
// to compile for the 16 KB of the dicing kernel, and one thread of every workgroup then makes them all.
func zeroInParallel(source string) string {
	array := regexp.MustCompile(`^ *(\w+) = \((\w+)\[(\d+)\]((?:\[\d+\])*)\)0;`)
	return zeroingPrologue().ReplaceAllStringFunc(source, func(start string) string {
		match := zeroingPrologue().FindStringSubmatch(start)
		var size [3]int
		for i := range size {
			size[i], _ = strconv.Atoi(match[2+i]) // the pattern admits only digits
		}
		var text strings.Builder
		fmt.Fprintf(&text, "%s    const uint __thread_index = dot(__local_invocation_id, uint3(1u, %du, %du));\n", match[1], size[0], size[0]*size[1])
		for line := range strings.Lines(match[5]) {
			if a := array.FindStringSubmatch(line); a != nil {
				fmt.Fprintf(&text, "    { [loop] for (uint __i = __thread_index; __i < %su; __i += %du) { %s[__i] = (%s%s)0; } }\n", a[3], size[0]*size[1]*size[2], a[1], a[2], a[4])
			} else {
				fmt.Fprintf(&text, "    if (__thread_index == 0u) { %s }\n", strings.TrimSpace(line))
			}
		}
		return text.String()
	})
}
