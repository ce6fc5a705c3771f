package render

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Geometry is the part of a frame, besides what it shows, that its triangles depend on.
type Geometry struct {
	Width, Height int // of the whole picture
	Eye, Forward  vec.V3
	FOV           float64 // vertical, in degrees
	Near          float64
	Span, Far     float64 // above 0 for an orthographic camera: the picture's height and how far it sees, in metres
	DetailEye     vec.V3
	DetailForward vec.V3  // unless zero, only the patches that DetailEye sees this way are wanted
	Tolerance     float64 // for Extract: if above 0, the error allowed in metres at any distance
	Tessellation  tess.Settings
	Culling       tess.Culling

	Window image.Rectangle // the part of the picture that is drawn; empty for all of it
	Jitter [2]float64      // from the middle of each pixel to the point that it shows, in pixels
}

func (g *Geometry) orthographic() bool { return g.Span > 0 }

func (g *Geometry) window() image.Rectangle {
	if g.Window.Empty() {
		return image.Rect(0, 0, g.Width, g.Height)
	}
	return g.Window
}

// whole returns the geometry of the picture that a window or a sample belongs to.
func (g *Geometry) whole() Geometry {
	whole := *g
	whole.Window, whole.Jitter = image.Rectangle{}, [2]float64{}
	return whole
}

// axes returns the vectors from the middle of the picture to its right and top edges: one metre ahead, or anywhere
// for an orthographic camera. Looking straight up or down, east is to the right.
func (g *Geometry) axes() (right, up vec.V3) {
	right = vec.V3{X: -g.Forward.Z, Z: g.Forward.X}
	if right.Len() < 1e-9 {
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	half := math.Tan(vec.Radians(g.FOV) / 2)
	if g.orthographic() {
		half = g.Span / 2
	}
	return right.Scale(half * float64(g.Width) / float64(g.Height)), right.Cross(g.Forward).Scale(half)
}

// edge returns one of the four rays at the picture's corners, in turn around it. Its direction reaches one metre ahead.
func (g *Geometry) edge(corner int) (start, direction vec.V3) {
	right, up := g.axes()
	offset := right.Scale([4]float64{1, -1, -1, 1}[corner%4]).Add(up.Scale([4]float64{1, 1, -1, -1}[corner%4]))
	if g.orthographic() {
		return offset, g.Forward
	}
	return vec.V3{}, g.Forward.Add(offset)
}

// plane is the function dot(normal, p) + offset of a point p from the eye.
type plane struct {
	normal vec.V3
	offset float64
}

func (p plane) at(point vec.V3) float64 { return p.normal.Dot(point) + p.offset }

func (p plane) scaled(s float64) plane { return plane{p.normal.Scale(s), p.offset * s} }

func (p plane) plus(q plane) plane { return plane{p.normal.Add(q.normal), p.offset + q.offset} }

func (p plane) float32() [4]float32 {
	return [4]float32{float32(p.normal.X), float32(p.normal.Y), float32(p.normal.Z), float32(p.offset)}
}

func planeThrough(point, normal vec.V3) plane { return plane{normal, -normal.Dot(point)} }

// clipMatrix returns the matrix with some rows, column by column.
func clipMatrix(rows [4]plane) (m [16]float32) {
	for i, row := range rows {
		for j, value := range row.float32() {
			m[4*j+i] = value
		}
	}
	return m
}

// TessView returns the camera of the whole picture as the tessellator takes it.
func (g *Geometry) TessView() tess.View {
	whole := g.whole()
	return whole.windowView()
}

// windowView returns the camera of the window. Its level of detail is the whole picture's.
func (g *Geometry) windowView() tess.View {
	right, up := g.axes()
	size := g.window().Size()
	view := tess.View{
		Width: size.X, Height: size.Y, Near: g.Near, PixelAngle: 2 * up.Len() / float64(g.Height),
		DetailEye: g.DetailEye.Sub(g.Eye).Float32(), Tolerance: g.Tolerance,
	}
	z, w := plane{offset: g.Near}, plane{normal: g.Forward}
	if g.orthographic() {
		z, w = plane{g.Forward.Scale(-1 / g.Far), 1}, plane{offset: 1}
		view.PixelAngle, view.DetailDistance = view.PixelAngle/g.Span, g.Span
	}
	// `off` is from the middle of the picture to that of the window, in half pixels.
	fit := func(axis vec.V3, whole, part int, off float64) plane {
		return plane{normal: axis.Scale(float64(whole) / axis.Dot(axis))}.plus(w.scaled(-off)).scaled(1 / float64(part))
	}
	middle := g.window().Min.Add(g.window().Max)
	x := fit(right, g.Width, size.X, float64(middle.X-g.Width)+2*g.Jitter[0])
	y := fit(up, g.Height, size.Y, float64(g.Height-middle.Y)-2*g.Jitter[1])
	view.Clip, view.Volume = clipMatrix([4]plane{x, y, z, w}), g.detailVolume()
	return view
}

// detailVolume returns the sides of the view along DetailForward, if there is one.
func (g *Geometry) detailVolume() (volume [][4]float32) {
	frozen := *g
	frozen.Forward = g.DetailForward
	for i := 0; i < 4 && g.DetailForward != (vec.V3{}); i++ {
		_, a := frozen.edge(i)
		_, b := frozen.edge(i + 1)
		volume = append(volume, planeThrough(g.DetailEye.Sub(g.Eye), b.Cross(a).Unit()).float32())
	}
	return volume
}
