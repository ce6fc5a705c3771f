package scenefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/sky"
)

func TestSkySettings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "room.hdr")
	if err := os.WriteFile(path, []byte("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x20\x81"), 0o600); err != nil {
		t.Fatal(err)
	}
	source := "sky.source=" + path
	for _, c := range []struct {
		sets  []string
		holds func(sky.Settings) bool
		note  string
	}{
		{[]string{source}, func(s sky.Settings) bool { return s.Image.At(0, 0) == [3]float32{1, 0.5, 0.25} && s.SunFromImage }, "not twice as wide"},
		{[]string{source}, func(s sky.Settings) bool { return s.Exposure == -1 }, "using render.exposure=-1"},
		{[]string{source, "sky.turbidity=3"}, func(s sky.Settings) bool { return s.Turbidity == 3 }, "sky.turbidity has no effect with sky.source"},
		{[]string{source, "render.exposure=0"}, func(s sky.Settings) bool { return s.Exposure == 0 }, ""},
		{[]string{source, "sun.elevation=10"}, func(s sky.Settings) bool { return !s.SunFromImage }, ""},
		{[]string{source, "sun.elevation=10", "sun.from_image=true"}, func(s sky.Settings) bool { return s.SunFromImage }, "sun.elevation has no effect"},
		{[]string{"sky.background_color=1", "fog.height=5"}, func(s sky.Settings) bool { return s.Background == sky.ShowColor }, "fog.height has no effect"},
		{[]string{"sky.background_color=1", "sky.background=sky"}, func(s sky.Settings) bool { return s.Background == sky.ShowSky }, ""},
	} {
		scene, notes, err := Load("shape:box", c.sets)
		if err != nil {
			t.Fatal(err)
		}
		if !c.holds(scene.Sky) || !strings.Contains(strings.Join(notes, "\n"), c.note) {
			t.Errorf("%q gives %+v and notes %q", c.sets, scene.Sky, notes)
		}
	}
	if _, _, err := Load("shape:box", []string{source + ".missing"}); err == nil || !strings.Contains(err.Error(), "room.hdr.missing") {
		t.Errorf("a missing image gives %v", err)
	}
}
