// Package gputerrain keeps a terrain on the GPU, for the shaders of wgsl/gpuscene/terrain. They find it at @group(1),
// and its layers' materials first in the material table at @group(2).
//
// A [Terrain] holds the heights and their pyramid of errors in one of two forms:
//
//   - a grid in memory is uploaded whole (whole.go);
//   - a paged grid is streamed through a cache of pages (page_cache.go). Each frame selects the pages that its view needs
//     (page_selection.go), reads the missing ones in the background (page_loader.go), fades them in and out (page_fade.go)
//     and uploads the tables through which shaders find them (page_table.go).
//
// Both forms also have a small filterable overview (overview.go). The layers' rules, the water, the tint and the contours
// are in a uniform buffer (appearance.go), and the draped image and the splat maps in a texture array (images.go).
package gputerrain
