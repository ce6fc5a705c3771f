package settings

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

type marching struct {
	Mode  string `key:"mode" oneof:"off,steep,relief" level:"basic"`
	Steps int    `key:"steps" range:"0,9" when:"mode=steep,relief"`
}

type surface struct {
	Relief   float64  `key:"relief" range:"0,1"`
	Size     float64  `key:"size" range:"0,1" when:"$textures && !$uv || relief!=0"`
	Parallax marching `key:"parallax" when:"relief!=0" level:"advanced"`
}

// words is a [State] of facts and key=value pairs.
type words []string

func (w words) Fact(name string) bool { return slices.Contains(w, name) }

func (w words) Value(key string) string {
	for _, word := range w {
		if value, ok := strings.CutPrefix(word, key+"="); ok {
			return value
		}
	}
	return ""
}

func describeAll(list []Setting) (descriptions []Description) {
	for _, s := range list {
		descriptions = append(descriptions, s.Describe())
	}
	return descriptions
}

func TestConditionsAndLevels(t *testing.T) {
	list := Of("old", &surface{})
	for i := range list {
		list[i] = list[i].Moved("old.", "m.")
	}
	for state, want := range map[string]string{ // a star marks an advanced setting
		"m.relief=0 m.parallax.mode=steep":  "m.relief",
		"m.relief=0 textures":               "m.relief m.size",
		"m.relief=0 textures uv":            "m.relief",
		"m.relief=1 m.parallax.mode=off":    "m.relief m.size m.parallax.mode",
		"m.relief=1 m.parallax.mode=relief": "m.relief m.size m.parallax.mode m.parallax.steps*",
	} {
		var got []string
		for _, d := range describeAll(list) {
			if Applies(d, words(strings.Fields(state))) {
				got = append(got, d.Key+map[bool]string{true: "*"}[IsAdvanced(d)])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("with %s, %q apply; want %s", state, got, want)
		}
	}
	if size, steps := list[1], list[3]; size.Requires("m.relief!=0") || !steps.Requires("m.relief!=0") || steps.Requires("m.relief=0") {
		t.Error("a term is required only if every alternative has it")
	}
}

func TestMistakesInConditions(t *testing.T) {
	list, facts := describeAll(Of("", &surface{})), []string{"textures", "uv"}
	if err := CheckConditions(list, facts); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"$texture": "no fact $texture", "$uv &&": `no setting ""`, "$uv relief=0": "no fact", "relif=0": `no setting "relif"`,
		"parallax.mode=off,step": `never "step"`, "relief": `never ""`, "relief==0": `never "=0"`, "relief!=0.0": `never "0.0"`,
	} {
		list[1].when = []whenTag{{text: text}}
		if err := CheckConditions(list, facts); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
