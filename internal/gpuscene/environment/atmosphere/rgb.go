package atmosphere

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// RGB is a linear sRGB colour, with red in X, green in Y and blue in Z.
type RGB = vec.V3

// Gray returns a colour with one value in every channel.
func Gray(value float64) RGB { return vec.Splat(value) }

// Mul multiplies two colours, channel by channel.
func Mul(a, b RGB) RGB { return RGB{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func div(a, b RGB) RGB { return RGB{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }

// Mix interpolates from a at 0 to b at 1.
func Mix(a, b RGB, t float64) RGB { return a.Add(b.Sub(a).Scale(t)) }

// Luminance returns a colour's luminance (Rec. 709).
func Luminance(c RGB) float64 { return c.Dot(RGB{X: 0.2126, Y: 0.7152, Z: 0.0722}) }

func transmittanceOf(opticalDepth RGB) RGB {
	return RGB{X: math.Exp(-opticalDepth.X), Y: math.Exp(-opticalDepth.Y), Z: math.Exp(-opticalDepth.Z)}
}
