// Package shade turns visibility buffers into radiance, or into a data view's values.
//
// Shading is deferred and runs in compute, because tessellated triangles are small: a fragment shader would run for whole
// 2x2 quads, and for hidden surfaces too. Textures are filtered by ray differentials (Igehy 1999), not screen derivatives.
//
// [Deferred] sorts tiles by what they need, evaluates materials into a G-buffer and lights that. [Forward] is a cross-check that
// does both in a fragment shader. In a moving frame, either takes distant terrain from the [LayerCache].
// Radiance is premultiplied by coverage and composited front to back: the blended layers of [Transparency], then the opaque
// surfaces, then the background. [SkyVisibility] and [AmbientOcclusion] darken the sky's light.
package shade
