// Package raster turns the camera's triangles into depths and a visibility buffer.
//
// It is a hybrid, after Nanite (Karis et al. 2021): a kernel culls each triangle and bins it by its size on screen.
// Small triangles are rasterised in compute, where the hardware would waste most of each 2x2 quad, and the rest are listed
// for indirect draws. A merge then takes the nearer of the two depths at each pixel, and builds the Hi-Z pyramid for
// two-phase occlusion culling (Haar and Aaltonen 2015). docs/rasterising.md has the details.
//
// A pass calls [Rasteriser.Begin], then [Rasteriser.CullAndBin], draws [Rasteriser.Draws] onto [Rasteriser.HardwareDepth],
// and ends with [Rasteriser.Merge].
package raster
