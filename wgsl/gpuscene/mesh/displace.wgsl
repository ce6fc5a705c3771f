// A point of a mesh's true surface.
#import gpuscene/mesh/base
#import gpuscene/material/uv
#import tess/view

struct FacePoint {
    face: u32,
    at: vec2u,
}

// The same point as its owner knows it. Every face that touches it then runs the same code on the same numbers.
fn as_owned(instance: Instance, face: u32, at: vec2u) -> FacePoint {
    let quad = face < instance.quads;
    let sides = sides_at(at, quad);
    if sides == 0u {
        return FacePoint(face, at);
    }
    if countOneBits(sides) == 2u {
        // A corner ends one side and starts the next, which is the higher bit except at corner 0.
        let corner = select(firstLeadingBit(sides), 0u, all(at == vec2u(0u)));
        let owner = face_word(instance, face, 2u)[corner];
        return FacePoint(owner >> 2u, corner_at(owner & 3u, (owner >> 2u) < instance.quads));
    }
    let side = firstTrailingBit(sides);
    let gone = abs(vec2i(at) - vec2i(corner_at(side, quad)));
    let owner = face_word(instance, face, 1u)[side];
    let along = select(max(gone.x, gone.y), i32(DOMAIN_ONE) - max(gone.x, gone.y), (owner & 1u) == 1u);

    let owner_quad = (owner >> 3u) < instance.quads;
    let owner_side = (owner >> 1u) & 3u;
    let start = vec2i(corner_at(owner_side, owner_quad));
    let end = vec2i(corner_at((owner_side + 1u) % select(3u, 4u, owner_quad), owner_quad));
    return FacePoint(owner >> 3u, vec2u(start + sign(end - start) * along));
}

// A point's data is its place in its own face, and the height that it was displaced by.
fn mesh_point(root: u32, at: vec2u) -> Point {
    let instance = find_instance(root, 0u);
    let owned = as_owned(instance, face_of_root(instance, root), at);
    let base = base_at(instance, owned.face, vec2f(owned.at) / f32(DOMAIN_ONE));
    let position = to_world(instance, base.position);
    let slot = material_slot(instance, face_shape(instance, owned.face).slots.x);

    var height = 0.0;
    if slot.reach > 0.0 {
        let m = materials[slot.material];
        let blur = tess_blur_at(position);
        let local = Local(base.position + slot_shifts(slot).local, unit_or_up(base.normal), base.uv);
        if m.height_source != HEIGHTS_FROM_MAP {
            height = (local_height(m, local) - m.midlevel) * m.relief;
        } else {
            let space = space_on_mesh(m, instance.has_uv);
            let per_metre = slot.mean_repeats / material_in(slot.material, space).repeats_u;
            height = relief_in(MaterialBlend(vec2u(slot.material), vec2f(1.0, 0.0)), space, in_space(space, position, local.position, map_uv(m, local.uv)),
                normal_in_space(space, unit_or_up(instance.cofactors * base.normal), local.normal), blur * per_metre).displaced;
        }
    }
    return Point(position + unit_or_up(instance.cofactors * base.direction) * height, vec3f(vec2f(at) / f32(DOMAIN_ONE), height));
}
