package scenefile

import "github.com/scarp3d/scarp"

// skyFiles holds the settings that name the sky's files.
type skyFiles struct{}

var _ = declare(skyFiles{}, (*loader).loadSky)

func (l *loader) loadSky(skyFiles, *scarp.Scene) error { return nil }
