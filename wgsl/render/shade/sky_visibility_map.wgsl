// In red, the share of the sky that each place on the terrain sees.

@group(0) @binding(AT_SKY_VISIBILITY) var sky_visibility: texture_2d<f32>;
