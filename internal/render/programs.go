package render

import (
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// programs is what shaders need to know of a world.
type programs struct {
	of     programParts
	source wgsl.Program // its shape, and the tessellator's way in
	look   wgsl.Program // its shape and its shading
}

type programParts struct {
	palette *gpumaterial.Palette
	version int // of the palette
	ground  *terraingpu.Source
	meshes  *gpumesh.Source
	baked   bool
}

func (w *world) updatePrograms() {
	now := programParts{w.palette.value, w.palette.value.Version(), w.ground.value, w.meshes.value, w.baked.value.source != nil}
	if now == w.programs.of {
		return
	}
	shape := now.palette.Program()
	shape.Constants["TERRAIN"], shape.Constants["MESHES"] = now.ground != nil, now.meshes != nil
	if m := now.meshes; m != nil {
		shape.Constants["SMOOTHED"], shape.Constants["PHONG"] = m.Smoothing() != tess.Flat, m.Smoothing() == tess.Phong
	}
	if now.ground != nil {
		shape = shape.With(now.ground.Program())
	}
	look := shape.With(now.palette.Shading())
	look.Constants["BAKED"] = now.baked
	w.programs = programs{now, shape.With(wgsl.Program{Imports: []string{"gpuscene/source"}}), look}
}
