package bake

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// evenSide is the length of a ground in the coordinates that its lens takes.
const evenSide = 4000

// focus is a ground that is far wider than all that stands on it, and the lens that puts its texels there.
// Even ones would be too coarse to show anything of those things.
type focus struct {
	of     int // storedbake.WarpNothing, FocusTerrain, or FocusObject plus an index
	centre vec.V3
	radius float64

	lens  storedbake.Warp
	edges [2][]float64 // of its texels, in even coordinates
	unit  float64      // metres to an even coordinate
}

// findFocus takes the terrain for the ground, or else the largest object if that is one chart.
func (b *baker) findFocus() {
	const widest = 8 // times the radius of the rest, for a ground that needs no lens
	of, area := storedbake.WarpTerrain, 0.0
	if t := b.scene.Terrain; t != nil {
		width, depth := t.Extent()
		area = width * depth
	} else {
		for i := range b.objects {
			if b.objects[i].area() > area {
				of, area = storedbake.WarpFirstObject+i, b.objects[i].area()
			}
		}
		if area == 0 || b.objects[of-storedbake.WarpFirstObject].Count() > 1 || b.options.TexelSize > 0 {
			return
		}
	}
	var rest mesh.Model
	indexes := map[*mesh.Mesh]int{}
	for i, p := range b.objects {
		if storedbake.WarpFirstObject+i == of || p.area() == 0 {
			continue
		}
		if _, known := indexes[p.Mesh]; !known {
			indexes[p.Mesh], rest.Meshes = len(rest.Meshes), append(rest.Meshes, p.Mesh)
		}
		rest.Instances = append(rest.Instances, mesh.Instance{Mesh: indexes[p.Mesh], Transform: p.Transform})
	}
	if len(rest.Instances) == 0 {
		return
	}
	lo, hi := rest.Bounds()
	low, high := vec.V3{X: lo[0], Y: lo[1], Z: lo[2]}, vec.V3{X: hi[0], Y: hi[1], Z: hi[2]}
	centre := low.Add(high).Scale(0.5)
	// What hangs above the ground lights and shades as far around as it is high.
	if radius := max(high.Sub(low).Len()/2, b.distanceTo(of, centre)); math.Sqrt(area) > widest*radius {
		// A corner's steps limit how small a texel can be.
		b.focus = focus{of: of, centre: centre, radius: max(radius, math.Sqrt(area)/evenSide)}
	}
}

// distanceTo returns about how far a point is from a ground.
func (b *baker) distanceTo(ground int, p vec.V3) float64 {
	if ground != storedbake.WarpTerrain {
		_, _, height := b.objects[ground-storedbake.WarpFirstObject].nearestFace(p)
		return height
	}
	if height := math.Abs(p.Y - b.scene.Terrain.HeightAt(p.X, p.Z)); height < math.MaxFloat64 {
		return height
	}
	return 0 // over a hole
}

// nearestFace returns the face whose middle is nearest to a point, and the point's height over its plane and
// coordinates there, toward its second and its last corner.
func (p *placement) nearestFace(to vec.V3) (index int, st point, height float64) {
	nearest := math.Inf(1)
	for i, face := range p.mesh.Faces {
		at := func(k int) vec.V3 {
			v := widen(p.mesh.Vertices[face.Corners[k]].Position)
			w := p.Transform.Apply([3]float64{v.X, v.Y, v.Z})
			return vec.V3{X: w[0], Y: w[1], Z: w[2]}
		}
		ab, ac, offset := at(1).Sub(at(0)), at(face.Sides-1).Sub(at(0)), to.Sub(at(0))
		normal := ab.Cross(ac)
		if distance := offset.Sub(ab.Add(ac).Scale(1 / float64(6-face.Sides))).Len(); distance < nearest && normal.Len() > 0 {
			st = point{offset.Cross(ac).Dot(normal) / normal.Dot(normal), ab.Cross(offset).Dot(normal) / normal.Dot(normal)}
			index, height, nearest = i, math.Abs(offset.Dot(normal.Unit())), distance
		}
	}
	return index, st, height
}

