// Package camera turns a scene's camera into projections, frustum planes and the tessellator's views.
//
// Unless a comment says otherwise, positions are in eye space: metres from the eye, along the world's axes.
// Depth is reversed (Reed 2015): 1 at the near plane and 0 infinitely far, or at an orthographic camera's far plane.
package camera

import (
	"cmp"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Settings has the fields of scarp.Camera, which documents them, so that one converts to the other.
type Settings struct {
	Eye, Target             vec.V3
	FOV, Near               float64
	Orthographic            bool
	Span                    float64
	DetailEye, DetailTarget *vec.V3
}

// Camera is a camera for a picture of a given size, with its defaults worked out.
type Camera struct {
	Width, Height int // of the whole picture as it is rendered, in pixels
	// Output is the size at which the picture is shown. It is larger than that only in a moving frame that is upscaled.
	Output image.Point

	Eye       vec.V3  // in the world
	Forward   vec.V3  // of unit length
	FOV       float64 // vertical, in degrees
	Near      float64 // in metres
	Span, Far float64 // above 0 for an orthographic camera: the picture's height and the far plane, in metres

	DetailEye     vec.V3 // the point of the world that the level of detail is judged from
	DetailForward vec.V3 // unless zero, patches are culled against a frustum that looks this way from DetailEye

	Crop   image.Rectangle // the part of the picture that is drawn, for a tile; empty for all of it
	Jitter [2]float64      // the sample's offset from each pixel's centre, in pixels
}

// New resolves a camera's settings for a picture.
func New(s Settings, width, height int) Camera {
	const (
		defaultNear     = 0.01 // metres
		targetOverNear  = 500  // at least, so that a close-up of a small thing is not clipped
		farInDistances  = 4
		farInSpans      = 100
		minOrthographic = 1e-9 // metres
	)
	distance := s.Target.Sub(s.Eye).Len()
	c := Camera{
		Width: width, Height: height, Output: image.Pt(width, height), FOV: s.FOV, Near: cmp.Or(s.Near, min(defaultNear, distance/targetOverNear)),
		Eye: s.Eye, DetailEye: *cmp.Or(s.DetailEye, &s.Eye), Forward: s.Target.Sub(s.Eye).Unit(),
	}
	if s.Orthographic {
		c.Span = max(cmp.Or(s.Span, 2*distance*math.Tan(vec.Radians(s.FOV)/2)), minOrthographic)
		c.Far = farInDistances*distance + farInSpans*c.Span
	} else if s.DetailTarget != nil {
		c.DetailForward = s.DetailTarget.Sub(c.DetailEye).Unit()
	}
	return c
}

// Orthographic reports whether the camera's rays are parallel.
func (c *Camera) Orthographic() bool { return c.Span > 0 }

// Viewport returns the part of the picture that is drawn.
func (c *Camera) Viewport() image.Rectangle {
	if c.Crop.Empty() {
		return image.Rect(0, 0, c.Width, c.Height)
	}
	return c.Crop
}

// Whole returns the camera without crop and jitter, which all tiles and samples of a picture share.
func (c *Camera) Whole() Camera {
	whole := *c
	whole.Crop, whole.Jitter = image.Rectangle{}, [2]float64{}
	return whole
}

// Axes returns the vectors from the centre of the picture to its right and top edges. In perspective they are
// on the plane one metre ahead. Looking straight up or down, east is to the right.
func (c *Camera) Axes() (right, up vec.V3) {
	right = vec.V3{X: -c.Forward.Z, Z: c.Forward.X}
	if right.Len() < 1e-9 {
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	half := c.HeightAt(1) / 2
	return right.Scale(half * float64(c.Output.X) / float64(c.Output.Y)), right.Cross(c.Forward).Scale(half)
}

// HeightAt returns the height of the picture at a view depth, in metres.
func (c *Camera) HeightAt(depth float64) float64 {
	if c.Orthographic() {
		return c.Span
	}
	return 2 * math.Tan(vec.Radians(c.FOV)/2) * depth
}

// Rescale has the picture rendered at a share of its output's width and height.
func (c *Camera) Rescale(scale float64) {
	c.Width, c.Height = int(math.Ceil(scale*float64(c.Output.X))), int(math.Ceil(scale*float64(c.Output.Y)))
}

// Reprojection returns the matrix from positions relative to another eye to this camera's clip space, without crop or jitter.
// Its z is the view depth in metres.
func (c *Camera) Reprojection(eye vec.V3) [16]float32 {
	along := func(axis vec.V3) vec.Plane { return vec.PlaneThrough(c.Eye.Sub(eye), axis.Scale(1/axis.Dot(axis))) }
	right, up := c.Axes()
	w := along(c.Forward)
	if c.Orthographic() {
		w = vec.Plane{Offset: 1}
	}
	return vec.MatrixOfRows([4]vec.Plane{along(right), along(up), along(c.Forward), w})
}

// TopLeft is the number of that corner for [Camera.CornerRay].
const TopLeft = 1

// CornerRay returns the ray through a corner of the picture, counted anticlockwise from the top right, modulo 4.
// Its direction advances one metre along Forward.
func (c *Camera) CornerRay(corner int) (origin, direction vec.V3) {
	right, up := c.Axes()
	offset := right.Scale([4]float64{1, -1, -1, 1}[corner%4]).Add(up.Scale([4]float64{1, 1, -1, -1}[corner%4]))
	if c.Orthographic() {
		return offset, c.Forward
	}
	return vec.V3{}, c.Forward.Add(offset)
}

// FrustumSides returns the four side planes, with unit normals that face inward. Side i lies between corner rays i and i+1.
func (c *Camera) FrustumSides() (sides [4]vec.Plane) {
	for i := range sides {
		origin, direction := c.CornerRay(i)
		nextOrigin, nextDirection := c.CornerRay(i + 1)
		along := nextOrigin.Add(nextDirection).Sub(origin).Sub(direction)
		sides[i] = vec.PlaneThrough(origin, along.Cross(direction).Unit())
	}
	return sides
}

// TessView returns the tessellator's view of the viewport. The level of detail is that of the whole picture, so that tiles match.
func (c *Camera) TessView() tess.View {
	right, up := c.Axes()
	viewport := c.Viewport()
	view := tess.View{
		Width: viewport.Dx(), Height: viewport.Dy(), Near: c.Near, PixelAngle: 2 * up.Len() / float64(c.Height),
		DetailEye: c.DetailEye.Sub(c.Eye).Float32(),
	}
	z, w := vec.Plane{Offset: c.Near}, vec.Plane{Normal: c.Forward}
	if c.Orthographic() {
		z, w = vec.Plane{Normal: c.Forward.Scale(-1 / c.Far), Offset: 1}, vec.Plane{Offset: 1}
		view.PixelAngle, view.DetailDistance = view.PixelAngle/c.Span, c.Span
	}
	// An off-centre projection. The shift is from the centre of the picture to that of the viewport, in half pixels.
	row := func(axis vec.V3, pictureSize, viewportSize int, shift float64) vec.Plane {
		return vec.Plane{Normal: axis.Scale(float64(pictureSize) / axis.Dot(axis))}.Add(w.Scale(-shift)).Scale(1 / float64(viewportSize))
	}
	twiceCentre := viewport.Min.Add(viewport.Max)
	x := row(right, c.Width, view.Width, float64(twiceCentre.X-c.Width)+2*c.Jitter[0])
	y := row(up, c.Height, view.Height, float64(c.Height-twiceCentre.Y)-2*c.Jitter[1])
	view.Clip, view.Volume = vec.MatrixOfRows([4]vec.Plane{x, y, z, w}), c.detailFrustum()
	return view
}

// detailFrustum returns the sides of the frustum along DetailForward, or nil if there is none.
func (c *Camera) detailFrustum() (sides [][4]float32) {
	if c.DetailForward == (vec.V3{}) {
		return nil
	}
	frozen := *c
	frozen.Forward = c.DetailForward
	for i := range 4 {
		_, a := frozen.CornerRay(i)
		_, b := frozen.CornerRay(i + 1)
		sides = append(sides, vec.PlaneThrough(c.DetailEye.Sub(c.Eye), b.Cross(a).Unit()).Float32())
	}
	return sides
}
