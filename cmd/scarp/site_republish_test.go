package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type siteManifest struct {
	Scene string
	Files map[string]int
}

// republish runs the command over an earlier site, checks the manifest's sizes, and returns it and the notes.
func (w *workspace) republish(line string) (siteManifest, string) {
	w.Helper()
	_, notes, status := w.try("site -o site " + line)
	if status != 0 {
		w.Fatalf("%s: %s", line, notes)
	}
	m := decodeJSON[siteManifest](w.read("site/site.json"))
	for name, size := range m.Files {
		if got := len(w.read("site/scene/" + name)); got != size {
			w.Errorf("%s has %d bytes, and the manifest says %d", name, got, size)
		}
	}
	w.run("inspect site/scene/" + m.Scene)
	return m, filepath.ToSlash(notes)
}

func TestSiteKeepsWhatSomeoneHasChanged(t *testing.T) {
	w := newSiteWorkspace(t)
	const scene = "hills.png --set material.source=rock "
	w.republish(scene)
	edited := map[string]string{}
	edit := func(names ...string) {
		for _, name := range names {
			edited[name] = string(w.read(name)) + " "
			w.write(name, []byte(edited[name]))
		}
	}
	expect := func(line, wantScene string, told ...string) {
		t.Helper()
		for range 2 {
			m, notes := w.republish(line)
			if m.Scene != wantScene || slices.ContainsFunc(told, func(name string) bool { return !strings.Contains(notes, name) }) {
				t.Errorf("%s: the scene is %s, and the notes are %s", line, m.Scene, notes)
			}
		}
		for name, text := range edited {
			if string(w.read(name)) != text {
				t.Errorf("%s: the edit of %s is lost", line, name)
			}
		}
	}
	edit("site/index.html", "site/page.js", "site/scene/hills.toml")
	expect(scene+"--title New", "hills.toml", "site/index.html is kept", "site/page.js is kept", "site/scene/hills.toml is kept")
	expect(scene+"--set sun.elevation=9", "hills-2.toml", "site/scene/hills.toml is no longer part")

	edit("site/scene/files/hills.png")
	w.write("hills.png", must(os.ReadFile("../../testdata/v1/tiles/tiles_height.png")))
	expect(scene, "2/hills.toml", "site/scene/files/hills.png is no longer part")
	if got := strings.Join(w.filesIn("site/scene/files"), " "); got != "hills.png" {
		t.Errorf("of the earlier files, %s are left", got)
	}

	w.write("site/index.html", []byte("my own page"))
	edited["site/index.html"] = "my own page"
	expect(scene, "2/hills.toml", "the new page is site/index-2.html")
	must(0, os.Remove(filepath.Join(w.dir, "site", "index.html")))
	delete(edited, "site/index.html")
	expect(scene+"--title Newer", "2/hills.toml")
	if !strings.Contains(string(w.read("site/index.html")), "Newer") || slices.Contains(w.filesIn("site"), "index-2.html") {
		t.Errorf("the site has %q", w.filesIn("site"))
	}

	edit("site/site.json") // another scene needs a new manifest
	w.fails("site -o site shape:box", "site.json is in the way", 1)
	expect(scene, "2/hills.toml", "site/site.json is kept")
}

func TestSiteWarnsOfStrayFiles(t *testing.T) {
	w := newSiteWorkspace(t)
	w.run("site hills.png -o site")
	w.writeAll(map[string]string{"site/CNAME": "theirs", "site/scene/files/private.txt": "", "site/.scarp-1/scene/dem.tif": ""})
	_, notes := w.republish("hills.png")
	if strings.Count(notes, "is no part of the site") != 2 || !strings.Contains(notes, "site/scene/files/private.txt is") || !strings.Contains(notes, "site/.scarp-1 is") {
		t.Errorf("it says %s", notes)
	}
}

func TestSiteLeavesItsOwnInputs(t *testing.T) {
	w := newSiteWorkspace(t)
	w.republish("hills.png --set material.source=rock")
	before, text := w.filesIn("site/scene"), string(w.read("site/scene/hills.toml"))
	if m, _ := w.republish("site/scene/hills.toml --set sun.elevation=9"); m.Scene != "hills-2.toml" || string(w.read("site/scene/hills.toml")) != text {
		t.Errorf("the scene is now %s", m.Scene)
	}
	_, notes := w.republish("site/scene/files/rock")
	if after := w.filesIn("site/scene"); !slices.Contains(before, "files/rock/color.png") || !slices.Contains(after, "files/rock/color.png") {
		t.Errorf("the site has %q, and the notes are %s", after, notes)
	}
}
