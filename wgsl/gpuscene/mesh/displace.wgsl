// The tessellator's vertices on a mesh: points of the base surface, displaced.
//
// Faces that share an edge or a corner can differ there in UVs, normals or materials, which would open a crack.
// So one of those faces owns the edge or corner, and the others evaluate their points on it in the owner's coordinates.
#import gpuscene/material/mesh_mapping
#import gpuscene/material/object_height
#import gpuscene/mesh/base_surface
#import tess/view

struct FacePoint {
    face: u32,
    at: vec2u, // (s, t), in the tessellator's fixed point
}

// The same point in the face that owns it. Every face that touches the point then runs the same code on the same numbers.
fn to_owning_face(instance: Instance, face: u32, at: vec2u) -> FacePoint {
    let quad = face < instance.quads;
    let sides = sides_through(at, quad);
    if sides == 0u {
        return FacePoint(face, at);
    }
    if countOneBits(sides) == 2u {
        // A corner has the number of the side that starts at it. That is the higher of the two bits, except at corner 0.
        let corner = select(firstLeadingBit(sides), 0u, all(at == vec2u(0u)));
        let owner = face_word(instance, face, FACE_CORNER_OWNERS)[corner]; // face << 2 | corner
        return FacePoint(owner >> 2u, corner_coordinates(owner & 3u, (owner >> 2u) < instance.quads));
    }
    let side = firstTrailingBit(sides);
    let from_start = abs(vec2i(at) - vec2i(corner_coordinates(side, quad)));
    let owner = face_word(instance, face, FACE_SIDE_OWNERS)[side]; // face << 3 | side << 1 | reversed
    let along = select(max(from_start.x, from_start.y), i32(DOMAIN_ONE) - max(from_start.x, from_start.y), (owner & 1u) == 1u);

    let owner_is_quad = (owner >> 3u) < instance.quads;
    let owner_side = (owner >> 1u) & 3u;
    let start = vec2i(corner_coordinates(owner_side, owner_is_quad));
    let end = vec2i(corner_coordinates((owner_side + 1u) % select(3u, 4u, owner_is_quad), owner_is_quad));
    return FacePoint(owner >> 3u, vec2u(start + sign(end - start) * along));
}

// The point's data is its (s, t) in the root's own face, and the height in metres by which it was displaced.
fn mesh_point(root: u32, at: vec2u) -> Point {
    let instance = instance_of_root(root);
    let owned = to_owning_face(instance, face_of_root(instance, root), at);
    let base = base_surface_at(instance, owned.face, vec2f(owned.at) / f32(DOMAIN_ONE));
    var position = object_to_world(instance, base.position);
    var share = 1.0; // of the relief
#if PIECES
    // Clusters take over from a piece where its relief is too small to see. By then it has faded, and its corners are just as theirs are.
    if instance.fading_relief > 0.0 {
        if countOneBits(sides_through(owned.at, false)) == 2u {
            let corner = face_word(instance, owned.face, FACE_VERTICES)[u32(owned.at.x > 0u) + 2u * u32(owned.at.y > 0u)];
            position = transform_point(instance.linear, instance.origin, vertex_position(instance, corner));
        }
        let allowed = tess_view.tolerance * clamp(distance(position, tess_view.detail_eye), tess_view.detail_range.x, tess_view.detail_range.y);
        share = select(1.0, saturate(2.0 * (instance.fading_relief / allowed - 1.0)), tess_view.mode == MODE_ERROR);
    }
#endif
    let slot = face_material(instance, owned.face);

    var height = 0.0;
    if slot.max_displacement > 0.0 {
        let m = material_at(slot.material);
        let filter_width = tess_blur_at(position);
        let object = ObjectPoint(base.position + object_offset(slot), normalize_or_up(base.normal), base.uv);
        if m.height_source != HEIGHTS_FROM_MAP {
            height = (object_height(m, object) - m.midlevel) * m.relief;
        } else {
            let space = mesh_texture_space(m, instance.has_uv);
            let units_per_metre = slot.repeats_per_metre / material_in(slot.material, space).repeats_u;
            let texture_position = select_in_space(space, position, object.position, transform_uv(m, object.uv));
            let texture_normal = select_normal_in_space(space, normalize_or_up(instance.normal_matrix * base.normal), object.normal);
            height = relief_in(single_material(slot.material), space, texture_position, texture_normal, filter_width * units_per_metre).displaced;
        }
    }
    height = height * share;
    return Point(position + normalize_or_up(instance.normal_matrix * base.direction) * height, vec3f(vec2f(at) / f32(DOMAIN_ONE), height));
}
