package viewer

import (
	"strings"
	"testing"
)

// flooded returns the share of the ground that is under water, and whether the eye is.
func (d driven) flooded() (share float64, drowned bool) {
	const across = 40
	ground := d.shown.Scene.Terrain
	level := ground.Overlay.Water.Level * max(ground.Exaggeration, 1)
	width, depth := ground.Extent()
	for i := range across * across {
		if ground.Overlay.Water.Shown && ground.HeightAt((float64(i%across)/across-0.5)*width, (float64(i/across)/across-0.5)*depth) <= level {
			share += 1.0 / (across * across)
		}
	}
	return share, d.camera.Eye.Y <= level
}

func TestWaterStartsWhereItShows(t *testing.T) {
	d := drive(t)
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
		d.Set(waterShown, "true")
		d.succeed()
		if share, drowned := d.flooded(); share < 0.05 || share > 0.9 || drowned {
			t.Errorf("%s: water at %s covers %.0f%% of the ground; the eye is under it: %v", name, d.field(waterLevel).Value, 100*share, drowned)
		}
		d.Undo()
		d.expect(name+", undone", waterShown, "false")
	}
}

func TestWaterComesIntoView(t *testing.T) {
	d := drive(t)
	d.open(d.writeHill(), plainGround, "terrain.cell_size=10", "terrain.height_scale=0.001", "camera.eye=0,80,1", "camera.target=0,0,0", "camera.fov=60")
	d.Set(waterShown, "true")
	d.succeed()
	ground := d.shown.Scene.Terrain // the camera sees no more than 11 m to each side of the summit
	if level := ground.Overlay.Water.Level; level <= ground.HeightAt(11, 11) || level >= ground.HeightAt(0, 0) {
		t.Errorf("the water is at %g m, and the ground in view goes from %g to %g", level, ground.HeightAt(11, 11), ground.HeightAt(0, 0))
	}
}

func TestWaterKeepsALevelThatShows(t *testing.T) {
	d := drive(t)
	hill := d.writeHill()
	d.open(hill, plainGround, "terrain.cell_size=10", "terrain.height_scale=0.001", "terrain.height_offset=-20", "camera.view=map")
	d.Set(waterShown, "true")
	d.expect("on a coast", waterShown, "true", waterLevel, "0")
	d.Set(waterLevel, "12")
	d.Set(waterShown, "false")
	d.Set(waterShown, "true")
	d.expect("switched on again", waterLevel, "12")

	d.open(d.write("scene.toml", "version = 1\n[terrain]\nsource = 'hill.png'\nstyle = 'atlas'\nheight_offset = 900\nwater.shown = true\n"))
	d.Set("sun.elevation", "20")
	d.expect("in a scene file", waterLevel, "0")
}

func TestResettingWater(t *testing.T) {
	d := drive(t)
	d.open(d.writeHill(), plainGround, "terrain.height_offset=4000")
	d.Set(waterShown, "true")
	d.succeed()
	first := d.field(waterLevel).Value
	d.Set(waterLevel, "3")
	d.Reset(waterLevel)
	d.expect("the level", waterLevel, first)
	d.Reset(waterShown)
	d.expect("the switch", waterShown, "false")
}
