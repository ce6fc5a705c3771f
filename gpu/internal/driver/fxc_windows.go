//go:build cgo

package driver

import _ "github.com/scarp3d/scarp/gpu/internal/driver/fxc" // intercepts the library's calls to the HLSL compiler
