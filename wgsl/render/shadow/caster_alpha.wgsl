// Whether a caster blocks the light at a texel. Cut-outs leave holes in a shadow map, and blended surfaces are dithered.
#import gpuscene/mesh/cutout
#if OTHER_ALPHA
#import gpuscene/hit
#import render/shadow/batch

// The threshold of a 4x4 ordered dither (Bayer 1973). The lookup's filter averages it into a partial shadow.
fn bayer_threshold(texel: vec2u) -> f32 {
    let crossed = texel.x ^ texel.y;
    return (f32(((crossed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (crossed & 2u) | ((texel.y & 2u) >> 1u)) + 0.5) / 16.0;
}
#endif

struct AlphaTest {
    kind: u32, // an ALPHA_ constant
    cutout: CutoutTriangle,
#if OTHER_ALPHA
    root: u32,
    data: mat3x3f,
#endif
}

fn alpha_test_of(t: Triangle) -> AlphaTest {
    var test = AlphaTest();
    if t.alpha != ALPHA_NONE {
        let root = t.root - TERRAIN_ROOTS;
        let instance = instance_of_root(root);
        let data = triangle_data(t);
        test.cutout = cutout_triangle(root, data);
        test.kind = alpha_kind(instance, face_of_root(instance, root)); // uniform mode has not looked it up
#if OTHER_ALPHA
        test.root = t.root;
        test.data = data;
#endif
    }
    return test;
}

// The last four arguments are the corners' weights at a texel, how they change to the next in x and in y, and that texel.
fn passes_alpha_test(test: AlphaTest, corners: mat3x3f, weights: vec3f, by_x: vec3f, by_y: vec3f, texel: vec2u) -> bool {
    let noise = cutout_noise(texel, test.cutout.face.seed);
#if OTHER_ALPHA
    if test.kind == ALPHA_OTHER {
        // There is no parallax march, so the ray only sets the filter's footprint. It runs along the triangle's normal.
        let position = corners * weights;
        let arms = mat3x3f(corners[0] - position, corners[1] - position, corners[2] - position);
        let dx = arms * by_x;
        let dy = arms * by_y;
        let size = min(length(dx), length(dy));
        let ray = RayDifferential(normalize(cross(dy / size, dx / size)), size, dx, dy, 1.0, 0.0, batch.eye);
        return hit_covers(find_hit(position, test.data * weights, test.root, ray, false), bayer_threshold(texel), noise);
    }
#endif
    return cutout_triangle_covers(test.cutout, weights, by_x, by_y, noise);
}
