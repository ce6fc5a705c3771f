// Package wgsl holds Scarp's shader modules and the composer that joins them into shaders.
//
// A material's own WGSL is just a [File]. A [Program] is for a tess.Source, or a shader of your own.
//
// A module is WGSL with these preprocessor directives:
//
//	#import tess/types     includes another module, once however often it is imported
//	#if NAME, #if !NAME    keeps the following lines if the constant NAME is true (or, with !, false)
//	#else, #endif
//
// Go supplies constants, which replace WGSL's override declarations: the native compiler has none.
// If the environment variable SCARP_SHADERS names a folder, every shader that compiles is written there as composed.
package wgsl
