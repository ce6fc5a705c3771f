// Package hiz holds the hierarchical depth buffer of occlusion culling, which wgsl/render/hiz/pyramid.wgsl describes.
// Package raster builds it, and that package and patchtree test against it.
package hiz

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

const (
	// tileSide is the side in pixels of a pyramid's coarsest cell.
	tileSide = 32
	// tileCells is a tile's cells in one pyramid: 8x8, 4x4, 2x2 and 1.
	tileCells = 64 + 16 + 4 + 1
)

// The two pyramids.
const (
	Final      = 0 // of the finished depth, which the next frame tests against
	FirstPhase = 1
)

// TilesOver returns the columns and rows of tiles that cover a picture.
func TilesOver(size image.Point) image.Point {
	return size.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
}

// Pyramids is both pyramids of a view.
type Pyramids struct {
	Buffer  *gpu.Buffer
	Columns int // of tiles
}

// New makes pyramids that occlude nothing, for views up to some size.
func New(scope *gpu.Scope, size image.Point) *Pyramids {
	const word = 4
	tiles := TilesOver(size)
	return &Pyramids{scope.Buffer("Hi-Z", word*max(2*tileCells*tiles.X*tiles.Y, 1), gpu.Storage), tiles.X}
}

// None makes a placeholder, for a view without occlusion culling.
func None(scope *gpu.Scope) *Pyramids { return New(scope, image.Point{}) }

// Program returns the constants of the module.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{"FINAL_HIZ": Final, "FIRST_PHASE_HIZ": FirstPhase, "TILE_SIDE": tileSide, "HIZ_TILE_CELLS": tileCells}}
}
