package render

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
)

// targetSpec is what decides which textures a frame needs.
type targetSpec struct {
	size           image.Point
	marks, layered bool
	wholeShapes    bool // something reads them after the lighting
}

// bandRows is how many rows are resolved and then lit at a time, so that what passes between the two is small.
const bandRows = 272

// layer is what a geometry pass leaves.
type layer struct{ depth, points, marks *gpu.Texture }

// targets are the textures of a window's size. One that the frame does not need has a single texel.
type targets struct {
	spec   targetSpec
	opaque layer
	canvas canvas // of its depth
	// Blended layers take turns with these, which share all but their depth.
	peeled [2]layer

	depths, noDepths          *gpu.Texture // the opaque layer's bits, and at last the developed picture's; and one texel of 0
	shapes, paints            *gpu.Texture // see wgsl/render/seen.wgsl
	roughOcclusion, occlusion *gpu.Texture
	picture, veil             *gpu.Texture // radiance, premultiplied by coverage: of everything, and of the blended layers so far
}

func newTargets(scope *gpu.Scope, spec targetSpec) (*targets, error) {
	texture := func(label string, size image.Point, format gpu.Format, usage gpu.TextureUsage) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{Label: label, Width: size.X, Height: size.Y, Format: format, Usage: usage})
	}
	sizeIf := func(needed bool) image.Point {
		if needed {
			return spec.size
		}
		return image.Pt(1, 1)
	}
	newLayer := func(depth *gpu.Texture, size, marks image.Point) layer {
		return layer{
			depth,
			texture("surface points", size, gpu.RGBA32F, gpu.Attachment|gpu.Writable),
			texture("marks", marks, gpu.RG32U, gpu.Attachment),
		}
	}
	half := spec.size.Add(image.Pt(1, 1)).Div(2)
	band := image.Pt(spec.size.X, min(spec.size.Y, bandRows))
	shapes := band
	if spec.wholeShapes {
		shapes = spec.size
	}
	canvas := newCanvas(scope, "depth", spec.size)
	t := &targets{
		spec: spec, canvas: canvas, opaque: newLayer(canvas.depth, spec.size, sizeIf(spec.marks)),
		depths:         texture("depths", spec.size, gpu.R32U, gpu.Writable),
		noDepths:       texture("no depths", sizeIf(false), gpu.R32U, gpu.Writable),
		shapes:         texture("shapes", shapes, gpu.RGBA32U, gpu.Writable|gpu.Attachment),
		paints:         texture("paints", band, gpu.RGBA32U, gpu.Writable),
		roughOcclusion: texture("rough occlusion", half, gpu.RG32U, gpu.Writable),
		occlusion:      texture("occlusion", half, gpu.RG32U, gpu.Writable),
		picture:        texture("picture", spec.size, gpu.RGBA16F, gpu.Writable|gpu.Attachment),
		veil:           texture("veil", sizeIf(spec.layered), gpu.RGBA16F, gpu.Attachment),
	}
	t.peeled[0] = newLayer(texture("depth", sizeIf(spec.layered), gpu.Depth32F, gpu.Attachment), sizeIf(spec.layered), sizeIf(spec.layered))
	t.peeled[1] = t.peeled[0]
	t.peeled[1].depth = texture("depth", sizeIf(spec.layered), gpu.Depth32F, gpu.Attachment)
	return t, scope.Err()
}
