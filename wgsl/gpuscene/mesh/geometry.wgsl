// The faces and vertices of meshes. internal/gpuscene/mesh/geometry.go writes the buffer, describes its layout, and declares the FACE_ constants.
//
// A face's coordinates are (s, t). A triangle's corners are at (0,0), (1,0), (0,1), and a quad's at (0,0), (1,0), (1,1), (0,1).
// Side k runs from corner k to the next.
#import gpuscene/material/table
#import gpuscene/mesh/instance
#import gpuscene/mesh/vertex_words
#import tess/types

@group(3) @binding(0) var<storage, read> mesh_geometry: array<vec4u>;

// `word` is a FACE_ constant.
fn face_word(instance: Instance, face: u32, word: u32) -> vec4u {
    return mesh_geometry[instance.first_word + face * WORDS_PER_FACE + word];
}

// `vertex` is a component of a FACE_VERTICES word, and `word` is a VERTEX_ constant.
fn vertex_word(instance: Instance, vertex: u32, word: u32) -> vec4u {
    return mesh_geometry[instance.first_word + vertex + word];
}

fn vertex_position(instance: Instance, vertex: u32) -> vec3f {
    return bitcast<vec3f>(vertex_word(instance, vertex, VERTEX_POSITION).xyz);
}

// This and the functions that call it also serve a cluster's triangle, which has no other words.
fn face_vertices(instance: Instance, face: u32) -> vec4u {
#if CLUSTERS
    if instance.cluster_face != 0u {
        return vec4u(cluster_face(face).vertices, NO_VERTEX);
    }
#endif
    return face_word(instance, face, FACE_VERTICES);
}

// `vertex` is a component of face_vertices.
fn vertex_words(instance: Instance, vertex: u32) -> VertexWords {
#if CLUSTERS
    if instance.cluster_face != 0u {
        return cluster_vertex_words(vertex);
    }
#endif
    return VertexWords(vertex_word(instance, vertex, VERTEX_POSITION), vertex_word(instance, vertex, VERTEX_UV), vertex_word(instance, vertex, VERTEX_COLOR));
}

fn normalize_or_up(v: vec3f) -> vec3f {
    let length_squared = dot(v, v);
    return select(vec3f(0.0, 1.0, 0.0), v * inverseSqrt(length_squared), length_squared > 1e-36);
}

// Decodes an octahedral unit vector (Cigolle et al. 2014).
fn unpack_direction(packed: u32) -> vec3f {
    let folded = unpack2x16snorm(packed);
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3f(folded + select(vec2f(1.0), vec2f(-1.0), folded >= vec2f(0.0)) * max(-z, 0.0), z));
}

// What the error of an edge is estimated from. A face has one for the edges inside it, and one for each side,
// which is the same in all the faces that share that side.
struct ErrorTerms {
    sag: f32,        // how far the base surface is from the chord of a whole side, in metres
    turn: f32,       // how far the displacement's direction turns along a whole side, in radians
    uv_density: f32, // relative to the mesh's mean
    slots: vec2u,    // of the materials on either side
}

fn unpack_error_terms(instance: Instance, curvature: u32, mapping: u32) -> ErrorTerms {
    let halves = unpack2x16float(curvature);
    let steps = mapping >> (2u * SLOT_BITS);
    // With no density it stays a little above 0, since its logarithm is taken.
    let uv_density = exp2(select((f32(steps) - UV_DENSITY_BIAS) / UV_DENSITY_STEPS_PER_OCTAVE, -16.0, steps == 0u));
    return ErrorTerms(halves.x * halves.x * instance.mesh_diagonal * instance.max_scale, halves.y,
        uv_density, vec2u(mapping, mapping >> SLOT_BITS) & vec2u((1u << SLOT_BITS) - 1u));
}

fn face_error_terms(instance: Instance, face: u32) -> ErrorTerms {
    let word = face_word(instance, face, FACE_INTERIOR);
    return unpack_error_terms(instance, word.x, word.y);
}

fn face_material(instance: Instance, face: u32) -> MaterialSlot {
#if CLUSTERS
    if instance.cluster_face != 0u {
        return material_slot(instance, cluster_face(face).slot);
    }
#endif
    return material_slot(instance, face_error_terms(instance, face).slots.x);
}

fn face_options(instance: Instance, face: u32) -> u32 {
    return material_at(face_material(instance, face).material).options;
}

// The ALPHA_ constant of a material's options.
fn alpha_kind_of(options: u32, has_uv: bool) -> u32 {
    return select(select(ALPHA_NONE, ALPHA_OTHER, (options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u), ALPHA_PLAIN, has_uv && (options & OPTION_PLAIN_CUTOUT) != 0u);
}

fn alpha_kind(instance: Instance, face: u32) -> u32 {
    return alpha_kind_of(face_options(instance, face), instance.has_uv);
}

// A corner's coordinates, in the tessellator's fixed point.
fn corner_coordinates(corner: u32, quad: bool) -> vec2u {
    return vec2u(u32(corner == 1u || (corner == 2u && quad)), u32(corner >= 2u)) * DOMAIN_ONE;
}

// A bit for each side of the face that a point lies on.
fn sides_through(at: vec2u, quad: bool) -> u32 {
    if quad {
        return u32(at.y == 0u) | (u32(at.x == DOMAIN_ONE) << 1u) | (u32(at.y == DOMAIN_ONE) << 2u) | (u32(at.x == 0u) << 3u);
    }
    return u32(at.y == 0u) | (u32(at.x + at.y == DOMAIN_ONE) << 1u) | (u32(at.x == 0u) << 2u);
}
