package scenefile

import (
	"io/fs"
	"os"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/lightmap"
)

// lightmapFiles holds the settings that name a stored bake.
type lightmapFiles struct {
	Source string `key:"lightmap.source" file:"true" level:"advanced" help:"A lightmap from scarp bake, which replaces the sky's diffuse light and the ambient occlusion"`
}

var lightmapSettings = declare(lightmapFiles{}, (*loader).loadLightmap)

func (l *loader) loadLightmap(files lightmapFiles, scene *scarp.Scene) (err error) {
	if files.Source == "" {
		return nil
	}
	type lightmapPath string
	scene.Lightmap, err = cached(l, lightmapPath(files.Source), func() (*lightmap.Lightmap, error) {
		l.willRead(files.Source)
		return lightmap.Read(hostFiles{}, files.Source)
	})
	return err
}

// noteStaleLightmap compares the bake with the whole scene, so it runs when nothing more will be loaded or set.
func (l *loader) noteStaleLightmap(scene *scarp.Scene) {
	if l.Draft { // its stand-ins are not what was baked
		return
	}
	if changed := bake.Changes(scene); changed != nil {
		l.notef("warning: %s is stale: the scene's %s changed since it was baked; run scarp bake again", lightmapSettings.of(l).Source, strings.Join(changed, " and "))
	}
}

// hostFiles opens paths as the user wrote them, so that errors name them so.
type hostFiles struct{}

func (hostFiles) Open(name string) (fs.File, error) { return os.Open(name) }
