// Package shadow plans and draws the shadow maps of a frame's lights: stable cascades for the sun and directional lights,
// one map for a spot light, and a cube for a point light.
//
// A [Plan] is made on the CPU before the scene's objects are placed, since it says where casters matter.
// The [Pass] then draws the maps that are stale, and describes the lights to the lighting shaders.
package shadow
