package environment

import (
	"strings"

	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/wgsl"
)

// toneMaps numbers the tone maps for the shaders. Each gets a constant by its name, such as TONE_MAP_AGX.
var toneMaps = []sky.ToneMap{sky.Vivid, sky.AgX, sky.Neutral, sky.Linear}

// Program returns the constants that a shader needs in order to import a module of wgsl/gpuscene/environment.
func Program() wgsl.Program {
	constants := map[string]any{
		"SUN_ANGULAR_RADIUS": sunAngularRadius,
		"SKY_TABLE_WIDTH":    float64(tableWidth),
		"SKY_TABLE_HEIGHT":   float64(tableHeight),
		"SKY_TABLE_LAYER":    skyTableLayer,
		"DFG_TABLE_SIDE":     float64(dfgTableSide),
		"DFG_TABLE_LAYER":    dfgTableLayer,
	}
	for number, toneMap := range toneMaps {
		constants["TONE_MAP_"+strings.ToUpper(string(toneMap))] = number
	}
	return wgsl.Program{Constants: constants}
}
