// Package gpuscene keeps a scene on the GPU: its terrain, meshes, materials, lightmap and environment, each in a
// package below this one. The renderer, the picker, the exporter and the baker all stand on it, and it knows none of them.
//
// A user describes what it wants in a [Request], and then:
//
//  1. calls [Scene.Update], which uploads whatever has changed in the materials and the terrain;
//  2. calls [Scene.Place], which numbers the root patches of the objects that matter;
//  3. runs a [Tessellator] of its own, and shaders made with [Scene.Program].
//
// Shaders find the scene in bind groups 1 (terrain), 2 (materials) and 3 (meshes). Group 0 is the user's.
// Root patches are numbered with the terrain's first, and then those of each placed object.
// Positions on the GPU are relative to the request's eye, so that single precision is enough near it.
package gpuscene
