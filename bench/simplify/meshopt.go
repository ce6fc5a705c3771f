//go:build meshoptimizer

package main

// #cgo LDFLAGS: -lmeshoptimizer
// #include <meshoptimizer.h>
import "C"

import (
	"math"

	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
)

// theirs simplifies with meshopt_simplify, with no limit on the error. It may stop above or below the target.
func (s *shape) theirs(target int) []hausdorff.Triangle {
	const stride = 12 // bytes
	indices := make([]uint32, len(s.indices))
	count := C.meshopt_simplify((*C.uint)(&indices[0]), (*C.uint)(&s.indices[0]), C.size_t(len(s.indices)),
		(*C.float)(&s.points[0][0]), C.size_t(len(s.points)), stride, C.size_t(3*target), math.MaxFloat32, 0, nil)
	return s.triangles(indices[:count])
}
