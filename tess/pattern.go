package tess

import (
	"math/bits"
	"slices"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/wgsl"
)

// partitions lists the valid ones. The shaders know each by its index here, and rely on the fractional ones coming last.
var partitions = []Partition{Integer, Pow2, FractionalOdd, FractionalEven}

const (
	// The greatest factor of one pattern, as in Direct3D 11.
	maxPatternFactor    = 64
	maxOddPatternFactor = 63

	// maxPartTriangles is the most triangles that one thread emits as a whole pattern. In a larger pattern each strip has a thread.
	maxPartTriangles = 256
)

// patternProgram returns the program of a kernel in wgsl/tess/pattern.
func patternProgram(module string) wgsl.Program {
	return kernelProgram(module).With(wgsl.Program{Constants: map[string]any{
		"PARTITION_INTEGER":      Integer.index(),
		"PARTITION_POW2":         Pow2.index(),
		"PARTITION_ODD":          FractionalOdd.index(),
		"PARTITION_EVEN":         FractionalEven.index(),
		"MAX_PATTERN_FACTOR":     float64(maxPatternFactor),
		"MAX_ODD_PATTERN_FACTOR": float64(maxOddPatternFactor),
		"MAX_PART_TRIANGLES":     maxPartTriangles,
	}})
}

// index returns the partition's number in the shaders.
func (p Partition) index() int { return slices.Index(partitions, p) }

// maxFactor returns the greatest factor of one pattern.
func (p Partition) maxFactor() float32 {
	if p == FractionalOdd {
		return maxOddPatternFactor
	}
	return maxPatternFactor
}

// segments returns the number of segments of an edge, for a factor from 1 to maxFactor.
func (p Partition) segments(factor float32) int {
	n := int(math32.Ceil(factor))
	switch p {
	case Pow2:
		return 1 << bits.Len(uint(n-1))
	case FractionalOdd:
		return n | 1
	case FractionalEven:
		return n + n%2
	default:
		return n
	}
}

// patternSize is what wgsl/tess/pattern/emit.wgsl writes for a pattern. A part is the work of one thread, and takes one patch slot.
type patternSize struct{ triangles, vertices, parts int }

// patternSizeFor returns the size of a triangle's or a quad's pattern that has n segments on every edge and inside.
func patternSizeFor(sides, n int) patternSize {
	triangles, strips := 3*n*n/2, 3*(n/2)+n%2
	if sides == 4 {
		triangles, strips = 2*n*n, n+2
	}
	if triangles <= maxPartTriangles {
		return patternSize{triangles, (triangles+sides*n)/2 + 1, 1} // by Euler's formula
	}
	return patternSize{triangles, triangles + 2*strips, strips} // strips share no vertices
}
