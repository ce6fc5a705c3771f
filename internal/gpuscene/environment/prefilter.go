package environment

import (
	"math"
	"math/bits"
)

const (
	// roughestWidth is the least width of the last mip, which is for a roughness of 1. Each mip before it is
	// for half the GGX alpha, so that a reflection's blur spans some six texels in all of them.
	roughestWidth = 16
	// Mips wider than this are only averaged, since their lobes are narrower than a degree.
	widestFiltered = 512
)

func mipCount(width int) int { return bits.Len(uint(width / roughestWidth)) }

// averages returns a panorama and ever smaller copies.
func averages(p *panorama) []*panorama {
	chain := []*panorama{p}
	for p.width >= roughestWidth {
		p = resample(p, p.width/2)
		chain = append(chain, p)
	}
	return chain
}

// hammersley returns one of some points that cover the unit square evenly.
func hammersley(i, count int) (u, v float64) {
	return (float64(i) + 0.5) / float64(count), float64(bits.Reverse32(uint32(i))) / (1 << 32)
}

// reflection returns one mip: the light that a GGX surface reflects when seen head on (Karis 2013).
// Each sample reads the average that is as wide as the gap to the next (Křivánek and Colbert 2008).
func reflection(chain []*panorama, mip int) *panorama {
	sharp := chain[mip]
	if mip == 0 || sharp.width > widestFiltered {
		return sharp
	}
	alpha := math.Ldexp(1, mip+1-mipCount(chain[0].width))
	samples := max(8192/sharp.width, 48)
	return newPanorama(sharp.width, func(p *panorama, y int) {
		rise, level := math.Sincos(math.Pi * (0.5 - float64(y)/float64(p.height-1))) // from pole to pole
		out, total := p.row(y), 0.0
		for i := range samples {
			// The lobe's share beyond this would be reflected into the surface.
			u, v := hammersley(i, samples)
			u /= 1 + alpha*alpha
			halfway2 := (1 - u) / (1 + (alpha*alpha-1)*u) // the squared cosine of a microfacet's tilt
			cosine := 2*halfway2 - 1
			sine := math.Sqrt(1 - cosine*cosine)
			aside, up := math.Sincos(2 * math.Pi * v)
			spread := alpha / (1 + halfway2*(alpha*alpha-1))
			gap := math.Sqrt(4 * math.Pi / (spread * spread * float64(samples) * (1 + alpha*alpha))) // radians
			lod := int(math.Round(math.Log2(gap*float64(chain[0].width)/(2*math.Pi)) - 0.3))

			// The sample lies at the same elevation and relative bearing for the whole row.
			elevation := math.Asin(min(max(cosine*rise+sine*up*level, -1), 1))
			bearing := math.Atan2(sine*aside, cosine*level-sine*up*rise)
			chain[min(max(lod, 0), len(chain)-2)].addRing(out, elevation, bearing, float32(cosine))
			total += cosine
		}
		for x := range out {
			out[x] = rgbOf(out[x]).Scale(1 / total).Float32()
		}
	})
}

// addRing adds to a row of any length the radiance all round at one elevation, turned by a bearing.
func (p *panorama) addRing(out []texel, elevation, bearing float64, weight float32) {
	y := min(max((0.5-elevation/math.Pi)*float64(p.height)-0.5, 0), float64(p.height-1))
	top := min(int(y), p.height-2)
	upper, lower, down := p.row(top), p.row(top+1), float32(y-float64(top))
	stride := float32(p.width) / float32(len(out))
	start := float32(bearing/(2*math.Pi)+1)*float32(p.width) + stride/2 - 0.5
	for x := range out {
		at := start + stride*float32(x)
		left := int(at)
		across := at - float32(left)
		for left >= p.width {
			left -= p.width
		}
		right := left + 1
		if right == p.width {
			right = 0
		}
		a, b, c, d, sum := &upper[left], &upper[right], &lower[left], &lower[right], &out[x]
		for i := range sum {
			high, low := a[i]+(b[i]-a[i])*across, c[i]+(d[i]-c[i])*across
			sum[i] += (high + (low-high)*down) * weight
		}
	}
}
