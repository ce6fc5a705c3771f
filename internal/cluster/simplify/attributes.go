package simplify

import (
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// What a change of 1 in an attribute costs, in median edges. So shading is kept until the triangles that carry it are about a pixel across.
const (
	normalWeight = 0.5
	colorWeight  = 1.0
)

// sliverWidth is in median edges. A narrower triangle's normals and colours count for less.
const sliverWidth = 0.5

// maxStretch caps a triangle's length for each unit of UV, as a multiple of the mesh's mean. Without it, one with no UV area would be rigid.
const maxStretch = 4

// attributeQuadrics is the error of giving a wedge other attributes at another position (Hoppe 1999). On each triangle an attribute is
// a linear function of position, and the error is the sum of squared differences from those functions.
type attributeQuadrics struct {
	wedges []Wedge
	// varying is the attributes that are not the same for all wedges. No other can have an error.
	varying []int
	// weights is in lengths for each unit of the attribute. For UVs it is the greatest that a triangle may have.
	weights    [attributeCount]float64
	terms      []attributeTerm // by wedge, then as in varying
	medianEdge float64
	edges      []float64 // scratch
}

// attributeTerm is the weighted sum of an attribute's linear functions.
type attributeTerm struct {
	gradient       vec.V3
	offset, weight float64
}

func (a *attributeQuadrics) start(m *Mesh) {
	a.wedges, a.varying = m.Wedges, a.varying[:0]
	for k := range attributeCount {
		for i := range m.Wedges {
			if m.Wedges[i].Attributes[k] != m.Wedges[0].Attributes[k] {
				a.varying = append(a.varying, k)
				break
			}
		}
	}
	a.terms = append(a.terms[:0], make([]attributeTerm, len(m.Wedges)*len(a.varying))...)
	if len(a.varying) > 0 {
		a.chooseWeights(m)
	}
}

func (a *attributeQuadrics) chooseWeights(m *Mesh) {
	const samples = 100 // triangles, at least
	var length float64
	var uvLength [2]float64
	a.edges = a.edges[:0]
	for i := 0; i < len(m.Triangles); i += max(len(m.Triangles)/samples, 1) {
		for k, wedge := range m.Triangles[i].Wedges {
			from, to := &m.Wedges[wedge], &m.Wedges[m.Triangles[i].Wedges[(k+1)%3]]
			a.edges = append(a.edges, m.Points[from.Point].Position.Sub(m.Points[to.Point].Position).Len())
			length += a.edges[len(a.edges)-1]
			for set := range uvLength {
				u := UV + 2*set
				uvLength[set] += vec.V3{X: float64(from.Attributes[u]) - float64(to.Attributes[u]), Y: float64(from.Attributes[u+1]) - float64(to.Attributes[u+1])}.Len()
			}
		}
	}
	slices.Sort(a.edges)
	a.medianEdge = a.edges[len(a.edges)/2]
	for k := range a.weights {
		switch {
		case k < Color:
			a.weights[k] = normalWeight * a.medianEdge
		case k < UV:
			a.weights[k] = colorWeight * a.medianEdge
		case uvLength[(k-UV)/2] > 0:
			a.weights[k] = maxStretch * length / uvLength[(k-UV)/2]
		default:
			a.weights[k] = 0
		}
	}
}

func (a *attributeQuadrics) of(wedge int32) []attributeTerm {
	return a.terms[int(wedge)*len(a.varying):][:len(a.varying)]
}

// addTriangle adds a triangle's functions to its wedges, and their squares to its quadric, whose weight is twice its area.
func (a *attributeQuadrics) addTriangle(q *quadric, wedges [3]int32, p *[3]vec.V3, normal vec.V3) {
	if len(a.varying) == 0 {
		return
	}
	// The gradients of the barycentric coordinates of corners 1 and 2.
	towards1, towards2 := p[2].Sub(p[0]).Cross(normal).Scale(1/q.weight), normal.Cross(p[1].Sub(p[0])).Scale(1/q.weight)
	centre := p[0].Add(p[1]).Add(p[2]).Scale(1.0 / 3)
	var gradients [attributeCount]vec.V3
	var means [attributeCount]float64
	for _, k := range a.varying {
		v0, v1, v2 := float64(a.wedges[wedges[0]].Attributes[k]), float64(a.wedges[wedges[1]].Attributes[k]), float64(a.wedges[wedges[2]].Attributes[k])
		gradients[k], means[k] = towards1.Scale(v1-v0).Add(towards2.Scale(v2-v0)), (v0+v1+v2)/3
	}
	// A sliver's shading cannot be seen once it is under a pixel wide, however long it is. Its width is the inverse of its steepest gradient.
	towards0 := towards1.Add(towards2)
	steepest := max(towards0.Dot(towards0), towards1.Dot(towards1), towards2.Dot(towards2))
	narrowness := min(1/(steepest*sliverWidth*sliverWidth*a.medianEdge*a.medianEdge), 1)
	terms := [3][]attributeTerm{a.of(wedges[0]), a.of(wedges[1]), a.of(wedges[2])}
	for i, k := range a.varying {
		gradient, squaredWeight := gradients[k], a.weights[k]*a.weights[k]
		if k >= UV {
			// The error is the distance that the texture slides over this triangle.
			u := UV + (k-UV)&^1
			squaredWeight = min(squaredWeight, 2/(gradients[u].Dot(gradients[u])+gradients[u+1].Dot(gradients[u+1])))
		} else {
			squaredWeight *= narrowness
		}
		weight, offset := squaredWeight*q.weight, means[k]-gradient.Dot(centre)
		q.addSquare(gradient, offset, weight)
		term := attributeTerm{gradient.Scale(weight), offset * weight, weight}
		for _, t := range terms {
			t[i].add(&term)
		}
	}
}

func (t *attributeTerm) add(u *attributeTerm) {
	t.gradient, t.offset, t.weight = t.gradient.Add(u.gradient), t.offset+u.offset, t.weight+u.weight
}

// at returns what a wedge adds to its point's quadric, if it moves to p and takes the attributes of another.
func (a *attributeQuadrics) at(wedge, other int32, p vec.V3) (sum float64) {
	values, terms := &a.wedges[other].Attributes, a.of(wedge)
	for i, k := range a.varying {
		t, value := &terms[i], float64(values[k])
		sum += value * (value*t.weight - 2*(t.gradient.Dot(p)+t.offset))
	}
	return sum
}

// merge adds one wedge's terms to another's.
func (a *attributeQuadrics) merge(into, from int32) {
	terms := a.of(from)
	for i := range terms {
		a.of(into)[i].add(&terms[i])
	}
}

// retire moves the error of a wedge that has no triangle left into its point's quadric, where it keeps its last attributes for good.
func (a *attributeQuadrics) retire(wedge int32, q *quadric) {
	for i, t := range a.of(wedge) {
		value := float64(a.wedges[wedge].Attributes[a.varying[i]])
		q.x -= 2 * value * t.gradient.X
		q.y -= 2 * value * t.gradient.Y
		q.z -= 2 * value * t.gradient.Z
		q.constant += value * (value*t.weight - 2*t.offset)
	}
	clear(a.of(wedge))
}
