// Package fxc stands between the WebGPU library and FXC, the HLSL compiler that its Direct3D 12 back end uses.
// On Windows it takes effect by being linked in.
package fxc
