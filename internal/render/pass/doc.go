// Package pass is what the passes of a frame have in common.
//
// A pass is a struct whose zero value is ready to use. It owns its shaders, bind groups and scratch resources as fields of the
// types [Shaders], [Resource], [Scratch] and [Uniform], which build them when they are first needed and again when
// their inputs change. Its Record method takes a [Context] and an Inputs struct of what it reads, and returns what it has written.
// Passes share results in no other way, so render.Renderer's list of calls is the frame's whole dependency graph.
//
// Errors are sticky, as in gpu.Commands. After the first, Get methods return nil and recording does nothing,
// so a pass only has to return early if it gets nil.
package pass
