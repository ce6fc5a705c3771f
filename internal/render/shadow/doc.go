// Package shadow plans, draws and keeps the shadow maps of a frame's lights: a clipmap for the sun and each directional light,
// one map for a spot light, and a cube for a point light.
//
// The maps are virtual (Fernando et al. 2001; Giegl and Wimmer 2007). Each is cut into pages, and only the pages that the view can
// fall on are drawn and stored. They stay in a pool from frame to frame, so a moving frame draws only those that are new to the view,
// that something has moved in, or whose casters were tessellated for an eye too far away.
//
// [Pass.Plan] runs before the scene's objects are placed, since it says where casters matter.
// [Pass.Record] then draws the missing pages, and describes the lights to the lighting shaders.
package shadow
