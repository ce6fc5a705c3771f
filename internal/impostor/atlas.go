package impostor

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/vec"
)

// atlas has a tile for each view.
type atlas struct {
	albedo, normal *image.NRGBA
	occlusion      *image.Gray
}

// texel is a point of the atlas before it is encoded.
type texel struct {
	albedo    vec.V3 // linear
	normal    vec.V3 // in the view's tangent space
	occlusion float64
}

// A quad cannot shadow itself, so the albedo is darkened by this share of the mean shadow that the mesh casts on itself.
// It and leafLift are fitted to forests of the built-in trees, seen from two heights under four suns.
const selfShadow = 0.95

// Filtering averages the normals of leaves towards the eye, though the leaves that the sun reaches are those that face up. So this much
// of +Y is added to a translucent surface's normal. Without it a far forest is too bright with the sun behind the eye, and too dark otherwise.
const leafLift = 1.3

// shade fills a view's tile. Empty texels get the mean of the others, so that filtering draws no fringe.
func (a *atlas) shade(s *source, views []view, index int) {
	v, corner := &views[index], image.Pt(index%Side, index/Side).Mul(viewTexels)
	var sum texel
	count := 0.0
	for i := range v.hits {
		if v.hits[i].triangle != nil {
			t := shadeTexel(s, views, v, i)
			a.set(corner.X+i%viewTexels, corner.Y+i/viewTexels, t.encode(math.MaxUint8))
			sum = texel{sum.albedo.Add(t.albedo), sum.normal.Add(t.normal), sum.occlusion + t.occlusion}
			count++
		}
	}
	count = max(count, 1)
	empty := texel{sum.albedo.Scale(1 / count), sum.normal.Add(vec.V3{Z: 1}).Unit(), sum.occlusion / count}.encode(0)
	for i := range v.hits {
		if v.hits[i].triangle == nil {
			a.set(corner.X+i%viewTexels, corner.Y+i/viewTexels, empty)
		}
	}
}

func shadeTexel(s *source, views []view, v *view, i int) texel {
	h := &v.hits[i]
	normal := seenNormal(s, h, v.toEye)
	uv, color := s.attributes(h.triangle, h.weights)
	albedo, occlusion := s.surfaces[h.triangle.surface].shade(uv, normal)
	lit := litShare(views, v.unproject(float64(i%viewTexels)+0.5, float64(i/viewTexels)+0.5, float64(v.depths[i])), normal)
	if s.surfaces[h.triangle.surface].Translucency > 0 {
		normal.Y += leafLift
	}
	const leastZ = 0.05 // a normal map cannot point behind its surface
	return texel{
		albedo:    vec.Of([3]float32{albedo[0] * color[0], albedo[1] * color[1], albedo[2] * color[2]}).Scale(1 - selfShadow*(1-lit)),
		normal:    vec.V3{X: normal.Dot(v.right), Y: normal.Dot(v.up), Z: max(normal.Dot(v.toEye), leastZ)}.Unit(),
		occlusion: float64(occlusion),
	}
}

// seenNormal returns the shading normal, which is reversed on the back of a surface as the renderer reverses it.
func seenNormal(s *source, h *hit, toEye vec.V3) vec.V3 {
	facet := s.areaVector(h.triangle)
	if facet.Dot(toEye) < 0 {
		facet = facet.Scale(-1)
	}
	var normal vec.V3
	for k, weight := range h.weights {
		normal = normal.Add(vec.Of(s.vertex(h.triangle, k).Normal).Scale(float64(weight)))
	}
	for _, n := range [...]vec.V3{normal, facet} {
		if length := n.Len(); length > 0 && n.Dot(facet) < 0 && n.Dot(toEye) < 0 {
			return n.Scale(-1 / length)
		} else if length > 0 {
			return n.Scale(1 / length)
		}
	}
	return toEye
}

// litShare returns the cosine-weighted share of the sky from which a point is lit. The views from above serve as shadow maps
// (Williams 1978), with a normal offset of a texel.
func litShare(views []view, p, normal vec.V3) float64 {
	const prior = 0.1 // a point that faces no view from above counts as lit
	lit, total := prior, prior
	for i := range views {
		v := &views[i]
		if v.toEye.Y <= 0 {
			continue
		}
		cosine, size := normal.Dot(v.toEye), v.width+v.height
		if cosine <= 0 {
			continue
		}
		total += cosine
		x, y, depth := v.project(p.Add(normal.Scale(size / 2)))
		if x < 0 || y < 0 || x >= viewTexels || y >= viewTexels || float64(v.depths[int(y)*viewTexels+int(x)]) < depth+size/2 {
			lit += cosine
		}
	}
	return lit / total
}

type encodedTexel struct {
	albedo, normal [4]uint8
	occlusion      uint8
}

func (t texel) encode(alpha uint8) encodedTexel {
	unorm := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*math.MaxUint8 + 0.5) }
	return encodedTexel{
		[4]uint8{unorm(srgb.Encode(t.albedo.X)), unorm(srgb.Encode(t.albedo.Y)), unorm(srgb.Encode(t.albedo.Z)), alpha},
		[4]uint8{unorm(t.normal.X/2 + 0.5), unorm(t.normal.Y/2 + 0.5), unorm(t.normal.Z/2 + 0.5), math.MaxUint8},
		unorm(t.occlusion),
	}
}

func (a *atlas) set(x, y int, t encodedTexel) {
	copy(a.albedo.Pix[a.albedo.PixOffset(x, y):], t.albedo[:])
	copy(a.normal.Pix[a.normal.PixOffset(x, y):], t.normal[:])
	a.occlusion.Pix[a.occlusion.PixOffset(x, y)] = t.occlusion
}
