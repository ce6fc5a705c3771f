package environment

import (
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/vec"
)

// reflectanceSide is REFLECTANCE_SIDE in wgsl/gpuscene/environment/brdf.wgsl.
const reflectanceSide = 32

// reflectanceTable holds microfacetAlbedo in its top left corner: across by the root of the view's cosine,
// and down by roughness.
var reflectanceTable = sync.OnceValue(func() []byte {
	return newPanorama(tableWidth, func(p *panorama, y int) {
		for x := 0; x < reflectanceSide && y < reflectanceSide; x++ {
			root, roughness := float64(x)/(reflectanceSide-1), float64(y)/(reflectanceSide-1)
			all, grazing := microfacetAlbedo(max(root*root, 1e-3), roughness*roughness)
			p.row(y)[x] = texel{float32(all), float32(grazing)}
		}
	}).halves()
})

// microfacetAlbedo returns the share of even light that GGX microfacets reflect in one bounce if they are perfect
// mirrors, and if they reflect only by Schlick's grazing term. It samples their visible normals (Dupuy and Benyoub 2023).
func microfacetAlbedo(cosine, alpha float64) (all, grazing float64) {
	const samples = 256
	view := vec.V3{X: math.Sqrt(1 - cosine*cosine), Z: cosine}
	stretched := vec.V3{X: view.X * alpha, Z: view.Z}.Unit()
	masking := func(cosine float64) float64 { // 1 + 2Λ
		return math.Sqrt(1 + alpha*alpha*(1/(cosine*cosine)-1))
	}
	for i := range samples {
		u, v := hammersley(i, samples)
		z := (1-u)*(1+stretched.Z) - stretched.Z
		sin, cos := math.Sincos(math.Pi * (v + 0.5/samples)) // the other side is alike
		radius := math.Sqrt(1 - z*z)
		normal := vec.V3{X: (radius*cos + stretched.X) * alpha, Y: radius * sin * alpha, Z: z + stretched.Z}.Unit()
		facing := view.Dot(normal)
		if light := 2*facing*normal.Z - view.Z; light > 0 {
			share := (1 + masking(cosine)) / (masking(cosine) + masking(light)) / samples
			away := 1 - facing
			all, grazing = all+share, grazing+share*away*away*away*away*away
		}
	}
	return all, grazing
}
