package builtin

import (
	"math"

	"github.com/scarp3d/scarp/mesh"
)

// builder collects a model's mesh.
type builder struct {
	*mesh.Mesh
	random
}

func newBuilder(name string, seed uint64) builder {
	return builder{&mesh.Mesh{Name: name, HasUV: true, HasColor: true}, newRandom(seed)}
}

// vertex adds a vertex, given the direction in which U grows. The top of the image is to the left of that, seen from the front.
func (b builder) vertex(position, normal, alongU v3, u, v float64, color v3) {
	t, c := across(alongU, normal).Float32(), color.Float32()
	b.Vertices = append(b.Vertices, mesh.Vertex{
		Position: position.Float32(), Normal: normal.Float32(), Tangent: [4]float32{t[0], t[1], t[2], 1},
		UV: [2]float32{float32(u), float32(v)}, Color: [4]float32{min(c[0], 1), min(c[1], 1), min(c[2], 1), 1},
	})
}

// grid joins the last vertices, which are in rows that run to the right and follow each other upwards, into quads.
func (b builder) grid(columns, rows, slot int) {
	first := len(b.Vertices) - columns*rows
	for row := range rows - 1 {
		for column := range columns - 1 {
			i, above := uint32(first+row*columns+column), uint32(columns)
			b.Faces = append(b.Faces, mesh.Face{Corners: [4]uint32{i, i + 1, i + above + 1, i + above}, Sides: 4, Material: slot})
		}
	}
}

// node is a point on a stem's axis.
type node struct {
	at     v3
	radius float64
}

// lighting gives a point of a plant the direction out of its crown, and a factor of colour for how deep it lies within.
type lighting func(p v3) (outward, color v3)

// tube adds a stem. Its rings are carried along by parallel transport (Bishop 1975), so that it does not twist.
// Near the ground it spreads into buttress roots.
func (b builder) tube(path []node, tint v3, light lighting) {
	const barkWidth = 0.55 // metres in a repeat
	girth := 2 * math.Pi * path[0].radius
	sides := min(3+int(girth*11), 20)
	repeats := max(math.Round(girth/barkWidth), 1)
	side, v := b.inBall(1), b.Float64()
	for i, n := range path {
		before, after := path[max(i-1, 0)].at, path[min(i+1, len(path)-1)].at
		axis := after.Sub(before).Unit()
		side = across(side, axis)
		v -= n.at.Sub(before).Len() / max(2*math.Pi*n.radius/repeats, barkWidth/2)
		_, color := light(n.at)
		flare := math.Exp(-max(n.at.Y, 0) / (1.6 * n.radius))
		for k := range sides + 1 {
			angle := 2 * math.Pi * float64(k%sides) / float64(sides)
			sin, cos := math.Sincos(angle)
			normal := side.Scale(cos).Add(axis.Cross(side).Scale(sin))
			radius := n.radius * (1 + flare*(0.5+0.2*math.Sin(5*angle)+0.12*math.Sin(3*angle+1)))
			shade := times(tint, mix(xyz(1, 1, 1), xyz(0.62, 0.78, 0.5), flare)).Scale(0.55 + 0.45*color.Y) // moss at the foot
			b.vertex(n.at.Add(normal.Scale(radius)), normal.Add(up.Scale(flare/2)).Unit(), axis.Cross(normal), repeats*float64(k)/float64(sides), v, shade)
		}
	}
	b.grid(sides+1, len(path), barkSlot)
}

// card adds a parallelogram that shows a random tile of a sheet, given its bottom left corner and its two edges from there.
func (b builder) card(corner, right, top, tint v3, slot int, light lighting) {
	const ownShare = 0.35 // of its own normal, against 1 of the crown's
	tile := b.IntN(tiles)
	outward, _ := light(corner.Add(right.Add(top).Scale(0.5)))
	facing := right.Cross(top).Unit()
	back := facing.Dot(outward) < 0
	if back {
		facing = facing.Scale(-1)
	}
	for k := range 4 {
		x, y := float64(k%2), float64(k/2)
		if back { // its corners are taken in the other order, so that its front is its outer side
			x = 1 - x
		}
		p := corner.Add(right.Scale(x)).Add(top.Scale(y))
		outward, color := light(p)
		b.vertex(p, outward.Add(facing.Scale(ownShare)).Unit(), right, (float64(tile%2)+x)/2, (float64(tile/2)+1-y)/2, times(color, tint))
		if back {
			b.Vertices[len(b.Vertices)-1].Tangent[3] = -1
		}
	}
	b.grid(2, 2, slot)
}

// twig adds a card whose diagonal runs from a point along an axis. Its width is a share of its length, and it faces roughly one way.
func (b builder) twig(from, axis, facing v3, width float64, tint v3, light lighting) {
	half := axis.Scale(0.5)
	aside := axis.Cross(facing).Unit().Scale(width * half.Len())
	b.card(from, half.Add(aside), half.Sub(aside), tint, leafSlot, light)
}
