package gltf

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// trs is a scaling, then a rotation by the quaternion (x, y, z, w), then a translation.
type trs struct {
	translation [3]float64
	rotation    [4]float64
	scale       [3]float64
}

func (t trs) transform() mesh.Transform {
	x, y, z, w := t.rotation[0], t.rotation[1], t.rotation[2], t.rotation[3]
	// Dividing by the squared length normalises a quantised quaternion.
	k := 0.0
	if squared := x*x + y*y + z*z + w*w; squared != 0 {
		k = 2 / squared
	}
	rigid := mesh.Transform{
		1 - k*(y*y+z*z), k * (x*y + z*w), k * (x*z - y*w), 0,
		k * (x*y - z*w), 1 - k*(x*x+z*z), k * (y*z + x*w), 0,
		k * (x*z + y*w), k * (y*z - x*w), 1 - k*(x*x+y*y), 0,
		t.translation[0], t.translation[1], t.translation[2], 1,
	}
	return rigid.Mul(mesh.Scale(t.scale[0], t.scale[1], t.scale[2]))
}

// decompose is the inverse of transform. It fails for a transform that shears or flattens.
func decompose(t mesh.Transform) (trs, bool) {
	const maxCosine = 1e-6 // Axes whose cosine is below this are perpendicular, up to float32 rounding.
	d := trs{translation: [3]float64(t[12:15])}
	var axes [3]vec.V3
	for k := range axes {
		column := vec.V3{X: t[4*k], Y: t[4*k+1], Z: t[4*k+2]}
		d.scale[k] = column.Len()
		if k == 0 && t.Determinant() < 0 {
			d.scale[k] = -d.scale[k]
		}
		axes[k] = column.Scale(1 / d.scale[k])
	}
	x, y, z := axes[0], axes[1], axes[2]
	if !(max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) < maxCosine) {
		return trs{}, false
	}
	// Row k is the quaternion times four times its component k. The row with the largest diagonal is the best conditioned
	// (Shepperd, 1978).
	rows := [4][4]float64{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 0
	for k := range rows {
		if rows[k][k] > rows[best][best] {
			best = k
		}
	}
	q := rows[best]
	length := math.Hypot(math.Hypot(q[0], q[1]), math.Hypot(q[2], q[3]))
	for k := range q {
		d.rotation[k] = q[k] / length
	}
	return d, true
}
