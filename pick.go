package scarp

import (
	"fmt"
	"image"
)

// Picked is what a pixel sees.
type Picked struct {
	Position Vec3     // on the displaced surface, as the [Position] view has it
	Normal   Vec3     // as the [Normal] view has it
	Object   *Object  // or nil for the terrain, its water and a scattered copy
	Scatter  *Scatter // or nil unless it is a scattered copy
	// Origin is where that copy stands, which tells it from the others.
	Origin Vec3
}

// Pick returns what a pixel sees in a picture of a scene, or nil for the sky. Pixel (0, 0) is at the top left.
// It costs about two frames of that size, and waits for the GPU and for a streamed terrain.
func (r *Renderer) Pick(scene *Scene, width, height, x, y int) (*Picked, error) {
	frame, err := r.untiledFrame(scene, Position, width, height)
	if err != nil {
		return nil, err
	}
	pixel := image.Pt(x, y)
	if !pixel.In(image.Rect(0, 0, width, height)) {
		return nil, fmt.Errorf("the pixel %v is outside a picture of %dx%d", pixel, width, height)
	}
	hit, err := r.passes.Pick(frame, pixel)
	if hit == nil || err != nil {
		return nil, err
	}
	picked := &Picked{Position: scene.Camera.Eye.Add(hit.Position), Normal: hit.Normal}
	if hit.Object >= 0 {
		picked.Object = scene.Objects[hit.Object]
	}
	if hit.Scatter >= 0 {
		picked.Scatter, picked.Origin = scene.Scatter[hit.Scatter], scene.Camera.Eye.Add(hit.Origin)
	}
	return picked, nil
}
