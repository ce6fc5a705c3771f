package main

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/geo"
)

// fitMapCamera fits the camera of camera.view=map to a picture's aspect ratio, unless other settings have changed that camera.
func fitMapCamera(scene *scarp.Scene, width, height int) {
	if t := scene.Terrain; t != nil && scene.Camera == scenefile.MapCamera(t, 0) {
		scene.Camera = scenefile.MapCamera(t, float64(width)/float64(height))
	}
}

// georeference is where a picture lies on the Earth.
type georeference struct {
	transform geo.Transform
	epsg      int // or 0 for a system that has no code
}

// georeferenceOf returns nil unless a picture is a map: orthographic, from straight above, and of a georeferenced terrain.
func georeferenceOf(s pictureSpec) *georeference {
	t, camera, width, height := s.scene.Terrain, s.scene.Camera, s.width, s.height
	view := camera.Target.Sub(camera.Eye)
	if t == nil || t.Georeference == nil || !camera.Orthographic || math.Hypot(view.X, view.Z) > -1e-9*view.Y {
		return nil
	}
	pixel := cmp.Or(camera.Span, 2*view.Len()*math.Tan(camera.FOV*math.Pi/360)) / float64(height) // metres
	columns, rows := t.Grid.Size()
	west, north := camera.Eye.X-pixel*float64(width)/2, camera.Eye.Z-pixel*float64(height)/2
	transform := t.Georeference.Transform.Window(
		west/t.CellSize[0]+float64(columns)/2, north/t.CellSize[1]+float64(rows)/2, pixel/t.CellSize[0], pixel/t.CellSize[1])
	return &georeference{transform, t.Georeference.System.EPSG}
}
