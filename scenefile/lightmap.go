package scenefile

import "github.com/scarp3d/scarp"

// lightmapFiles holds the settings that name a stored bake.
type lightmapFiles struct{}

var _ = declare(lightmapFiles{}, (*loader).loadLightmap)

func (l *loader) loadLightmap(lightmapFiles, *scarp.Scene) error { return nil }
