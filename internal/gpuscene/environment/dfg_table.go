package environment

import (
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/vec"
)

const dfgTableSide = 32

// dfgTable returns a layer of Environment.tables with the split sum's BRDF table (Karis 2013) in its top left corner.
// Its columns go by the square root of n.v, and its rows by perceptual roughness, each from 0 to 1.
var dfgTable = sync.OnceValue(func() []byte {
	const minNDotV = 1e-3
	return newPanorama(tableWidth, func(p *panorama, y int) {
		for x := 0; x < dfgTableSide && y < dfgTableSide; x++ {
			root, roughness := float64(x)/(dfgTableSide-1), float64(y)/(dfgTableSide-1)
			total, grazing := ggxAlbedo(max(root*root, minNDotV), roughness*roughness)
			p.row(y)[x] = texel{float32(total), float32(grazing)}
		}
	}).rgba16f()
})

// ggxAlbedo returns the single-scattering albedo of GGX microfacets: with a Fresnel term of 1, and with Schlick's (1 - v.h)^5 alone.
// It samples the visible normals with spherical caps (Dupuy and Benyoub 2023).
func ggxAlbedo(nDotV, alpha float64) (total, grazing float64) {
	const samples = 256
	view := vec.V3{X: math.Sqrt(1 - nDotV*nDotV), Z: nDotV}
	stretched := vec.V3{X: view.X * alpha, Z: view.Z}.Unit()
	smith := func(cosine float64) float64 { // 1 + 2Λ
		return math.Sqrt(1 + alpha*alpha*(1/(cosine*cosine)-1))
	}
	for i := range samples {
		u, v := hammersley(i, samples)
		z := (1-u)*(1+stretched.Z) - stretched.Z
		sin, cos := math.Sincos(math.Pi * (v + 0.5/samples)) // half the circle, by symmetry
		radius := math.Sqrt(1 - z*z)
		halfway := vec.V3{X: (radius*cos + stretched.X) * alpha, Y: radius * sin * alpha, Z: z + stretched.Z}.Unit()
		vDotH := view.Dot(halfway)
		if nDotL := 2*vDotH*halfway.Z - view.Z; nDotL > 0 {
			weight := (1 + smith(nDotV)) / (smith(nDotV) + smith(nDotL)) / samples // G2 / G1
			x := 1 - vDotH
			total, grazing = total+weight, grazing+weight*x*x*x*x*x
		}
	}
	return total, grazing
}
