// Meshes as patches. A triangle is one root and a quad two, both in the quad's coordinates.
//
// A corner's position is in the mesh's own space, midway between those of the edge that it was made on.
// That is exact arithmetic, so the faces on both sides of an edge judge it from the same numbers.
#import gpuscene/mesh/displace

// A patch bisects the worst of the edges that ask for it, by a rank that does not depend on the view.
// A lesser edge that is nearer the eye can ask first; a long morph keeps its vertex close
// to where it started until the worse edge has asked too, and the order changes.
const MESH_MORPH_SPAN = 1.45;
// Vertices that are on their way leave a little more error than the threshold.
const MORPH_ERROR = 1.15;
// The edges that an edge leads to lie within this many of its lengths from its middle.
const NEST_RADIUS = 1.2;

fn mesh_root(root: u32) -> Patch {
    let instance = find_instance(root, 0u);
    let face = face_of_root(instance, root);
    let quad = face < instance.quads;
    let half = select(0u, (root - instance.first_root) & 1u, quad);
    let vertices = face_word(instance, face, 0u);
    var corners: array<Corner, 3>;
    for (var i = 0u; i < 3u; i++) {
        let k = (i + 2u * half) & 3u;
        corners[i] = Corner(corner_at(k, quad), bitcast<vec3f>(geometry[instance.words + vertices[k]].xyz));
    }
    return Patch(corners[0], corners[1], corners[2], root - half);
}

fn mesh_bounds(instance: Instance, face: u32, p: Patch) -> Bounds {
    let sag = face_shape(instance, face).sag * select(1.5, 2.5, face < instance.quads);
    return Bounds(to_world(instance, p.a.position), to_world(instance, p.b.position), to_world(instance, p.c.position),
        vec3f(instance.reach + sag));
}

fn options_of(instance: Instance, face: u32) -> u32 {
    return materials[material_slot(instance, face_shape(instance, face).slots.x).material].options;
}

// Whether the side that is drawn is the one from which the corners run clockwise, in the mesh's own space.
fn draws_clockwise(options: u32) -> bool {
    return ((options & OPTION_CLOCKWISE) != 0u) != ((options & OPTION_CULL_FRONT) != 0u);
}

// Blended surfaces are marked, to be drawn on their own.
fn mesh_facing(root: u32) -> u32 {
    let instance = find_instance(root, 0u);
    let options = options_of(instance, face_of_root(instance, root));
    let one_side = select(FACING_FRONT, FACING_BACK, draws_clockwise(options) != (instance.handedness < 0.0));
    return select(one_side, FACING_BOTH, (options & OPTION_CULL_NONE) != 0u) | select(0u, MARKED, (options & OPTION_BLEND) != 0u);
}

// Whether every normal in the face's cone points away from the eye. Relief can have walls
// as steep as it likes, so it opens the cone all the way.
fn faces_away(instance: Instance, face: u32, p: Patch) -> bool {
    let options = options_of(instance, face);
    if !tess_option(CULL_CONES) || instance.reach > 0.0 || instance.handedness == 0.0 || (options & OPTION_CULL_NONE) != 0u {
        return false;
    }
    let cone = face_word(instance, face, 5u);
    let axis = unpack_direction(cone.z) * select(1.0, -1.0, draws_clockwise(options));
    let rays = mat3x3f(p.a.position - instance.eye, p.b.position - instance.eye, p.c.position - instance.eye);
    // The rasteriser can turn over a triangle that is nearly edge on.
    let opening = bitcast<f32>(cone.w) + 0.05;
    let bulge = 5.0 * face_shape(instance, face).sag / instance.stretch;
    return all(axis * rays > opening * vec3f(length(rays[0]), length(rays[1]), length(rays[2])) + bulge);
}

fn mesh_shows(p: Patch) -> bool {
    let instance = find_instance(p.root, 0u);
    let face = face_of_root(instance, p.root);
    return in_frustum(mesh_bounds(instance, face, p)) && !faces_away(instance, face, p);
}

fn mesh_face(index: u32) -> Face {
    let instance = find_instance(index, 1u);
    let face = index - instance.first_face;
    let quad = face < instance.quads;
    let root = instance.first_root + face + min(face, instance.quads);
    var visible = false;
    for (var half = 0u; half <= u32(quad); half++) {
        visible = visible || mesh_shows(mesh_root(root + half));
    }
    return Face(root, select(3u, 4u, quad), vec2u(0u), vec2u(DOMAIN_ONE), visible);
}

fn table_error(table: u32, step: f32) -> f32 {
    let within = clamp(step, 0.0, 63.99);
    let pair = objects[table + u32(within)];
    return mix(pair.x, pair.y, fract(within));
}

