package gpu

import _ "github.com/scarp3d/scarp/gpu/internal/fxc" // takes over the library's calls of the HLSL compiler
