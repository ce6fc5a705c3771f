package main

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/scenefile"
)

// fitMap makes camera.view=map show all of the terrain in a picture of some size, unless other settings have changed it.
func fitMap(scene *scarp.Scene, width, height int) {
	if t := scene.Terrain; t != nil && scene.Camera == scenefile.MapCamera(t, 0) {
		scene.Camera = scenefile.MapCamera(t, float64(width)/float64(height))
	}
}

// writeWorldFile places a picture for other programs, if it is a map: orthographic, from straight above, and of
// a georeferenced terrain. A world file holds no coordinate system, so that goes where GDAL and QGIS look for one.
func writeWorldFile(files *atomicfile.Batch, picture string, scene *scarp.Scene, width, height int) error {
	t, camera := scene.Terrain, scene.Camera
	sight := camera.Target.Sub(camera.Eye)
	if t == nil || t.Georeference == nil || !camera.Orthographic || math.Hypot(sight.X, sight.Z) > -1e-9*sight.Y {
		return nil
	}
	pixel := cmp.Or(camera.Span, 2*sight.Len()*math.Tan(camera.FOV*math.Pi/360)) / float64(height)
	columns, rows := t.Grid.Size()
	west, north := camera.Eye.X-pixel*float64(width)/2, camera.Eye.Z-pixel*float64(height)/2
	transform := t.Georeference.Transform.Window(
		west/t.CellSize[0]+float64(columns)/2, north/t.CellSize[1]+float64(rows)/2, pixel/t.CellSize[0], pixel/t.CellSize[1])

	extension := filepath.Ext(picture) // .png gives .pgw
	err := files.WriteText(strings.TrimSuffix(picture, extension)+strings.ToLower(extension[:2]+extension[len(extension)-1:])+"w", transform.WorldFile())
	if code := t.Georeference.System.EPSG; err == nil && code != 0 {
		err = files.WriteText(picture+".aux.xml", fmt.Sprintf("<PAMDataset>\n  <SRS>EPSG:%d</SRS>\n</PAMDataset>\n", code))
	}
	return err
}
