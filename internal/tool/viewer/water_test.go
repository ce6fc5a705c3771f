package viewer

import (
	"strings"
	"testing"
)

const waterShown, waterLevel = "terrain.water.shown", "terrain.water.level"

// flooded returns the share of the ground that is under water, and whether the eye is.
func (d testViewer) flooded() (share float64, drowned bool) {
	const across = 40
	ground := d.Loader.Shown().Scene.Terrain
	level := ground.Overlay.Water.Level * max(ground.Exaggeration, 1)
	width, depth := ground.Extent()
	for i := range across * across {
		if ground.Overlay.Water.Shown && ground.HeightAt((float64(i%across)/across-0.5)*width, (float64(i/across)/across-0.5)*depth) <= level {
			share += 1.0 / (across * across)
		}
	}
	return share, d.Camera.Current().Eye.Y <= level
}

func TestWaterStartsWhereItShows(t *testing.T) {
	d := newTestViewer(t)
	hill := d.writeHill()
	for name, sets := range map[string]string{
		"high ground":         "terrain.height_offset=4000",
		"a sea bed":           "terrain.height_offset=-4000",
		"exaggerated":         "terrain.height_offset=300 terrain.exaggeration=3",
		"a table-top model":   "terrain.height_offset=1 terrain.cell_size=0.01 terrain.height_scale=0.000001",
		"a map":               "terrain.height_offset=4000 camera.view=map",
		"looking away":        "terrain.height_offset=4000 camera.eye=0,9000,0 camera.target=0,9001,-5",
		"a level far too low": "terrain.height_offset=4000 terrain.water.level=7 terrain.water.shown=false",
	} {
		d.open(hill, append(strings.Fields(sets), plainGround)...)
		d.Editor.Set(waterShown, "true")
		d.succeed()
		if share, drowned := d.flooded(); share < 0.05 || share > 0.9 || drowned {
			t.Errorf("%s: water at %s covers %.0f%% of the ground; the eye is under it: %v", name, d.field(waterLevel).Value, 100*share, drowned)
		}
		d.Editor.Undo()
		d.expect(name+", undone", waterShown, "false")
	}
}

func TestWaterComesIntoView(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeHill(), plainGround, "terrain.cell_size=10", "terrain.height_scale=0.001", "camera.eye=0,80,1", "camera.target=0,0,0", "camera.fov=60")
	d.Editor.Set(waterShown, "true")
	d.succeed()
	ground := d.Loader.Shown().Scene.Terrain // the camera sees no more than 11 m to each side of the summit
	if level := ground.Overlay.Water.Level; level <= ground.HeightAt(11, 11) || level >= ground.HeightAt(0, 0) {
		t.Errorf("the water is at %g m, and the ground in view goes from %g to %g", level, ground.HeightAt(11, 11), ground.HeightAt(0, 0))
	}
}

func TestWaterKeepsALevelThatShows(t *testing.T) {
	d := newTestViewer(t)
	hill := d.writeHill()
	d.open(hill, plainGround, "terrain.cell_size=10", "terrain.height_scale=0.001", "terrain.height_offset=-20", "camera.view=map")
	d.Editor.Set(waterShown, "true")
	d.expect("on a coast", waterShown, "true", waterLevel, "0")
	d.Editor.Set(waterLevel, "12")
	d.Editor.Set(waterShown, "false")
	d.Editor.Set(waterShown, "true")
	d.expect("switched on again", waterLevel, "12")

	d.open(d.write("scene.toml", "version = 1\n[terrain]\nsource = 'hill.png'\nstyle = 'atlas'\nheight_offset = 900\nwater.shown = true\n"))
	d.Editor.Set("sun.elevation", "20")
	d.expect("in a scene file", waterLevel, "0")
}

func TestResettingWater(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeHill(), plainGround, "terrain.height_offset=4000")
	d.Editor.Set(waterShown, "true")
	d.succeed()
	first := d.field(waterLevel).Value
	d.Editor.Set(waterLevel, "3")
	d.Editor.Reset(waterLevel)
	d.expect("the level", waterLevel, first)
	d.Editor.Reset(waterShown)
	d.expect("the switch", waterShown, "false")
}
