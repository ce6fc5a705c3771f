package imagediff

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/codec/srgb"
)

// The parameters of FLIP (Andersson et al. 2020), with the paper's symbols.
const (
	pixelsPerDegree = 67    // a 4K monitor 0.7 m wide, seen from 0.7 m
	colorExponent   = 0.7   // q_c
	colorKnee       = 0.4   // p_c: this fraction of the largest colour distance...
	colorKneeValue  = 0.95  // p_t: ...takes this fraction of the range
	featureWidth    = 0.082 // w: of the eye's edge detector from peak to trough, in degrees
	featureExponent = 0.5   // q_f
)

// gaussianTerm is a term a * sqrt(pi/b) * exp(-pi² x²/b) of a contrast sensitivity function, for x in degrees.
type gaussianTerm struct{ a, b float64 }

// sensitivity is the contrast sensitivity of the achromatic, the red-green and the blue-yellow channel.
var sensitivity = [3][]gaussianTerm{{{1, 0.0047}}, {{1, 0.0053}}, {{34.1, 0.04}, {13.5, 0.025}}}

// rgbToXYZ takes linear sRGB to CIE XYZ, divided by that of the D65 white, and xyzToRGB is its inverse.
var (
	rgbToXYZ = matrix{{0.433950, 0.376210, 0.189840}, {0.212673, 0.715152, 0.072175}, {0.017757, 0.109467, 0.872776}}
	xyzToRGB = rgbToXYZ.inverse()
)

type matrix [3][3]float64

