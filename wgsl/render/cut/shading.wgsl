// Gives a cluster's triangle the Instance that gpuscene/mesh evaluates surfaces with. Its root is CLUSTER_ROOT and its number.
#import common/shared_exponent
#import render/patchtree/triangles

const IMPOSTOR_SHADOW_BIAS = 0.3; // of its height

fn instance_of_cluster_triangle(number: u32) -> Instance {
    let t = load_triangle(number);
    let d = load_drawn(t.vertices.x);
    var instance = instance_at(d.record & RECORD_MASK);
    instance.cluster_face = t.vertices.y;
    instance.linear = d.linear;
    instance.origin = d.origin;
    instance.color = unpack_shared_exponent(d.color);
    instance.seed = d.identity;
    instance.sway = vec3f(d.sway, d.inverse_height);
    instance.handedness = select(1.0, -1.0, (d.record & DRAWN_MIRRORED) != 0u);
    // An impostor's quad for the light crosses its quad for the eye, and would shadow half of that.
    instance.shadow_bias = select(0.0, IMPOSTOR_SHADOW_BIAS / d.inverse_height, (d.record & DRAWN_AS_IMPOSTOR) != 0u);
    // Normals ignore the widening by thinning, so that a far forest is lit as a near one is.
    let x = d.linear[0] / d.squash;
    let z = d.linear[2] / d.squash;
    let scale_squared = max(max(dot(x, x), dot(z, z)), max(dot(d.linear[1], d.linear[1]), 1e-30));
    instance.normal_matrix = mat3x3f(cross(d.linear[1], z), cross(z, x), cross(x, d.linear[1])) * (instance.handedness / scale_squared);
    // As variationOrigin in internal/gpuscene/mesh/texture_origins.go.
    let world = d.origin - subtract_eye(vec3f(0.0), vec3f(0.0));
    let snapped = select(round(world / VARIATION_SPACING) * VARIATION_SPACING, vec3f(0.0), abs(world) < vec3f(VARIATION_RANGE));
    instance.variation_eye = vec4f(-subtract_eye(snapped, vec3f(0.0)), f32(any(snapped != vec3f(0.0))));
    return instance;
}
