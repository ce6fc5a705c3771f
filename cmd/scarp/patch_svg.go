package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/scarp3d/scarp/tess"
)

// The picture's layout, in pixels.
const (
	svgSide   = 640.0
	svgMargin = 64.0
	svgFooter = 44.0
)

// svgShape is how a domain is drawn. A triangle is equilateral, since its pattern favours no corner.
type svgShape struct {
	shear, height float64      // x shift per unit of v, in sides; and the drawing's height in pixels
	corners       [][2]float64 // (u, v); edge i runs from corner i to the next
	edges         []string     // labels
}

var svgShapes = map[tess.Domain]svgShape{
	tess.Tri:  {0.5, svgSide * math.Sqrt(3) / 2, [][2]float64{{0, 1}, {0, 0}, {1, 0}}, []string{"u = 0", "v = 0", "w = 0"}},
	tess.Quad: {0, svgSide, [][2]float64{{0, 1}, {0, 0}, {1, 0}, {1, 1}}, []string{"u = 0", "v = 0", "u = 1", "v = 1"}},
}

func (s svgShape) pixel(point [2]float64) (x, y float64) {
	return svgMargin + (point[0]+s.shear*point[1])*svgSide, svgMargin + (1-point[1])*s.height
}

// list formats points for a polygon.
func (s svgShape) list(points ...[2]float64) string {
	words := make([]string, len(points))
	for i, point := range points {
		x, y := s.pixel(point)
		words[i] = fmt.Sprintf("%.2f,%.2f", x, y)
	}
	return strings.Join(words, " ")
}

// writeSVG draws the pattern with v upward. Triangles that touch the boundary, and so depend on the edge factors, are orange.
func (p *dicedPatch) writeSVG(w io.Writer) error {
	const ink, boundaryFill, interiorFill = "#24364b", "#fbe3bd", "#dcebf7"
	shape := svgShapes[p.spec.Domain]
	width, height := svgSide+2*svgMargin, math.Ceil(shape.height+2*svgMargin+svgFooter)
	stroke := min(max(16/math.Sqrt(float64(len(p.Triangles))), 0.35), 1.5) // pixels; thinner for more triangles, tuned by eye

	var svg strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" font-family="sans-serif" font-size="16" text-anchor="middle" fill="%s">`, width, height, ink)
	line(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	line(`<g stroke="%s" stroke-width="%.2f" stroke-linejoin="round">`, ink, stroke)
	for _, triangle := range p.Triangles {
		a, b, c := p.Points[triangle[0]], p.Points[triangle[1]], p.Points[triangle[2]]
		fill := interiorFill
		if p.onBoundary(a) || p.onBoundary(b) || p.onBoundary(c) {
			fill = boundaryFill
		}
		line(`<polygon points="%s" fill="%s"/>`, shape.list(a, b, c), fill)
	}
	if len(p.Triangles) == 0 {
		line(`<path d="M%sZ" fill="none" stroke-dasharray="6 6"/>`, shape.list(shape.corners...))
	}
	line(`</g>`)
	for _, point := range p.Points {
		if p.onBoundary(point) {
			x, y := shape.pixel(point)
			line(`<circle cx="%.2f" cy="%.2f" r="%.2f" fill="#c8551b"/>`, x, y, 1.2+1.8*stroke)
		}
	}
	for i, name := range shape.edges {
		x0, y0 := shape.pixel(shape.corners[i])
		x1, y1 := shape.pixel(shape.corners[(i+1)%len(shape.corners)])
		angle, offset := math.Atan2(y1-y0, x1-x0)*180/math.Pi, 30
		if i != 1 { // all but the bottom edge would read upside down
			angle, offset = angle+180, -18
		}
		line(`<text transform="translate(%.1f %.1f) rotate(%.0f)" y="%d">%s: factor %.6g</text>`, (x0+x1)/2, (y0+y1)/2, angle, offset, name, p.spec.Edges[i])
	}
	line(`<text x="%g" y="%g" font-weight="bold">%s</text>`, width/2, height-svgFooter+6, p.caption())
	line(`</svg>`)
	_, err := io.WriteString(w, svg.String())
	return err
}

func (p *dicedPatch) onBoundary(point [2]float64) bool {
	u, v := point[0], point[1]
	return min(u, v) == 0 || max(u, v) == 1 || (p.spec.Domain == tess.Tri && u+v == 1)
}

func (p *dicedPatch) caption() string {
	if len(p.Triangles) == 0 {
		return fmt.Sprintf("%s · culled by an edge factor", p.spec.Partition)
	}
	var inside []string
	for _, factor := range p.spec.InsideFactors() {
		inside = append(inside, fmt.Sprintf("%.6g", factor))
	}
	return fmt.Sprintf("%s · inside: %s · points: %d · triangles: %d", p.spec.Partition, strings.Join(inside, ", "), len(p.Points), len(p.Triangles))
}
