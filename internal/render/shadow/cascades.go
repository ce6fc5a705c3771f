package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/vec"
)

// Cascades are stable (Valient 2008), so that shadows' edges do not shimmer. Each is the square around the bounding sphere of a slice of
// the frustum, so turning the camera does not resize it, and it moves by whole texels. Slices end at quantised distances, so that
// moving the camera seldom resizes it either.

// sphere is in the world.
type sphere struct {
	centre vec.V3
	radius float64
}

const (
	// cascadeFade is the outer share of a cascade's half width over which it fades into the next.
	cascadeFade = 0.1
	// cascadePadding widens a cascade beyond its sphere, for that fade and for the filter.
	cascadePadding = 1.12
	// casterFOV widens the frustum that casters are culled against, for the filter at the picture's edge and for reusing a cascade.
	casterFOV = 1.1
)

// quantiseUp rounds up to one of some steps in each power of two.
func quantiseUp(x, steps float64) float64 { return math.Exp2(math.Ceil(math.Log2(x)*steps) / steps) }

// depthRange bounds the view depth of the part of a box that is in the frustum.
func depthRange(c *camera.Camera, b vec.Box) (near, far float64) {
	near, far = math.Inf(1), math.Inf(-1)
	for i := range 8 {
		depth := b.Corner(i).Sub(c.Eye).Dot(c.Forward)
		near, far = min(near, depth), max(far, depth)
	}
	// A terrain's box is wide and flat. Where the corner rays enter and leave its range of heights is a much tighter bound.
	enter, leave := math.Inf(1), 0.0
	for i := range 4 {
		origin, direction := c.CornerRay(i)
		switch y := c.Eye.Y + origin.Y; {
		case direction.Y < 0:
			enter, leave = min(enter, (b.Max.Y-y)/direction.Y), max(leave, (b.Min.Y-y)/direction.Y)
		case y > b.Max.Y:
			leave = math.Inf(1)
		default:
			enter, leave = 0, math.Inf(1)
		}
	}
	return max(near, enter, 0), min(far, leave)
}

// appendSliceSpheres adds up to maxSlices spheres that together hold all of the scene that is in view, the nearest first.
func appendSliceSpheres(spheres []sphere, c *camera.Camera, scene gpuscene.Bounds, maxSlices int) []sphere {
	near, far := depthRange(c, scene.Box)
	if !(near <= far && far > 0) {
		return spheres
	}
	right, up := c.Axes()
	halfDiagonal := right.Add(up).Len() // of the picture; in perspective, at a distance of one metre
	whole := sphere{scene.Box.Centre(), quantiseUp(max(scene.Box.Diagonal()/2, 1e-9), 4)}
	// The ends of the range move in steps of about an eighth of the frustum's width there.
	quantise := func(depth float64, round func(float64) float64) float64 {
		step := quantiseUp(halfDiagonal/4, 1)
		if !c.Orthographic() {
			step = quantiseUp(max(min(halfDiagonal, 1)*depth/4, 1e-12), 1)
		}
		return round(depth/step) * step
	}

	splits := appendSplits(make([]float64, 0, 16), c, quantise(near, math.Floor), quantise(far, math.Ceil), scene.Nearest, halfDiagonal, maxSlices)
	for i, end := range splits[1:] {
		start := splits[i]
		// The smallest sphere through the slice's corners, unless that has its centre beyond the far face.
		centre := min((start+end)*(1+halfDiagonal*halfDiagonal)/2, end)
		radius := math.Hypot(end-centre, end*halfDiagonal)
		if c.Orthographic() {
			centre, radius = (start+end)/2, math.Hypot((end-start)/2, halfDiagonal)
		}
		if whole.radius <= radius {
			return append(spheres, whole)
		}
		spheres = append(spheres, sphere{c.Eye.Add(c.Forward.Scale(centre)), radius})
	}
	return spheres
}

// appendSplits cuts a range of depths into slices that are about as long as they are wide, or longer if there would be too many.
// In perspective the splits are logarithmic (Zhang et al. 2006), starting from the nearest surface. Both ends are included.
func appendSplits(splits []float64, c *camera.Camera, near, far, nearestSurface, halfDiagonal float64, maxSlices int) []float64 {
	splits = append(splits, near)
	if c.Orthographic() {
		count := min(max(math.Ceil((far-near)/(3*halfDiagonal)), 1), float64(maxSlices))
		for i := 1.0; i < count; i++ {
			splits = append(splits, near+(far-near)*i/count)
		}
		return append(splits, far)
	}
	const lastSplit = 0.9 // of the far depth; a thinner last slice is not worth a cascade
	start := max(near, quantiseUp(max(nearestSurface, c.Near), 1)/2)
	ratio := quantiseUp(max(1+2*min(halfDiagonal, 1), math.Pow(far/start, 1/float64(maxSlices))), 3)
	for split := start * ratio; split < lastSplit*far && len(splits) < maxSlices; split *= ratio {
		splits = append(splits, split)
	}
	return append(splits, far)
}

// cascade returns the map of a sphere, snapped to its texels. Its depth range reaches every caster in a box.
func cascade(s sphere, toLight vec.V3, texels int, casters vec.Box) shadowMap {
	m := mapFacing(toLight)
	m.halfWidth, m.texels = s.radius*cascadePadding, texels
	texel := 2 * m.halfWidth / float64(texels)
	snap := func(axis vec.V3) vec.V3 { return axis.Scale(math.Round(s.centre.Dot(axis)/texel) * texel) }
	m.origin = snap(m.right).Add(snap(m.up)).Add(snap(toLight))
	m.depthScale = quantiseUp(casters.Centre().Sub(m.origin).Len()+casters.Diagonal()/2+2*m.halfWidth, 1)
	return m
}

// appendCasterVolume adds planes, in eye space, around everything that can cast a shadow into view from the cascades' light.
func appendCasterVolume(volume []vec.Plane, c *camera.Camera, cascades []shadowMap) []vec.Plane {
	m := cascades[0]
	// The plane with some normal that has every cascade inside it.
	bound := func(normal vec.V3) vec.Plane {
		p := vec.Plane{Normal: normal, Offset: math.Inf(-1)}
		for _, each := range cascades {
			p.Offset = max(p.Offset, each.halfWidth-normal.Dot(each.origin.Sub(c.Eye)))
		}
		return p
	}
	if c.Orthographic() {
		return append(volume, bound(m.up), bound(m.up.Scale(-1)), bound(m.right), bound(m.right.Scale(-1)), bound(m.toLight))
	}
	// The frustum extruded toward the light: the sides that face the light from inside, and a plane through each silhouette edge.
	const maxFOV = 175
	wider := *c
	wider.FOV = min(casterFOV*c.FOV, maxFOV)
	sides := wider.FrustumSides()
	for i, side := range sides {
		kept, nextKept := side.Normal.Dot(m.toLight) >= 0, sides[(i+1)%4].Normal.Dot(m.toLight) >= 0
		if kept {
			volume = append(volume, side)
		}
		if kept != nextKept {
			_, edge := wider.CornerRay(i + 1)
			normal := edge.Cross(m.toLight)
			volume = append(volume, vec.Plane{Normal: normal.Scale(math.Copysign(1, normal.Dot(c.Forward)))})
		}
	}
	return append(volume, bound(m.up))
}
