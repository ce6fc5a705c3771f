package environment

import "github.com/scarp3d/scarp/wgsl"

// Program returns the constants that a shader needs in order to import a module of wgsl/gpuscene/environment.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"SUN_ANGULAR_RADIUS": sunRadius,
	}}
}
