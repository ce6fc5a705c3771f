// A mesh's base surface: its faces, with smoothing if that is on, before displacement. Everything here is in object space.
#import gpuscene/mesh/geometry

// The vertices' attributes, interpolated. The vectors are not normalised.
struct BaseSurface {
    position: vec3f,
    direction: vec3f, // of displacement. Unlike the normal, it is continuous across a hard edge
    normal: vec3f,    // for shading
    tangent: vec4f,   // the sign of w is the bitangent's handedness
    uv: vec2f,
    color: vec4f,
    // Partial derivatives by s and by t, of the face without smoothing.
    dpdst: mat2x3f,
    ddirectiondst: mat2x3f,
    dndst: mat2x3f,
    duvdst: mat2x2f,
}

// The offsets from a straight side to the two inner control points of its cubic Bézier curve.
fn control_point_offsets(side: vec3f, start_normal: vec3f, end_normal: vec3f) -> mat2x3f {
    // PN triangles (Vlachos et al. 2001) project the points at a third and two thirds onto the tangent plane of the nearer end.
    let first = start_normal * (-dot(side, start_normal) / 3.0);
    let second = end_normal * (dot(side, end_normal) / 3.0);
#if PHONG
    // Phong tessellation (Boubekeur and Alexa 2008) makes the side a parabola, which is written here as a cubic.
    return mat2x3f(PHONG_SHAPE_FACTOR * (first + second), PHONG_SHAPE_FACTOR * (first + second));
#else
    return mat2x3f(first, second);
#endif
}

// How far smoothing moves a point, whose weights of the corners are given. A triangle becomes a cubic Bézier patch,
// and a quad the Coons patch of its sides. On a side both depend on that side alone, so neighbours meet.
fn smoothing_offset(instance: Instance, face: u32, st: vec2f, weights: vec4f) -> vec3f {
    let vertices = face_word(instance, face, FACE_VERTICES);
    let start_normals = face_word(instance, face, FACE_START_NORMALS);
    let end_normals = face_word(instance, face, FACE_END_NORMALS);
    let quad = vertices.w != NO_VERTEX;
    let sides = select(3u, 4u, quad);
    // For each side of a quad: the parameter along it, and its weight in the Coons patch.
    let along = vec4f(st, 1.0 - st);
    let coons_weights = vec4f(1.0 - st.y, st.x, st.y, 1.0 - st.x);
    var offset = vec3f(0.0);
    for (var k = 0u; k < sides; k++) {
        let next = (k + 1u) % sides;
        let side = vertex_position(instance, vertices[next]) - vertex_position(instance, vertices[k]);
        let control = control_point_offsets(side, unpack_direction(start_normals[k]), unpack_direction(end_normals[k]));
        let ends = select(vec2f(weights[k], weights[next]), vec2f(1.0 - along[k], along[k]), quad);
        // The offset of a PN triangle's central control point is 1.5 times the mean of the other six. This is each side's part of that.
        let central = select(0.5 * (1.0 - ends.x - ends.y), 0.0, quad);
        offset += control * (ends + central) * (3.0 * ends.x * ends.y * select(1.0, coons_weights[k], quad));
    }
    return offset;
}

fn base_surface_at(instance: Instance, face: u32, st: vec2f) -> BaseSurface {
    let vertices = face_vertices(instance, face);
    let quad = vertices.w != NO_VERTEX;
    // The corners' barycentric or bilinear weights, and their derivatives.
    let r = 1.0 - st;
    let weights = select(vec4f(r.x - st.y, st, 0.0), vec4f(r.x * r.y, st.x * r.y, st.x * st.y, r.x * st.y), quad);
    let dwds = select(vec4f(-1.0, 1.0, 0.0, 0.0), vec4f(-r.y, r.y, st.y, -st.y), quad);
    let dwdt = select(vec4f(-1.0, 0.0, 1.0, 0.0), vec4f(-r.x, -st.x, st.x, r.x), quad);

    // Interpolating offsets from one corner keeps an axis-aligned face exactly in its plane.
    let origin = bitcast<vec3f>(vertex_words(instance, vertices.x).position.xyz);
    var b = BaseSurface();
    for (var k = 0u; k < select(3u, 4u, quad); k++) {
        let words = vertex_words(instance, vertices[k]);
        let position_word = words.position;
        let uv_word = words.uv;
        let color_word = bitcast<vec4f>(words.color);
        let offset = bitcast<vec3f>(position_word.xyz) - origin;
        let uv = bitcast<vec2f>(uv_word.xy);
        let direction = unpack_direction(position_word.w);
        let normal = unpack_direction(uv_word.z);
        b.position += offset * weights[k];
        b.direction += direction * weights[k];
        b.normal += normal * weights[k];
        b.tangent += vec4f(unpack_direction(uv_word.w), color_word.w) * weights[k];
        b.uv += uv * weights[k];
        b.color += vec4f(color_word.rgb, abs(color_word.w) - 1.0) * weights[k];
        b.dpdst = b.dpdst + mat2x3f(offset * dwds[k], offset * dwdt[k]);
        b.ddirectiondst = b.ddirectiondst + mat2x3f(direction * dwds[k], direction * dwdt[k]);
        b.dndst = b.dndst + mat2x3f(normal * dwds[k], normal * dwdt[k]);
        b.duvdst = b.duvdst + mat2x2f(uv * dwds[k], uv * dwdt[k]);
    }
#if SMOOTHED
    if instance.cluster_face == 0u {
        b.position += smoothing_offset(instance, face, st, weights);
    }
#endif
    b.position += origin;
    return b;
}
