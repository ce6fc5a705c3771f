package render_test

import (
	"image"
	"reflect"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/tess"
)

// These helpers read what the public API does not expose: the triangles, and the floats of a live frame.

// rendererField returns the value of an unexported pointer field of a renderer.
func rendererField[T any](r *scarp.Renderer, name string) *T {
	value := reflect.ValueOf(r).Elem().FieldByName(name)
	if value.Type() != reflect.TypeFor[*T]() {
		panic("scarp.Renderer." + name + " has another type")
	}
	return (*T)(value.UnsafePointer())
}

// lastTriangles returns the last frame's vertex and index buffers. Positions are relative to the eye.
func lastTriangles(r *scarp.Renderer) ([]tess.Vertex, []uint32, error) {
	_, triangles, err := rendererField[render.Renderer](r, "passes").Tessellator()
	if err != nil {
		return nil, nil, err
	}
	return triangles.Read()
}

// tessellate returns the triangles of a still without rasterising them. It culls patches, but not single triangles.
func tessellate(r *scarp.Renderer, scene *scarp.Scene, width, height int) ([]tess.Vertex, []uint32, error) {
	if err := scene.Validate(); err != nil {
		return nil, nil, err
	}
	request := gpuscene.Request{Terrain: scene.Terrain, Detail: gpuscene.Detail{
		Camera: camera.New(camera.Settings(scene.Camera), width, height), Tessellation: scene.Tessellation, Culling: scene.Culling, Still: true,
	}}
	for _, object := range scene.Objects {
		request.Objects = append(request.Objects, (*gpuscene.Object)(object))
	}
	onGPU := rendererField[gpuscene.Scene](r, "scene")
	if spareTessellator.scene != onGPU {
		releaseSpareTessellator()
		spareTessellator.scene, spareTessellator.scope = onGPU, onGPU.Device().NewScope()
		spareTessellator.tessellator = onGPU.NewTessellator(spareTessellator.scope)
	}
	triangles, err := spareTessellator.tessellator.Read(&request, request.TessView())
	return triangles.Vertices, triangles.Indices, err
}

// spareTessellator is the tessellator that tessellate uses. It is kept between calls, since its buffers are large.
var spareTessellator struct {
	scene       *gpuscene.Scene
	scope       *gpu.Scope
	tessellator *gpuscene.Tessellator
}

func releaseSpareTessellator() {
	if spareTessellator.scope != nil {
		spareTessellator.scope.Release()
	}
	spareTessellator.scene, spareTessellator.scope, spareTessellator.tessellator = nil, nil, nil
}

// liveFloats draws a frame as a window does, reusing the results of earlier frames, and returns the view's values.
func liveFloats(r *scarp.Renderer, scene *scarp.Scene, view scarp.View, width, height int) (*scarp.Floats, error) {
	scope := rendererField[gpuscene.Scene](r, "scene").Device().NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "target", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	if err := r.Draw(target, scene, view); err != nil {
		return nil, err
	}
	pixels, err := rendererField[render.Renderer](r, "passes").ReadPixels(image.Rect(0, 0, width, height))
	out := &scarp.Floats{Width: width, Height: height, Pixels: make([][3]float32, len(pixels))}
	for i, p := range pixels {
		out.Pixels[i] = views.All[must(views.Find(string(view)))].Floats(p, scene.Camera.Eye)
	}
	return out, err
}

func livePositions(r *scarp.Renderer, scene *scarp.Scene, width, height int) (*scarp.Floats, error) {
	return liveFloats(r, scene, scarp.PositionRelative, width, height)
}