// grind shapes the lens for a ground that runs from low to high in even coordinates, and returns its size in texels.
// It gets some texels along each side that lie evenly, and some more that crowd around the centre.
func (f *focus) grind(low, high, centre point, even [2]float64, crowded float64) (size [2]int) {
	for k := range size {
		size[k] = atlas.Span(min(even[k]+crowded, storedbake.MaxSide-3))
		f.lens.Centre[k], f.lens.Sharpness[k] = float32(min(max(centre[k], low[k]), high[k])), float32(f.unit/f.radius)
		f.lens.Offset[k], f.lens.Scale[k], f.lens.Amplitude[k] = 0, 0, 1
		texels, share := float64(size[k])-2*atlas.Margin, crowded/(even[k]+crowded)
		f.lens.Amplitude[k] = float32(texels * share / (f.lens.Apply(k, high[k]) - f.lens.Apply(k, low[k])))
		f.lens.Scale[k] = float32(texels * (1 - share) / (high[k] - low[k]))
		f.lens.Offset[k] = float32(atlas.Margin - f.lens.Apply(k, low[k]))

		f.edges[k] = make([]float64, size[k]+1)
		for i := range f.edges[k] {
			below, above := -1e6, 1e6
			for range 50 {
				if middle := (below + above) / 2; f.lens.Apply(k, middle) < float64(i) {
					below = middle
				} else {
					above = middle
				}
			}
			f.edges[k][i] = above
		}
	}
	return size
}

// finest returns the width in metres of the texels at the centre.
func (f *focus) finest() float64 {
	return f.unit / float64(f.lens.Scale[0]+f.lens.Amplitude[0]*f.lens.Sharpness[0])
}

// onObject lays out an object for its lens.
func (f *focus) onObject(p *placement, resolution float64) (corners [][4]storedbake.Corner, size [2]int) {
	density := evenSide / p.Longest()
	corners, even := p.Layout(density)
	f.unit = p.scale / density

	// The centre's coordinates follow from those of the nearest face, as if that went on for ever.
	var centre point
	i, st, _ := p.nearestFace(f.centre)
	for k := range centre {
		first, second, last := corners[i][0][k], corners[i][1][k], corners[i][p.mesh.Faces[i].Sides-1][k]
		centre[k] = ((1-st[0]-st[1])*float64(first) + st[0]*float64(second) + st[1]*float64(last)) / storedbake.StepsPerTexel
	}
	high := point{float64(even[0]) - atlas.Margin, float64(even[1]) - atlas.Margin}
	return corners, f.grind(point{atlas.Margin, atlas.Margin}, high, centre, [2]float64{0.2 * resolution, 0.2 * resolution}, 0.55*resolution)
}

// onTerrain lays out a terrain for its lens, without taking any of its even texels.
func (f *focus) onTerrain(extent [2]float64, texel, resolution float64) (ground storedbake.Terrain, size [2]int) {
	f.unit = max(extent[0], extent[1]) / evenSide
	var high, centre point
	for k, x := range [2]float64{f.centre.X, f.centre.Z} {
		high[k], centre[k] = extent[k]/f.unit, (x+extent[k]/2)/f.unit
		ground.Scale[k], ground.Offset[k] = float32(1/f.unit), float32(high[k]/2)
	}
	return ground, f.grind(point{}, high, centre, [2]float64{extent[0] / texel, extent[1] / texel}, resolution/2)
}

// texelOf returns the texel that holds a coordinate along an axis. With no focus, coordinates are texels.
func (f *focus) texelOf(axis int, at float64) int {
	if f == nil {
		return int(at)
	}
	return min(max(int(f.lens.Apply(axis, at)), 0), len(f.edges[axis])-2)
}

// span returns the coordinates at which a texel starts and ends.
func (f *focus) span(axis, texel int) (low, high float64) {
	if f == nil {
		return float64(texel), float64(texel + 1)
	}
	return f.edges[axis][texel], f.edges[axis][texel+1]
}
