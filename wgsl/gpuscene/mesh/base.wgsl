// A mesh's base surface: its faces, smoothed if asked, before displacement. All in the mesh's own space.
#import gpuscene/mesh/types

struct Base {
    position: vec3f,
    direction: vec3f, // of displacement; the same on all sides of a seam
    normal: vec3f,    // for shading
    tangent: vec4f,
    uv: vec2f,
    color: vec4f,
    // Derivatives along the face's two coordinates, without smoothing.
    position_by_st: mat2x3f,
    direction_by_st: mat2x3f,
    normal_by_st: mat2x3f,
    uv_by_st: mat2x2f,
}

// How far the two inner control points of a side's cubic lie from the straight side.
fn curve_of(along: vec3f, start_normal: vec3f, end_normal: vec3f) -> mat2x3f {
    // Each is dropped onto the tangent plane at its end (Vlachos et al. 2001).
    let first = start_normal * (-dot(along, start_normal) / 3.0);
    let second = end_normal * (dot(along, end_normal) / 3.0);
#if PHONG
    // Phong tessellation's parabola at its usual shape factor of 3/4 (Boubekeur and Alexa 2008), as a cubic.
    return mat2x3f(0.75 * (first + second), 0.75 * (first + second));
#else
    return mat2x3f(first, second);
#endif
}

// How far smoothing moves a point. A triangle is a cubic Bézier patch, and a quad the Coons patch of its sides.
// On a side, both depend on that side alone.
fn smoothing_at(instance: Instance, face: u32, st: vec2f, weights: vec4f) -> vec3f {
    let corners = face_word(instance, face, 0u);
    let start_normals = face_word(instance, face, 6u);
    let end_normals = face_word(instance, face, 7u);
    let quad = corners.w != NO_CORNER;
    let sides = select(3u, 4u, quad);
    let along = vec4f(st, 1.0 - st);
    let nearness = vec4f(1.0 - st.y, st.x, st.y, 1.0 - st.x);
    var offset = vec3f(0.0);
    for (var k = 0u; k < sides; k++) {
        let next = (k + 1u) % sides;
        let side = bitcast<vec3f>(geometry[instance.words + corners[next]].xyz) - bitcast<vec3f>(geometry[instance.words + corners[k]].xyz);
        let curve = curve_of(side, unpack_direction(start_normals[k]), unpack_direction(end_normals[k]));
        let ends = select(vec2f(weights[k], weights[next]), vec2f(1.0 - along[k], along[k]), quad);
        // A triangle's middle control point rises by half as much again as the mean of the other six.
        let middle = select(0.5 * (1.0 - ends.x - ends.y), 0.0, quad);
        offset += curve * (ends + middle) * (3.0 * ends.x * ends.y * select(1.0, nearness[k], quad));
    }
    return offset;
}

fn base_at(instance: Instance, face: u32, st: vec2f) -> Base {
    let corners = face_word(instance, face, 0u);
    let quad = corners.w != NO_CORNER;
    let r = 1.0 - st;
    let weights = select(vec4f(r.x - st.y, st, 0.0), vec4f(r.x * r.y, st.x * r.y, st.x * st.y, r.x * st.y), quad);
    let by_s = select(vec4f(-1.0, 1.0, 0.0, 0.0), vec4f(-r.y, r.y, st.y, -st.y), quad);
    let by_t = select(vec4f(-1.0, 0.0, 1.0, 0.0), vec4f(-r.x, -st.x, st.x, r.x), quad);

    // Offsets from one corner keep a face that lies in an axis plane exactly in it.
    let origin = bitcast<vec3f>(geometry[instance.words + corners.x].xyz);
    var b = Base();
    for (var k = 0u; k < select(3u, 4u, quad); k++) {
        let first = geometry[instance.words + corners[k]];
        let second = geometry[instance.words + corners[k] + 1u];
        let third = bitcast<vec4f>(geometry[instance.words + corners[k] + 2u]);
        let offset = bitcast<vec3f>(first.xyz) - origin;
        let uv = bitcast<vec2f>(second.xy);
        let direction = unpack_direction(first.w);
        let normal = unpack_direction(second.z);
        b.position += offset * weights[k];
        b.direction += direction * weights[k];
        b.normal += normal * weights[k];
        b.tangent += vec4f(unpack_direction(second.w), third.w) * weights[k];
        b.uv += uv * weights[k];
        b.color += vec4f(third.rgb, abs(third.w) - 1.0) * weights[k];
        b.position_by_st = b.position_by_st + mat2x3f(offset * by_s[k], offset * by_t[k]);
        b.direction_by_st = b.direction_by_st + mat2x3f(direction * by_s[k], direction * by_t[k]);
        b.normal_by_st = b.normal_by_st + mat2x3f(normal * by_s[k], normal * by_t[k]);
        b.uv_by_st = b.uv_by_st + mat2x2f(uv * by_s[k], uv * by_t[k]);
    }
#if SMOOTHED
    b.position += smoothing_at(instance, face, st, weights);
#endif
    b.position += origin;
    return b;
}
