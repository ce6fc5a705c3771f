package builtin

import (
	"math"
	"math/cmplx"
	"sync"

	"github.com/scarp3d/scarp/material"
)

// A twig runs along its tile's diagonal, from the bottom left, so that its card is a rhombus with little empty room.
const (
	twigStart = complex(2, tileSide-2)
	twigAxis  = complex(tileSide-4, 4-tileSide)
)

// fitsTile reports whether a point is within the canvas's tile, by a margin in texels.
func (c canvas) fitsTile(p complex128, margin int) bool {
	box := c.clip.Inset(margin)
	return int(real(p)) >= box.Min.X && int(real(p)) < box.Max.X && int(imag(p)) >= box.Min.Y && int(imag(p)) < box.Max.Y
}

// needleMaps returns flat sprays of spruce: shoots that branch twice, with paler needles at their tips.
func needleMaps() *material.Set {
	old, fresh := xyz(0.036, 0.066, 0.022), xyz(0.085, 0.13, 0.032)
	return paintSheet(old, func(c canvas, corner complex128, r random) {
		const needle = 14 // texels
		var shoot func(from, axis complex128, depth int)
		shoot = func(from, axis complex128, depth int) {
			for !c.fitsTile(from+axis, needle-2) {
				axis *= 0.92
				if cmplx.Abs(axis) < needle {
					return
				}
			}
			length := cmplx.Abs(axis)
			for at, side := 16.0, 1.0; depth < 2 && at < length-28; at, side = at+r.between(21, 31), -side {
				reach := (0.68*(length-at) + 12) * r.between(0.78, 1.1)
				shoot(from+axis*complex(at/length, 0), axis*turn(side*r.between(0.6, 0.85), reach/length), depth+1)
			}
			c.stroke(from, from+axis, 2.4-0.6*float64(depth), 0.8, xyz(0.1, 0.06, 0.03))
			for at := 4.0; at < length; at += 0.6 {
				root, color := from+axis*complex(at/length, 0), mix(old, fresh, smoothstep(length-55, length, at))
				c.stroke(root, root+axis*turn(r.between(-1.15, 1.15), needle*r.between(0.7, 1.1)/length), 1.05, 0.55, times(color, r.tint(0.2)))
			}
		}
		shoot(corner+twigStart, twigAxis, 0)
	})
}

// leafMaps returns twigs with side shoots and oval leaves.
var leafMaps = sync.OnceValue(func() *material.Set {
	green := xyz(0.088, 0.145, 0.028)
	return paintSheet(green, func(c canvas, corner complex128, r random) {
		var shoot func(from, axis complex128, depth int)
		shoot = func(from, axis complex128, depth int) {
			for tries := 0; tries < 20 && !c.fitsTile(from+axis, 28); tries++ {
				axis *= 0.93
			}
			length := cmplx.Abs(axis)
			for at, side := 28.0, 1.0; depth == 0 && at < length-90; at, side = at+r.between(25, 42), -side {
				shoot(from+axis*complex(at/length, 0), axis*turn(side*r.between(0.65, 0.95), (0.62*(length-at)+10)/length), 1)
			}
			axis, length = axis*complex(1-18/length, 0), length-18 // room for the last leaf
			c.stroke(from, from+axis, 2.2-float64(depth), 0.9, xyz(0.085, 0.062, 0.035))
			for at, side := 0.0, 0.0; at < length-14; at, side = at+r.between(12, 19), math.Copysign(1, -side) {
				root := from + axis*complex(1-at/length, 0)
				blade := axis * turn(side*r.between(0.6, 1.15), r.between(38, 54)/length)
				if c.fitsTile(root+blade, 2) && c.fitsTile(root+blade/2, 15) {
					c.leaf(root, blade, times(green, r.tint(0.22)), r)
				}
			}
		}
		shoot(corner+twigStart, twigAxis, 0)
	})
})

// leaf paints a pointed oval blade, which is folded along its midrib and has a tilt of its own.
func (c canvas) leaf(root, blade complex128, color v3, r random) {
	length := cmplx.Abs(blade)
	halfWidth, tilt := length*r.between(0.21, 0.3), complex(r.between(-0.45, 0.45), r.between(-0.45, 0.45))
	c.shape(root, root+blade, halfWidth, func(along, aside float64) (float64, v3, complex128) {
		const stalk, veins = 0.08, 7
		t := max(along-stalk, 0) / (1 - stalk)
		outline := 2.85 * math.Sqrt(t) * (1 - t) * (0.75 + 0.45*t) // about 1 at its widest
		phase := (along - 0.9*math.Abs(aside)/length) * veins
		rib := max(smoothstep(1.2, 0.2, math.Abs(aside)), 0.45*smoothstep(0.16, 0, math.Abs(phase-math.Round(phase))))
		shade := mix(color.Scale(0.88+0.24*along), times(color, xyz(1.7, 1.4, 1.5)), rib)
		return max(halfWidth*outline, 0.8*(1-t)), shade, tilt + complex(0.5*(along-0.5), -math.Copysign(0.22, aside))
	})
}

// bladeMaps returns upright fans of grass, in which a few blades are dry.
func bladeMaps() *material.Set {
	green, straw := xyz(0.14, 0.195, 0.04), xyz(0.34, 0.29, 0.11)
	return paintSheet(green, func(c canvas, corner complex128, r random) {
		const blades, segments = 9, 14
		for blade := range blades {
			offset, height, color := (float64(blade*4%blades)+r.Float64())/blades*2-1, r.between(0.55, 0.98), times(green, r.tint(0.2))
			bend, halfWidth := 0.6*offset+r.between(-0.4, 0.4), r.between(5, 8.5)
			if r.Float64() < 0.14 {
				color, halfWidth = straw, 0.7*halfWidth
			}
			point := func(t float64) complex128 {
				return corner + complex(0.5+0.2*offset+0.3*bend*t*(0.4+0.6*t*t), 1-height*t*(1.15-0.15*t))*tileSide
			}
			for i := range segments {
				from, to := float64(i)/segments, min((float64(i)+1.1)/segments, 1)
				shade := mix(color.Scale(0.6+0.6*from), straw, 0.3*from*from)
				c.stroke(point(from), point(to), halfWidth*(1-from*from), halfWidth*(1-to*to), shade)
			}
		}
	})
}
