package shadow

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
)

// Neighbouring pages overlap, so that all the taps of a filter are in one. A page's last row and column are spare.
const (
	pageSide   = 64
	pageStride = 60
)

// axes are the unit vectors of a view from a light.
type axes struct{ right, up, toLight vec.V3 }

func axesFacing(toLight vec.V3) axes {
	right := vec.V3{X: toLight.Z, Z: -toLight.X}
	if right.Len() < 1e-9 { // straight up or down
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	return axes{right, toLight.Cross(right), toLight}
}

// of returns a vector's components along the axes.
func (a *axes) of(v vec.V3) vec.V3 {
	return vec.V3{X: v.Dot(a.right), Y: v.Dot(a.up), Z: v.Dot(a.toLight)}
}

// project drops the component toward the light.
func (a *axes) project(v vec.V3) point { return point{v.Dot(a.right), v.Dot(a.up)} }

// shadowMap is one view from a light: a level of a clipmap, a spot light's cone or a face of a point light's cube.
// Its pages are numbered along right and up. A level has no edges, and its pages are fixed in the world.
type shadowMap struct {
	axes
	number int // it is the same in every frame, and a light's maps have consecutive ones

	origin    vec.V3  // in the world: the light, or where a level's depths are measured from
	centre    float64 // the origin's place along both axes, in texels
	texel     float64 // its side in metres; in perspective, at a metre from the light
	depthStep float64 // in metres
	near      float64 // the near plane in perspective, and 0 for a level

	// A level is used between these distances from the eye, in metres.
	nearest, farthest float64
	slab              gpuscene.Slab // holds the surfaces there
	// slack is how far the eye may move from where a page was drawn, before its casters need another level of detail.
	slack float64

	// These are in pages: those that the view can fall on, those that it is about to, and in a frame that draws any, all that are worth drawing.
	needed, soon, wanted polygon
	window               image.Rectangle // around them all; it has an entry in the page table for each page
	firstEntry           int

	urgency urgency
	// missing is the wanted pages that are not in the pool or will soon expire, by rows. It is set if any map of the frame has some urgency.
	missing []missingPage
	load    load    // of those that are chosen
	weight  float64 // of a level's pages in a load
	// A level's surroundings are between these corners, in metres: see [shadowMap.setSurroundings].
	low, high point
}

type missingPage struct {
	image.Point
	urgency  urgency
	isChosen bool // to be drawn in this frame
}

// urgency is how soon a page, or any of a map's, must be drawn.
type urgency int

const (
	later urgency = iota
	soon
	now // a needed page is missing
)

// setWindow fits the window to the map's polygons, and returns its area. It is a float, since that can be vast.
func (m *shadowMap) setWindow() float64 {
	m.window = image.Rectangle{}
	corners := make([]point, 0, 6)
	for _, p := range [...]*polygon{&m.needed, &m.soon, &m.wanted} {
		if low, high := boundsOf(p.corners()); p.count > 0 {
			corners = append(corners, low, high)
		}
	}
	if len(corners) == 0 {
		return 0
	}
	low, high := boundsOf(corners)
	low, high = point{math.Floor(low.x), math.Floor(low.y)}, point{math.Floor(high.x) + 1, math.Floor(high.y) + 1}
	m.window = image.Rect(int(low.x), int(low.y), int(high.x), int(high.y))
	return (high.x - low.x) * (high.y - low.y)
}

// pagesInRow returns the range of a polygon's pages in a row of the window.
func (m *shadowMap) pagesInRow(p *polygon, y int) (first, end int) {
	first, end = p.cellsInRow(y)
	return max(first, m.window.Min.X), min(end, m.window.Max.X)
}

func (m *shadowMap) neededPages() (count int) {
	for y := m.window.Min.Y; y < m.window.Max.Y; y++ {
		first, end := m.pagesInRow(&m.needed, y)
		count += max(end-first, 0)
	}
	return count
}

// entry returns the place in the page table of a page of the window.
func (m *shadowMap) entry(page image.Point) int {
	return m.firstEntry + (page.Y-m.window.Min.Y)*m.window.Dx() + page.X - m.window.Min.X
}

// pageBounds returns the corners of a page in units of its stride, with the texels that it shares and a little to spare.
func pageBounds(page image.Point) (low, high point) {
	const border = 2.0 / pageStride
	low = point{float64(page.X) - border, float64(page.Y) - border}
	return low, low.add(point{1 + 2*border, 1 + 2*border})
}
