package tess

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// Perspective returns the view of a camera that looks along forward, with up toward the top of the picture.
// The two need not be of unit length or at right angles, but must not be parallel. The field of view is vertical,
// in degrees. Depth is reversed with no far plane: it is near divided by the distance ahead, so greater is nearer.
func Perspective(forward, up [3]float64, fov, near float64, width, height int) View {
	ahead := vec.V3{X: forward[0], Y: forward[1], Z: forward[2]}.Unit()
	right := ahead.Cross(vec.V3{X: up[0], Y: up[1], Z: up[2]}).Unit()
	view := View{Width: width, Height: height, Near: near, PixelAngle: 2 * math.Tan(vec.Radians(fov)/2) / float64(height)}
	x := right.Scale(2 / (view.PixelAngle * float64(width))).Float32()
	y := right.Cross(ahead).Scale(2 / (view.PixelAngle * float64(height))).Float32()
	for i, w := range ahead.Float32() {
		view.Clip[4*i], view.Clip[4*i+1], view.Clip[4*i+3] = x[i], y[i], w
	}
	view.Clip[14] = float32(near)
	return view
}
