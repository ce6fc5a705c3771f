// Package generate makes the built-in landscape: an eroded mountain range and the tiling
// materials that cover it. Every result depends on its size argument alone.
package generate
