package settings

import (
	"math"
	"slices"
	"strings"
	"testing"
)

type point struct{ X, Y, Z float64 }

type lens struct {
	Zoom float64 `key:"zoom" range:"0.5,8" unit:"x" help:"Magnifies"`
}

type sample struct {
	Mode     string     `key:"mode" oneof:"fast,fine"`
	Name     string     `key:"name"`
	On       bool       `key:"on"`
	Steps    int        `key:"steps" range:"1,256"`
	Cell     [2]float64 `key:"cell" range:"0,10"`
	Eye      point      `key:"eye" range:"-5,5"`
	Lens     lens       `key:"lens"`
	Flat     lens       `key:"."`
	Untagged int
}

func valid() sample { return sample{Mode: "fast", Steps: 1, Lens: lens{1}, Flat: lens{1}} }

func find(t *testing.T, s *sample, key string) Setting {
	t.Helper()
	setting, err := Find(Of("", s), key)
	if err != nil {
		t.Fatal(err)
	}
	return setting
}

func TestKeysAndDescriptions(t *testing.T) {
	s := valid()
	var got []string
	for _, setting := range Of("p", &s) {
		got = append(got, setting.Key+": "+setting.Allowed()+setting.Help)
	}
	want := []string{
		"p.mode: fast, fine", "p.name: text", "p.on: true, false", "p.steps: 1 to 256", "p.cell: 0 to 10", "p.eye: -5 to 5",
		"p.lens.zoom: 0.5 to 8 xMagnifies", "p.zoom: 0.5 to 8 xMagnifies",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSetAndString(t *testing.T) {
	s := valid()
	for _, c := range [][3]string{
		{"mode", "fine", "fine"}, {"name", "a,b", "a,b"}, {"on", "true", "true"}, {"steps", "2.56e2", "256"},
		{"cell", "3", "3,3"}, {"eye", "-5, 0.25,5", "-5,0.25,5"}, {"lens.zoom", "0.5", "0.5"}, {"zoom", "8", "8"},
	} {
		setting := find(t, &s, c[0])
		if err := setting.Set(c[1]); err != nil || setting.String() != c[2] {
			t.Errorf("%s=%s gives %s, %v; want %s", c[0], c[1], setting, err, c[2])
		}
	}
	if want := (sample{"fine", "a,b", true, 256, [2]float64{3, 3}, point{-5, 0.25, 5}, lens{0.5}, lens{8}, 0}); s != want {
		t.Errorf("got %+v, want %+v", s, want)
	}
}

func TestRefusedValueChangesNothing(t *testing.T) {
	for _, c := range [][3]string{
		{"mode", "slow", "fast, fine"}, {"on", "maybe", "true or false"},
		{"steps", "0", "1 to 256"}, {"steps", "257", "1 to 256"}, {"steps", "1.5", "whole"}, {"steps", "", "not a number"},
		{"zoom", "NaN", "outside"}, {"zoom", "Inf", "outside"}, {"zoom", "1,2", "2 comma"},
		{"eye", "1", "not 3"}, {"eye", "1,2,x", "not a number"}, {"cell", "1,11", "0 to 10"},
	} {
		s := valid()
		err := find(t, &s, c[0]).Set(c[1])
		if err == nil || !strings.HasPrefix(err.Error(), c[0]+": ") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s=%s gives %v, want an error that mentions %q", c[0], c[1], err, c[2])
		}
		if s != valid() {
			t.Errorf("%s=%s leaves %+v", c[0], c[1], s)
		}
	}
}

func TestValidate(t *testing.T) {
	if s := valid(); Validate("p", &s) != nil {
		t.Fatal(Validate("p", &s))
	}
	for key, invalidate := range map[string]func(*sample){
		"p.mode":      func(s *sample) { s.Mode = "" },
		"p.steps":     func(s *sample) { s.Steps = 0 },
		"p.cell":      func(s *sample) { s.Cell[1] = math.Inf(1) },
		"p.eye":       func(s *sample) { s.Eye.Z = math.NaN() },
		"p.lens.zoom": func(s *sample) { s.Lens.Zoom = 8.001 },
	} {
		s := valid()
		invalidate(&s)
		if err := Validate("p", &s); err == nil || !strings.HasPrefix(err.Error(), key+": ") {
			t.Errorf("got %v, want an error for %s", err, key)
		}
	}
}

func TestUnknownKeyNamesTheNearest(t *testing.T) {
	s := valid()
	for typed, meant := range map[string]string{"step": "steps", "lense.zoom": "lens.zoom", "zom": "zoom", "moda": "mode", "clel": "cell"} {
		if _, err := Find(Of("", &s), typed); err == nil || !strings.HasSuffix(err.Error(), "nearest is "+meant) {
			t.Errorf("%s gives %v, want %s", typed, err, meant)
		}
	}
}
