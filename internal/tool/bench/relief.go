package bench

import (
	"errors"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// Relief is the displacement of a triplanar material, with its height map at full resolution.
type Relief struct {
	material.Material
	Side    int       // of the height map, in texels; 0 if there is no relief
	Heights []float32 // from 0 to 1, in rows
}

func newRelief(m material.Material) (*Relief, error) {
	r := &Relief{Material: m}
	if m.Textures == nil || m.Textures.Height == nil || m.Relief == 0 {
		return r, nil
	}
	bounds := m.Textures.Height.Bounds()
	r.Side = bounds.Dx()
	if r.Side != bounds.Dy() {
		return nil, errors.New("the material's height map is not square")
	}
	r.Heights = make([]float32, r.Side*r.Side)
	for i := range r.Heights {
		_, green, _, _ := m.Textures.Height.At(bounds.Min.X+i%r.Side, bounds.Min.Y+i/r.Side).RGBA()
		r.Heights[i] = float32(green) / 65535
	}
	return r, nil
}

// Reach returns the maximum displacement from the base surface, in metres.
func (r *Relief) Reach() float64 {
	if r.Side == 0 {
		return 0
	}
	return r.Relief * max(r.Midlevel, 1-r.Midlevel)
}

// mapAt samples the repeating height map bilinearly.
func (r *Relief) mapAt(u, v float64) float64 {
	n := r.Side
	x, y := (u-math.Floor(u)+1)*float64(n)-0.5, (v-math.Floor(v)+1)*float64(n)-0.5
	i, j, across, down := int(x), int(y), x-math.Floor(x), y-math.Floor(y)
	along := func(row []float32) float64 { return float64(row[i%n])*(1-across) + float64(row[(i+1)%n])*across }
	return along(r.Heights[j%n*n:])*(1-down) + along(r.Heights[(j+1)%n*n:])*down
}

// displace moves a point of the base along its unit normal to the true surface.
func (r *Relief) displace(base, n vec.V3) vec.V3 {
	if r.Side == 0 {
		return base
	}
	p := base.Scale(1 / r.TileSize)
	var sum, total float64
	for _, axis := range [3]struct{ facing, u, v float64 }{
		{n.X, -p.Z * math.Copysign(1, n.X), 0.5 - p.Y},
		{n.Y, p.X * math.Copysign(1, n.Y), p.Z},
		{n.Z, 0.5 + p.X*math.Copysign(1, n.Z), -p.Y},
	} {
		if weight := math.Abs(axis.facing) - r.Triplanar.Offset; weight > 0 {
			height := r.mapAt(axis.u, axis.v)
			weight = math.Pow(weight*(1+(height-1)*r.Triplanar.HeightStrength), r.Triplanar.Exponent)
			sum, total = sum+weight*height, total+weight
		}
	}
	return base.Add(n.Scale((sum/total - r.Midlevel) * r.Relief))
}
