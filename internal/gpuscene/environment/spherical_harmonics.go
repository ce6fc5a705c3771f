package environment

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// shTerms is the number of spherical harmonics in bands 0 to 2.
const shTerms = 9

// irradianceSH returns the irradiance over pi as spherical harmonics of the normal (Ramamoorthi and Hanrahan 2001).
// The results are the coefficients of 1, x, y, z, xy, yz, zx, x² - z² and 3y² - 1.
func (p *panorama) irradianceSH() (coefficients [shTerms]rgb) {
	// Each is 1 over its term's mean square, times what convolution with the cosine lobe keeps of its band: 1, 2/3 or 1/4.
	weights := [shTerms]float64{1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 15.0 / 4, 15.0 / 16, 5.0 / 16}
	for y := range p.height {
		fractionOfSphere := p.solidAngle(y) / (4 * math.Pi)
		for x, t := range p.row(y) {
			d := p.direction(x, y)
			for i, term := range [shTerms]float64{1, d.X, d.Y, d.Z, d.X * d.Y, d.Y * d.Z, d.Z * d.X, d.X*d.X - d.Z*d.Z, 3*d.Y*d.Y - 1} {
				coefficients[i] = coefficients[i].Add(vec.Of(t).Scale(term * weights[i] * fractionOfSphere))
			}
		}
	}
	return coefficients
}