// The distance to a point that relief can move along an axis, give or take a turn.
// Were the move taken to be in any direction, an eye within deep relief would be touching all of it.
fn distance_past_relief(to_eye: vec3f, axis: vec3f, reach: f32, turn: f32) -> f32 {
    let along = dot(to_eye, axis);
    let outside = vec2f(length(to_eye - axis * along), abs(along)) - reach * vec2f(min(2.0 * turn, 1.0), 1.0);
    return max(length(max(outside, vec2f(0.0))), length(to_eye) - reach);
}

struct Judgement {
    importance: vec3f,
    rank: f32,
}

fn judge_edge(instance: Instance, face: u32, a: Corner, b: Corner) -> Judgement {
    let quad = face < instance.quads;
    let span = vec2f(vec2i(b.at) - vec2i(a.at)) / f32(DOMAIN_ONE);
    // A triangle's coordinates are taken as equilateral, so that each of its sides has length 1.
    var share = sqrt(dot(span, span) + select(span.x * span.y, 0.0, quad));
    var words = face_word(instance, face, 5u).xy;
    let corners = face_word(instance, face, 0u);
    var ends = corners.xz; // two vertices whose directions stand for those along the edge
    let sides = sides_at(a.at, quad) & sides_at(b.at, quad);
    if sides != 0u {
        let side = firstTrailingBit(sides);
        words = vec2u(face_word(instance, face, 3u)[side], face_word(instance, face, 4u)[side]);
        share = max(abs(span.x), abs(span.y));
        ends = vec2u(corners[side], corners[(side + 1u) % select(3u, 4u, quad)]);
    }
    let shape = unpack_shape(instance, words.x, words.y);

    let along = b.position - a.position;
    let metres = length(instance.linear * along);
    var relief = vec3f(0.0);
    for (var i = 0u; i <= u32(shape.slots.x != shape.slots.y); i++) {
        let slot = material_slot(instance, shape.slots[i]);
        let repeats = metres * slot.repeats.x + length(along) * (slot.repeats.y + slot.repeats.z * shape.density);
        let step = 2.0 * (log2(max(repeats, 1e-9)) + 14.5);
        relief = max(relief, vec3f(table_error(slot.table, step), table_error(slot.table, step - 6.0), table_error(slot.table, step - 12.0)));
    }
    let curve = (shape.sag + instance.reach * shape.turn * shape.turn / 6.0) * share * share * SEGMENTS * SEGMENTS;
    let errors = select(MORPH_ERROR * sqrt(curve * curve + relief * relief), curve + 2.5 * relief, tess_view.mode == MODE_TOLERANCE);

    let directions = vec2u(geometry[instance.words + ends.x].w, geometry[instance.words + ends.y].w);
    let axis = unit_or_up(instance.cofactors * (unpack_direction(min(directions.x, directions.y)) + unpack_direction(max(directions.x, directions.y))));
    let to_eye = tess_view.detail_eye - to_world(instance, (a.position + b.position) * 0.5);
    let nearest = distance_past_relief(to_eye, axis, instance.reach, shape.turn) - NEST_RADIUS * metres - shape.sag;
    var rank = errors.x + 1e-6 * metres;
    if tess_view.mode == MODE_EDGE || tess_view.mode == MODE_DISTANCE {
        rank = select(metres, share, tess_view.mode == MODE_DISTANCE);
    }
    let divisible = all(((a.at ^ b.at) & vec2u(15u)) == vec2u(0u));
    return Judgement(select(vec3f(0.0), tess_importance(errors, metres * SEGMENTS, share, nearest), divisible), rank);
}

fn mesh_edge(p: Patch) -> Edge {
    let instance = find_instance(p.root, 0u);
    let face = face_of_root(instance, p.root);
    var left = vec2f(0.0);
    // Rank, importance and side of the worst edge that asks, and of the worst whose middle is fully in place.
    var asking = vec3f(-1.0, 0.0, 0.0);
    var arrived = asking;
    var turning = p;
    // One copy of the code judges all three, or the compiler might round them differently.
    for (var side = 0u; side < tess_view.triangle_sides; side++) {
        let judged = judge_edge(instance, face, turning.a, turning.b);
        let entry = vec3f(judged.rank, judged.importance.x, f32(side));
        left = max(left, judged.importance.yz);
        asking = select(asking, entry, entry.y > tess_threshold() && entry.x > asking.x);
        arrived = select(arrived, entry, entry.y > tess_threshold() * MESH_MORPH_SPAN && entry.x > arrived.x);
        turning = Patch(turning.b, turning.c, turning.a, p.root);
    }
    // A patch that is too large to dice must be parted, and that takes a middle that is in place.
    let chosen = select(asking, arrived, left.x > tess_threshold() && arrived.x >= 0.0);
    let t = turned(p, u32(chosen.z));
    let middle = Corner((t.a.at + t.b.at) / 2u, (t.a.position + t.b.position) * 0.5);
    return Edge(u32(chosen.z), middle, vec3f(chosen.y, left), MESH_MORPH_SPAN, FROM_MIDDLE, mesh_bounds(instance, face, p));
}
