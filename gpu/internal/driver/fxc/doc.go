// Package fxc intercepts the WebGPU library's calls to FXC, the HLSL compiler of its Direct3D 12 back end.
// It corrects the generated HLSL ([Rewrite]), adds compiler flags ([Flags]) and caches the results ([Cache]).
// On Windows it takes effect by being linked in, because it exports the symbol D3DCompile.
package fxc
