package scenefile

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md")

const referenceHead = `# Settings

Give a setting as ` + "`--set key=value`" + `. A string needs no quotes, and a vector is ` + "`a,b,c`" + `. A ` + "`material`" + ` setting
applies to every material of the input. A [scene file](scenes.md) takes the same keys. A default shown as *by input* is chosen to suit what is loaded.

This page is generated from the settings' declarations by ` + "`go test ./scenefile -run Reference -update`" + `.
`

// settingsOf lists the values that an input comes to have.
func settingsOf(t *testing.T, input string, sets ...string) []settings.Setting {
	scene, _, err := Load(input, sets)
	if err != nil {
		t.Fatal(err)
	}
	if scene.Terrain == nil {
		return slices.Concat(settings.Of("", scene), settings.Of("material", &scene.Objects[0].Materials[0]))
	}
	return slices.Concat(settings.Of("", scene), settings.Of("terrain", scene.Terrain), settings.Of("material", &scene.Terrain.Layers[0].Material))
}

func reference(t *testing.T) string {
	set := textureSet(t, "color", "height", "arm")
	loaded := slices.Concat(settingsOf(t, ""), settingsOf(t, set))
	groupOf := func(s settings.Setting) string { group, _, _ := strings.Cut(s.Key, "."); return group }
	list := allSettings()
	slices.SortStableFunc(list, func(a, b settings.Setting) int { return strings.Compare(groupOf(a), groupOf(b)) })

	page := referenceHead
	for i, s := range list {
		if s.Help == "" {
			t.Errorf("%s has no help", s.Key)
		}
		if i == 0 || groupOf(s) != groupOf(list[i-1]) {
			page += "\n## " + groupOf(s) + "\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n"
		}
		value := "`" + s.String() + "`"
		if slices.ContainsFunc(loaded, func(other settings.Setting) bool { return other.Key == s.Key && other.String() != s.String() }) {
			value = "*by input*"
		} else if s.String() == "" {
			value = "none"
		}
		page += fmt.Sprintf("| `%s` | %s | %s | %s |\n", s.Key, value, s.Allowed(), s.Help)
	}
	for _, c := range newSchema().collections {
		if !c.isList {
			continue
		}
		page += "\n## " + c.header("") + "\n\nThe keys of each member of this list in a [scene file](scenes.md), and of `--set " + c.key + ".0.KEY`.\n"
		page += "\n| Key | Values | Meaning |\n|---|---|---|\n"
		for _, s := range c.settings {
			if s.Key == "material.name" || !strings.HasPrefix(s.Key, "material.") {
				page += fmt.Sprintf("| `%s` | %s | %s |\n", s.Key, s.Allowed(), s.Help)
			}
		}
	}
	return page
}

func TestReferenceIsCurrent(t *testing.T) {
	path, want := filepath.Join(realdata.Root(), "docs", "settings.md"), reference(t)
	if *update {
		writeFile(t, path, []byte(want))
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/settings.md is stale (%v); run go test ./scenefile -run Reference -update", err)
	}
}
