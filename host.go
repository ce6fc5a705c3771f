package scarp

import (
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/post"
)

// DrawOver draws a scene into a host program's colour and depth textures, so that the host's geometry and
// the scene hide each other whichever is drawn first. See [gpu.Scope.BorrowTexture].
//
// Depth is [gpu.Depth32F] and reversed: the host clears it to 0, projects with [Camera.ClipFromEye] and
// keeps the greater depth. The scene's depth is that of the relief, parallax included. The sky is drawn where
// depth is still 0, unless the scene's is transparent, and leaves it so. Colours are as [Renderer.Draw] gives them, but outlines are not softened.
func (r *Renderer) DrawOver(color gpu.Target, depth *gpu.Texture, scene *Scene, view View) error {
	if depth == nil || depth.Format() != gpu.Depth32F {
		return errors.New("drawing over a host's picture needs a depth texture in the format Depth32F")
	}
	width, height := color.Size()
	if w, h := depth.Size(); w != width || h != height {
		return fmt.Errorf("the depth texture is %dx%d, and the colour target %dx%d", w, h, width, height)
	}
	frame, err := r.untiledFrame(scene, view, width, height)
	if err != nil {
		return err
	}
	frame.Antialias = false // FXAA would blend sky into a silhouette that the host has something behind
	frame.KeepViewDepth = true
	return r.passes.Draw(frame, post.Target{Color: color, Depth: depth})
}
