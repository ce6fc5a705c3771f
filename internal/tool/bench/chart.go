package bench

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
)

// The chart's layout, in pixels but for the count of columns.
const (
	panelWidth, panelHeight = 330, 270
	plotLeft, plotRight     = 52, 314
	plotTop, plotBottom     = 32, 224
	chartColumns, chartHead = 3, 58
)

var contestants = []struct{ name, label, colour string }{
	{Scarp, "Scarp", "#d55e00"}, {Hardware, "Hardware tessellation", "#0072b2"}, {Static, "Static mesh", "#666666"},
}

// axis maps values from low to high onto pixels from from to to, logarithmically.
type axis struct{ low, high, from, to float64 }

func newAxis(values []float64, from, to float64) axis {
	return axis{slices.Min(values) / 1.25, slices.Max(values) * 1.25, from, to}
}

func (a axis) at(value float64) float64 {
	return a.from + (a.to-a.from)*math.Log(value/a.low)/math.Log(a.high/a.low)
}

func (a axis) ticks() (values []float64) {
	steps := []float64{1, 2, 5}
	if a.high > 300*a.low {
		steps = steps[:1]
	}
	for power := math.Floor(math.Log10(a.low)); power <= math.Log10(a.high); power++ {
		for _, step := range steps {
			if value := step * math.Pow(10, power); value >= a.low && value <= a.high {
				values = append(values, value)
			}
		}
	}
	return values
}

// points returns an entry's curve, or its one point, in order of error. It drops zeros, which a logarithmic axis cannot show.
func (e Entry) points() []Point {
	points := slices.Clone(e.Curve)
	if len(points) == 0 {
		points = []Point{{e.ErrorPx, e.Geometry.Median}}
	}
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(a.ErrorPx, b.ErrorPx) })
	return slices.DeleteFunc(points, func(p Point) bool { return p.ErrorPx <= 0 || p.MS <= 0 })
}

// WriteChart writes an SVG of time against error, with a panel for each workload that has curves or baselines.
func (r *Report) WriteChart(w io.Writer) error {
	results := slices.DeleteFunc(slices.Clone(r.Results), func(r Result) bool {
		return len(r.Scarp.Curve)+len(r.Baselines) == 0 || len(r.Scarp.points()) == 0
	})
	var svg strings.Builder
	linef := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	width, height := chartColumns*panelWidth, chartHead+(len(results)+chartColumns-1)/chartColumns*panelHeight
	linef(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">`, width, height)
	linef(`<rect width="%d" height="%d" fill="white"/>`, width, height)
	linef(`<text x="%d" y="22" font-size="15">Time to tessellate, cull and draw, against measured error. %s, %dx%d</text>`, plotLeft, html.EscapeString(r.Adapter), r.Width, r.Height)
	for i, c := range contestants {
		linef(`<circle cx="%d" cy="41" r="5" fill="%s"/><text x="%d" y="45">%s</text>`, plotLeft+5+i*190, c.colour, plotLeft+16+i*190, c.label)
	}
	for i, result := range results {
		linef(`<g transform="translate(%d %d)">`, i%chartColumns*panelWidth, chartHead+i/chartColumns*panelHeight)
		result.panel(linef)
		linef(`</g>`)
	}
	linef(`</svg>`)
	_, err := io.WriteString(w, svg.String())
	return err
}

func (r Result) panel(linef func(string, ...any)) {
	curves := map[string][]Point{}
	var errors, times []float64
	for _, e := range append([]Entry{r.Scarp}, r.Baselines...) {
		curves[e.Contestant] = e.points()
		for _, p := range curves[e.Contestant] {
			errors, times = append(errors, p.ErrorPx), append(times, p.MS)
		}
	}
	x, y := newAxis(errors, plotLeft, plotRight), newAxis(times, plotBottom, plotTop)
	linef(`<text x="%d" y="%d" font-weight="bold">%s</text>`, plotLeft, plotTop-8, html.EscapeString(r.Name))
	for _, v := range x.ticks() {
		linef(`<path d="M%.1f %dV%d" stroke="#e4e4e4"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle">%.4[5]g</text>`, x.at(v), plotTop, plotBottom, plotBottom+15, v)
	}
	for _, v := range y.ticks() {
		linef(`<path d="M%d %.1fH%d" stroke="#e4e4e4"/><text x="%d" y="%.1f" text-anchor="end">%.4g</text>`, plotLeft, y.at(v), plotRight, plotLeft-5, y.at(v)+4, v)
	}
	linef(`<rect x="%d" y="%d" width="%d" height="%d" fill="none" stroke="#999"/>`, plotLeft, plotTop, plotRight-plotLeft, plotBottom-plotTop)
	linef(`<text x="%d" y="%d" text-anchor="middle">99th-percentile error, px</text>`, (plotLeft+plotRight)/2, plotBottom+32)
	linef(`<text transform="translate(16 %d) rotate(-90)" text-anchor="middle">median time, ms</text>`, (plotTop+plotBottom)/2)
	for _, c := range contestants {
		var line []string
		for _, p := range curves[c.name] {
			line = append(line, fmt.Sprintf("%.1f,%.1f", x.at(p.ErrorPx), y.at(p.MS)))
			linef(`<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`, x.at(p.ErrorPx), y.at(p.MS), c.colour)
		}
		linef(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, strings.Join(line, " "), c.colour)
	}
}
