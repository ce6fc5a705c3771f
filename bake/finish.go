package bake

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/scenehash"
	"github.com/scarp3d/scarp/internal/storedbake"
)

// picture is the atlas with its light.
type picture struct {
	width, height int
	values        []value
	filled        []bool
}

// finish lays the texels' light out in the atlas, so that no chart's edge shows.
func (b *baker) finish(light []value) storedbake.Bake {
	p := picture{b.width, b.height, make([]value, len(b.texelAt)), make([]bool, len(b.texelAt))}
	for at, i := range b.texelAt {
		if i != noTexel {
			p.values[at], p.filled[at] = light[i], true
		}
	}
	p.dilate() // all that filtering reads
	p.dilate() // and slivers that reach past the texel that holds their middle
	p.stitch(b.seams())

	result := storedbake.Bake{Width: b.width, Height: b.height, Faces: b.faces, Terrain: b.ground, Scene: scenehash.Of(b.scene)}
	result.Warp, result.WarpTarget = b.focus.lens, uint32(b.focus.of)
	result.Radiance, result.Gradient = p.encode()
	if b.scene.Terrain != nil {
		result.Terrain.Key = storedbake.TerrainKey(b.scene.Terrain)
	}
	keys, narrow := storedbake.ObjectKeys{}, func(p [2]int) [2]uint16 { return [2]uint16{uint16(p[0]), uint16(p[1])} }
	for _, o := range b.objects {
		result.Objects = append(result.Objects, storedbake.Object{
			Key: keys.Of(o.Mesh, o.Transform), First: uint32(o.first), Faces: uint32(len(o.mesh.Faces)),
			Front: narrow(o.starts[0]), Back: narrow(o.starts[1]),
		})
	}
	return result
}

// dilate gives each empty texel the mean of its filled neighbours.
func (p *picture) dilate() {
	var grown []int
	for at, filled := range p.filled {
		if filled {
			continue
		}
		var total value
		var weights float32
		for _, way := range ways {
			if x, y := at%p.width+way[0], at/p.width+way[1]; x >= 0 && y >= 0 && x < p.width && y < p.height && p.filled[y*p.width+x] {
				weight := 1 / float32(way[0]*way[0]+way[1]*way[1])
				total.add(&p.values[y*p.width+x], weight)
				weights += weight
			}
		}
		if weights > 0 {
			p.values[at], grown = total.scaled(1/weights), append(grown, at)
		}
	}
	for _, at := range grown {
		p.filled[at] = true
	}
}

// seams returns pairs of places in the atlas that are one point of a smooth surface, two to a texel along each cut.
func (b *baker) seams() (pairs [][2]point) {
	for i := range b.objects {
		o := &b.objects[i]
		corner := func(s atlas.Side, step int) point {
			c := b.faces[o.first+int(s.Face)][(int(s.Corner)+step)%o.mesh.Faces[s.Face].Sides]
			p := point{float64(c[0]) / storedbake.StepsPerTexel, float64(c[1]) / storedbake.StepsPerTexel}
			if b.focus.of == storedbake.WarpFirstObject+i {
				return point{b.focus.lens.Apply(0, p[0]), b.focus.lens.Apply(1, p[1])}
			}
			return p
		}
		for _, seam := range o.Seams {
			if o.sides == 2 && o.material(int(seam[0].Face)).Cull != o.material(int(seam[1].Face)).Cull {
				continue // one of them lacks a side
			}
			ends := [2][2]point{{corner(seam[0], 0), corner(seam[0], 1)}, {corner(seam[1], 1), corner(seam[1], 0)}}
			count := 1 + int(2*math.Hypot(ends[0][1][0]-ends[0][0][0], ends[0][1][1]-ends[0][0][1]))
			for _, start := range o.starts[:o.sides] {
				for step := range count {
					var pair [2]point
					for side, end := range ends {
						for k := range 2 {
							pair[side][k] = float64(start[k]) + end[0][k] + (end[1][k]-end[0][k])*(float64(step)+0.5)/float64(count)
						}
					}
					pairs = append(pairs, pair)
				}
			}
		}
	}
	return pairs
}

// taps returns the texels that a filtered read takes, and their weights.
func (p *picture) taps(at point) (texels [4]int, weights [4]float32) {
	x, across := math.Modf(max(at[0]-0.5, 0))
	y, down := math.Modf(max(at[1]-0.5, 0))
	for k := range texels {
		texels[k] = min(int(y)+k/2, p.height-1)*p.width + min(int(x)+k%2, p.width-1)
		weights[k] = float32([2]float64{1 - across, across}[k%2] * [2]float64{1 - down, down}[k/2])
	}
	return texels, weights
}

// stitch nudges the texels on both sides of each seam, until a filtered read gives the same on either.
func (p *picture) stitch(pairs [][2]point) {
	const sweeps, pace = 8, 0.5
	for range sweeps {
		for _, pair := range pairs {
			var difference value
			here, hereWeights := p.taps(pair[0])
			there, thereWeights := p.taps(pair[1])
			for k := range 4 {
				difference.add(&p.values[here[k]], hereWeights[k])
				difference.add(&p.values[there[k]], -thereWeights[k])
			}
			for k := range 4 {
				p.values[here[k]].add(&difference, -pace*hereWeights[k])
				p.values[there[k]].add(&difference, pace*thereWeights[k])
			}
		}
	}
}

func (p *picture) encode() (light, slope [][4]uint16) {
	// Radiance of 1 + a.x has a mean lean of a/4, and irradiance that changes with the normal by 2a/3.
	const slopePerLean = 8.0 / 3
	light, slope = make([][4]uint16, len(p.values)), make([][4]uint16, len(p.values))
	for at := range p.values {
		v := &p.values[at]
		brightness := v.luminance()
		for k := 0; k < 3 && brightness > 0 && brightness < math.MaxFloat32; k++ {
			light[at][k] = half.From(max(v[k], 0)) &^ 0x8000 // the sign of -0
			slope[at][k] = half.From(slopePerLean * min(max(v[3+k]/brightness, -1), 1))
		}
	}
	return light, slope
}