func (m *matrix) apply(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

func (m *matrix) inverse() (out matrix) {
	cofactor := func(i, j int) float64 {
		return m[(i+1)%3][(j+1)%3]*m[(i+2)%3][(j+2)%3] - m[(i+1)%3][(j+2)%3]*m[(i+2)%3][(j+1)%3]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	for i := range 9 {
		out[i/3][i%3] = cofactor(i%3, i/3) / determinant
	}
	return out
}

// FLIP returns the mean of LDR-FLIP (Andersson et al. 2020) and its map. It is the difference that someone sees who
// flips between two pictures, from 0 for none to 1.
func FLIP(a, b *image.RGBA) (mean float64, errors *image.Gray) {
	first, second := perceive(a), perceive(b)
	largest := colorDistance(huntLab([3]float64{0, 1, 0}), huntLab([3]float64{0, 0, 1}))
	knee := colorKnee * largest
	differences := newPlane(a.Rect.Size(), func(i int) float64 {
		distance := colorDistance(first.color(i), second.color(i))
		color := colorKneeValue * distance / knee
		if distance > knee {
			color = colorKneeValue + (1-colorKneeValue)*(distance-knee)/(largest-knee)
		}
		feature := max(math.Abs(first.edges.values[i]-second.edges.values[i]), math.Abs(first.points.values[i]-second.points.values[i]))
		return math.Pow(color, 1-math.Pow(feature/math.Sqrt2, featureExponent))
	})
	errors = image.NewGray(a.Rect)
	for i, value := range differences.values {
		errors.Pix[i] = uint8(255*min(value, 1) + 0.5)
	}
	return differences.mean(), errors
}

// percept is a picture as the eye resolves it.
type percept struct {
	// opponent is the filtered Y, X - Y and Y - Z. That is the paper's YyCxCz, less scales and an offset that filters preserve.
	opponent      [3]plane
	edges, points plane // the strength of each kind of feature in the luminance
}

func perceive(picture *image.RGBA) (p percept) {
	var linear [256]float64
	for i := range linear {
		linear[i] = srgb.Decode(float64(i) / 255)
	}
	for c := range p.opponent {
		channel := newPlane(picture.Rect.Size(), func(i int) float64 {
			pixel := picture.Pix[4*i:][:3]
			xyz := rgbToXYZ.apply([3]float64{linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]})
			return [3]float64{xyz[1], xyz[0] - xyz[1], xyz[1] - xyz[2]}[c]
		})
		p.opponent[c] = filterBySensitivity(channel, sensitivity[c])
		if c == 0 {
			p.edges = featureStrength(channel, func(x float64) float64 { return -x })
			p.points = featureStrength(channel, func(x float64) float64 { return x*x - 1 })
		}
	}
	return p
}

// color returns a filtered pixel in Hunt-adjusted L*a*b*.
func (p *percept) color(i int) [3]float64 {
	y := p.opponent[0].values[i]
	rgb := xyzToRGB.apply([3]float64{y + p.opponent[1].values[i], y, y - p.opponent[2].values[i]})
	for c := range rgb {
		rgb[c] = min(max(rgb[c], 0), 1)
	}
	return huntLab(rgb)
}

// huntLab converts linear sRGB to CIE L*a*b*, with chroma scaled by lightness for the Hunt effect.
func huntLab(rgb [3]float64) [3]float64 {
	const delta = 6.0 / 29
	f := rgbToXYZ.apply(rgb)
	for c, value := range f {
		f[c] = value/(3*delta*delta) + 4.0/29
		if value > delta*delta*delta {
			f[c] = math.Cbrt(value)
		}
	}
	lightness := 116*f[1] - 16
	return [3]float64{lightness, lightness / 100 * 500 * (f[0] - f[1]), lightness / 100 * 200 * (f[1] - f[2])}
}

// colorDistance is the HyAB distance (Abasi et al. 2020), compressed.
func colorDistance(a, b [3]float64) float64 {
	return math.Pow(math.Abs(a[0]-b[0])+math.Hypot(a[1]-b[1], a[2]-b[2]), colorExponent)
}

// gaussian returns a Gaussian of height 1 out to three deviations, times a factor, which is given distances in deviations.
func gaussian(deviationPx float64, factor func(x float64) float64) []float64 {
	radius := int(math.Ceil(3 * deviationPx))
	kernel := make([]float64, 2*radius+1)
	for i := range kernel {
		x := float64(i-radius) / deviationPx
		kernel[i] = factor(x) * math.Exp(-x*x/2)
	}
	return kernel
}

func one(float64) float64 { return 1 }

// filterBySensitivity convolves a channel with a sum of Gaussians, normalised as a whole.
func filterBySensitivity(channel plane, terms []gaussianTerm) plane {
	filtered, heights := make([]plane, len(terms)), make([]float64, len(terms))
	var total float64
	for k, term := range terms {
		kernel := gaussian(pixelsPerDegree*math.Sqrt(term.b/2)/math.Pi, one)
		filtered[k], heights[k] = channel.convolve(kernel, kernel), term.a*math.Sqrt(math.Pi/term.b)
		total += heights[k] * sum(kernel) * sum(kernel)
	}
	return newPlane(image.Pt(channel.width, channel.height), func(i int) (value float64) {
		for k, height := range heights {
			value += height / total * filtered[k].values[i]
		}
		return value
	})
}

// featureStrength returns the length of the responses to a derivative of a Gaussian along x and along y.
func featureStrength(luminance plane, derivative func(x float64) float64) plane {
	const deviationPx = featureWidth * pixelsPerDegree / 2
	along, across := normalised(gaussian(deviationPx, derivative)), normalised(gaussian(deviationPx, one))
	x, y := luminance.convolve(along, across), luminance.convolve(across, along)
	return newPlane(image.Pt(x.width, x.height), func(i int) float64 { return math.Hypot(x.values[i], y.values[i]) })
}

// normalised scales a kernel's positive weights to a sum of 1, and its negative weights to a sum of -1.
func normalised(kernel []float64) []float64 {
	var positive, negative float64
	for _, weight := range kernel {
		positive, negative = positive+max(weight, 0), negative+max(-weight, 0)
	}
	for i, weight := range kernel {
		if weight < 0 {
			kernel[i] /= negative
		} else {
			kernel[i] /= positive
		}
	}
	return kernel
}
