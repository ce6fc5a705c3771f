// The error metric for an edge of a mesh's patch. It depends only on data that the faces on both sides share, so they agree to the bit.
#import gpuscene/mesh/geometry
#import tess/view

// Vertices that are still morphing leave a little more error than the threshold. This empirical factor allows for it.
const MORPH_ERROR_FACTOR = 1.15;
// The relief's error is a percentile. MODE_TOLERANCE promises a maximum, so it multiplies that by this empirical factor.
const TOLERANCE_RELIEF_FACTOR = 2.5;
// All the edges that an edge's bisection leads to lie within this many of its lengths from its middle.
const DESCENDANT_RADIUS = 1.2;
// An edge is bisected only if its ends agree in these low bits, so that the coordinates stay exact.
const EXACT_COORDINATE_BITS = 15u;

// The relief's error in metres, for the edge length at a fractional index of the table. Each entry holds the errors at both its ends.
fn tabulated_error(table: u32, index: f32) -> f32 {
    let clamped = clamp(index, 0.0, ERROR_TABLE_MAX_INDEX);
    let ends = mesh_instances[table + u32(clamped)];
    return mix(ends.x, ends.y, fract(clamped));
}

// The least distance from the eye to a point that can be displaced along an axis, whose direction can vary by `turn` radians.
// Bounding the displacement by a sphere would put an eye that is inside deep relief at a distance of 0 from all of it.
fn distance_to_displaced(to_eye: vec3f, axis: vec3f, max_displacement: f32, turn: f32) -> f32 {
    let along = dot(to_eye, axis);
    let outside_cylinder = vec2f(length(to_eye - axis * along), abs(along)) - max_displacement * vec2f(min(2.0 * turn, 1.0), 1.0);
    return max(length(max(outside_cylinder, vec2f(0.0))), length(to_eye) - max_displacement);
}

struct EdgeError {
    importance: vec3f, // as in Edge
    priority: f32,     // orders a patch's edges for bisection. It does not depend on the eye
}

fn edge_error(instance: Instance, face: u32, a: Corner, b: Corner) -> EdgeError {
    let quad = face < instance.quads;
    let delta = vec2f(vec2i(b.at) - vec2i(a.at)) / f32(DOMAIN_ONE);
    // A triangle's coordinates are taken as equilateral, so that each of its sides has a length of 1.
    var fraction_of_side = sqrt(dot(delta, delta) + select(delta.x * delta.y, 0.0, quad));
    var packed = face_word(instance, face, FACE_INTERIOR).xy;
    let vertices = face_word(instance, face, FACE_VERTICES);
    var ends = vertices.xz; // two vertices whose directions of displacement stand for those along the edge
    let sides = sides_through(a.at, quad) & sides_through(b.at, quad);
    if sides != 0u { // the edge lies on a side, which other faces share
        let side = firstTrailingBit(sides);
        packed = vec2u(face_word(instance, face, FACE_SIDE_CURVATURES)[side], face_word(instance, face, FACE_SIDE_MAPPINGS)[side]);
        fraction_of_side = max(abs(delta.x), abs(delta.y));
        ends = vec2u(vertices[side], vertices[(side + 1u) % select(3u, 4u, quad)]);
    }
    let terms = unpack_error_terms(instance, packed.x, packed.y);

    // The errors are for the edge whole, in 8 segments and in 64, which are 3 and 6 octaves shorter.
    let along = b.position - a.position;
    let metres = length(instance.linear * along);
    var relief = vec3f(0.0);
    for (var i = 0u; i <= u32(terms.slots.x != terms.slots.y); i++) {
        let slot = material_slot(instance, terms.slots[i]);
        let repeats = metres * slot.repeat_rates.x + length(along) * (slot.repeat_rates.y + slot.repeat_rates.z * terms.uv_density);
        let index = ERROR_TABLE_ENTRIES_PER_OCTAVE * (log2(max(repeats, 1e-9)) - ERROR_TABLE_MIN_LOG2);
        relief = max(relief, vec3f(
            tabulated_error(slot.error_table, index),
            tabulated_error(slot.error_table, index - 3.0 * ERROR_TABLE_ENTRIES_PER_OCTAVE),
            tabulated_error(slot.error_table, index - 6.0 * ERROR_TABLE_ENTRIES_PER_OCTAVE)));
    }
    // Displacing along a direction that turns makes an arc. Its sag is radius * turn² / 8, and a third more in a triangle's middle.
    // Sag falls with the square of an edge's length.
    let sag = (terms.sag + instance.max_displacement * terms.turn * terms.turn / 6.0) * fraction_of_side * fraction_of_side * SEGMENTS * SEGMENTS;
    let errors = select(MORPH_ERROR_FACTOR * sqrt(sag * sag + relief * relief), sag + TOLERANCE_RELIEF_FACTOR * relief, tess_view.mode == MODE_TOLERANCE);

    // The directions are sorted, so that the result does not depend on which way a face runs along the edge.
    let directions = vec2u(vertex_word(instance, ends.x, VERTEX_POSITION).w, vertex_word(instance, ends.y, VERTEX_POSITION).w);
    let axis = normalize_or_up(instance.normal_matrix * (unpack_direction(min(directions.x, directions.y)) + unpack_direction(max(directions.x, directions.y))));
    let to_eye = tess_view.detail_eye - object_to_world(instance, (a.position + b.position) * 0.5);
    let min_distance = distance_to_displaced(to_eye, axis, instance.max_displacement, terms.turn) - DESCENDANT_RADIUS * metres - terms.sag;
    var priority = errors.x + 1e-6 * metres; // the length breaks ties, as on a flat face
    if tess_view.mode == MODE_EDGE || tess_view.mode == MODE_DISTANCE {
        priority = select(metres, fraction_of_side, tess_view.mode == MODE_DISTANCE);
    }
    let divisible = all(((a.at ^ b.at) & vec2u(EXACT_COORDINATE_BITS)) == vec2u(0u));
    return EdgeError(select(vec3f(0.0), tess_importance(errors, metres * SEGMENTS, fraction_of_side, min_distance), divisible), priority);
}
