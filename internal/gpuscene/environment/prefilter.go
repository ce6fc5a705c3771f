package environment

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/vec"
)

const (
	// lastMipWidth is the least width of the panorama's last mip, which is for a roughness of 1. Each mip before it is
	// for half the GGX alpha, so that the lobe spans about six texels in all of them.
	lastMipWidth = 16
	// Wider mips are only box-filtered, since their lobes are narrower than a degree.
	maxPrefilteredWidth = 512
)

func mipCount(width int) int { return bits.Len(uint(width / lastMipWidth)) }

// mipChain returns a panorama and its box-filtered mips, to one level past the texture's last.
func mipChain(p *panorama) []*panorama {
	chain := []*panorama{p}
	for p.width >= lastMipWidth {
		p = resample(p, p.width/2)
		chain = append(chain, p)
	}
	return chain
}

// hammersley returns a point of the Hammersley set, which covers the unit square evenly.
func hammersley(i, count int) (u, v float64) {
	return (float64(i) + 0.5) / float64(count), float64(bits.Reverse32(uint32(i))) / (1 << 32)
}

// prefilter returns one mip of the split sum's environment map (Karis 2013): the light that a GGX surface reflects when seen
// along its normal. It uses filtered importance sampling (Křivánek and Colbert 2008), in which each sample reads the mip
// whose texels are as wide as the spacing of the samples there.
func prefilter(chain []*panorama, mip int) *panorama {
	const (
		samplesPerRow, minSamples = 8192, 48 // a texel of a smaller mip gets more samples
		lodBias                   = -0.3     // empirical
	)
	boxFiltered := chain[mip]
	if mip == 0 || boxFiltered.width > maxPrefilteredWidth {
		return boxFiltered
	}
	alpha := math.Ldexp(1, mip+1-mipCount(chain[0].width))
	samples := max(samplesPerRow/boxFiltered.width, minSamples)
	return newPanorama(boxFiltered.width, func(p *panorama, y int) {
		// The first and last rows are at the poles, as sample_panorama expects.
		sinNormal, cosNormal := math.Sincos(math.Pi * (0.5 - float64(y)/float64(p.height-1)))
		out, total := p.row(y), 0.0
		for i := range samples {
			u, v := hammersley(i, samples)
			u /= 1 + alpha*alpha                        // leaves out the microfacets that would reflect into the surface
			nDotH2 := (1 - u) / (1 + (alpha*alpha-1)*u) // squared
			nDotL := 2*nDotH2 - 1
			sinL := math.Sqrt(1 - nDotL*nDotL)
			sinPhi, cosPhi := math.Sincos(2 * math.Pi * v)
			k := alpha / (1 + nDotH2*(alpha*alpha-1))                                          // GGX's D is k²/π
			spacing := math.Sqrt(4 * math.Pi / (k * k * float64(samples) * (1 + alpha*alpha))) // radians
			lod := int(math.Round(math.Log2(spacing*float64(chain[0].width)/(2*math.Pi)) + lodBias))

			// A sample has the same elevation, and the same azimuth relative to the normal, for the whole row.
			elevation := math.Asin(min(max(nDotL*sinNormal+sinL*cosPhi*cosNormal, -1), 1))
			azimuth := math.Atan2(sinL*sinPhi, nDotL*cosNormal-sinL*cosPhi*sinNormal)
			chain[min(max(lod, 0), len(chain)-2)].addRing(out, elevation, azimuth, float32(nDotL))
			total += nDotL
		}
		for x := range out {
			out[x] = vec.Of(out[x]).Scale(1 / total).Float32()
		}
	})
}
