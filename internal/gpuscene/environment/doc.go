// Package environment keeps a scene's distant light on the GPU: the sun, the sky or an image, the haze and fog, and the exposure.
// The shaders in wgsl/gpuscene/environment read it.
//
// The light comes from package atmosphere, from an image whose sun is extracted, or from a uniform sky.
// Whichever it is, an [Environment] holds it in these forms:
//
//   - a directional light, for the sun;
//   - spherical harmonics, for diffuse light;
//   - a panorama with prefiltered mips, for reflections;
//   - a sky table, for the background and the colour of distant haze.
//
// All are computed on the CPU, since they are small and the CPU needs the sun's colour too. They do not depend on the camera
// or on any rotation about the vertical, so most changes only rewrite a uniform buffer.
package environment
