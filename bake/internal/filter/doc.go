// Package filter turns the ray tracer's noisy texels into an image that can be sampled bilinearly. The steps are,
// in order: [Denoise], [FixLeaks], [NewImage], [Image.Dilate] and [Image.Stitch].
package filter
