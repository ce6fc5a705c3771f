// Shortcuts for moving frames, whose jittered samples are averaged over time. The constants were chosen by the distance from a still.

// If it is above 0, maps get this share of their anisotropic samples, times their weight in the pixel. The mip stays, so they do not blur.
// A shader sets it before it evaluates a material. In the others it is 0, and the shortcuts are compiled out.
var<private> sample_density: f32;

const MOVING_SAMPLE_DENSITY = 0.6;
// The jitter does not average away what aliases in a texel of the layer cache, so that takes more.
const CACHED_SAMPLE_DENSITY = 1.2;

fn approximates_materials() -> bool {
    return sample_density > 0.0;
}

// A projection with less weight than this is left out of colours and of the relief's own shadow.
const APPROXIMATE_MIN_WEIGHT = 0.06;
