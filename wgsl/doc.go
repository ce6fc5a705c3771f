// Package wgsl holds Scarp's shader modules and the composer that joins them into shaders.
//
// A material's own WGSL is just a [File]. A [Program] is for a tess.Source, or a shader of your own.
//
// A module is WGSL with three kinds of extra line:
//
//	#import tess/types     another module, placed once however often it is named
//	#if NAME, #if !NAME    keeps the following lines when the constant NAME is true, or is not
//	#else, #endif
//
// Go supplies constants, which stand in for WGSL's override declarations.
// If the environment variable SCARP_SHADERS names a folder, every shader that compiles is written there as composed.
package wgsl
