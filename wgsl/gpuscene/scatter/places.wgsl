// Where a scatter's copies stand. Package gpuscatter explains the method, and fills the table.
#import gpuscene/cluster/objects
#import gpuscene/material/relief
#import gpuscene/terrain/ground
#import gpuscene/terrain/layers

struct Scatter {
    spacing: vec2u, // of its grid, in patch coordinates
    seed: u32,
    top_level: u32,
    metres: f32, // the same spacing
    record: u32, // of its kind, in mesh_instances
    layers: u32, // a bit for each that it stands on, or 0 for all
    lean: f32,
    ranges: vec4f,     // of altitude in the world, and of slope in degrees
    size_turn: vec4f,  // the ranges of size, and of turn in radians
    tint_from: vec3f,
    radius: f32, // how far the mesh reaches from its origin
    tint_to: vec3f,
    height: f32,    // and how far above it
    mask: vec3u,    // its first row in the table, or 0; its width and height
    footprint: f32, // the radius of the mesh where it meets the ground
    least_triangles: u32,
}

fn load_scatter(index: u32) -> Scatter {
    let row = FIRST_SCATTER_ROW + SCATTER_ROWS * index;
    let a = object_table[row];
    let b = object_table[row + 1u];
    let low = table_floats(row + 4u);
    let high = table_floats(row + 5u);
    let c = object_table[row + 6u];
    return Scatter(a.xy, a.z, a.w, bitcast<f32>(b.x), b.y, b.z, bitcast<f32>(b.w), table_floats(row + 2u), table_floats(row + 3u),
        low.rgb, low.w, high.rgb, high.w, c.xyz, bitcast<f32>(c.w), object_table[row + 7u].x);
}

fn cell_hash(s: Scatter, cell: vec2u, level: u32) -> u32 {
    return hash_word(cell.x + hash_word(cell.y + hash_word(s.seed + level)));
}

// Which of the four cells under a cell of some level holds the copy that stands for it.
fn chosen_child(s: Scatter, cell: vec2u, level: u32) -> vec2u {
    return 2u * cell + ((vec2u(cell_hash(s, cell, level)) >> vec2u(30u, 31u)) & vec2u(1u));
}

// The point of a cell of level 0, in patch coordinates. Only one operation rounds, so every adapter finds the same.
fn point_of_cell(s: Scatter, cell: vec2u) -> vec2i {
    let within = (cell + (vec2u(s.seed) >> vec2u(0u, 8u))) % SCATTER_PATTERN_SIDE;
    let packed = table_word(0u, within.y * SCATTER_PATTERN_SIDE + within.x);
    let shift = (vec2u(s.seed) >> vec2u(16u, 24u)) & vec2u(255u); // up to a quarter of a cell either way
    let steps = vec2i(vec2u(packed & 0xffffu, packed >> 16u) + 64u * shift) - i32(SCATTER_STEPS * 3u / 4u);
    return vec2i(cell * s.spacing) + vec2i(vec2f(s.spacing) * (vec2f(steps) * (1.0 / f32(SCATTER_STEPS))));
}

// What the rules ask of a place.
struct Site {
    at: vec2u,
    altitude: f32,
    slope: f32,
    blend: MaterialBlend,
}

// `hash` is the copy's.
fn passes_rules(s: Scatter, site: Site, hash: u32) -> bool {
    let here = vec2f(site.altitude, site.slope);
    let strongest = select(site.blend.materials.x, site.blend.materials.y, site.blend.weights.y > site.blend.weights.x);
    let texel = min(vec2u(vec2f(site.at) / vec2f(terrain_end()) * vec2f(s.mask.yz)), s.mask.yz - 1u);
    let index = select(0u, texel.y * s.mask.y + texel.x, s.mask.x != 0u);
    let share = select(255u, (table_word(s.mask.x, index / 4u) >> (8u * (index % 4u))) & 255u, s.mask.x != 0u);
    return all(here >= s.ranges.xz) && all(here <= s.ranges.yw) && (s.layers == 0u || ((s.layers >> strongest) & 1u) != 0u) && hash_word(hash + 1u) % 255u < share;
}

fn size_of_copy(s: Scatter, hash: u32) -> f32 {
    return mix(s.size_turn.x, s.size_turn.y, random_share(hash_word(hash + 2u)));
}

// Whether a footprint of some radius meets that of a copy of another scatter. The site stands in for that copy's, which is close by.
fn meets_copy_of(other: Scatter, site: Site, radius: f32) -> bool {
    let unit = terrain.cell_size * cells_per_unit();
    var meets = false;
    for (var i = 0u; i < 9u; i++) {
        let cell = site.at / other.spacing + vec2u(i % 3u, i / 3u) - 1u;
        let hash = cell_hash(other, cell, 0u);
        if length(vec2f(point_of_cell(other, cell) - vec2i(site.at)) * unit) < radius + other.footprint * size_of_copy(other, hash) {
            meets = meets || passes_rules(other, site, hash);
        }
    }
    return meets;
}

struct Copy {
    exists: bool,
    origin: vec3f, // from the eye
    linear: mat3x3f,
    size: f32,
    slope: vec2f, // of the ground
    color: vec3f,
    hash: u32,
}

// The copy in a cell of level 0. It gives way to those of the scatters before its own, and to none if `earlier` is 0.
fn copy_in_cell(s: Scatter, cell: vec2u, earlier: u32) -> Copy {
    let point = point_of_cell(s, cell);
    let at = min(vec2u(max(point, vec2i(0))), terrain_end());
    let ground = terrain_ground(at);
    let normal = normal_of_slope(ground.slope);
    let site = Site(at, ground.position.y + terrain.eye_height, degrees(atan(length(ground.slope))), terrain_blend(ground.position, normal));

    var c = Copy();
    c.hash = cell_hash(s, cell, 0u);
    c.size = size_of_copy(s, c.hash);
    c.slope = ground.slope;
    c.origin = ground.position;
    if terrain.max_displacement * normal.y > 0.0 {
        c.origin += normal * relief_at(site.blend, ground.position, normal, 0.0).displaced;
    }
    // Ground that is level with the water is its surface, as in overlay_interaction.
    let is_wet = appearance.water_count > 0u && min(ground.position.y, c.origin.y) < appearance.water_level + 0.02 + 4e-7 * abs(appearance.water_level);
    c.exists = all(vec2i(at) == point) && all(cell <= terrain_end() / s.spacing) && !is_wet && passes_rules(s, site, c.hash);
#if HOLES
    c.exists = c.exists && !in_hole(at);
#endif
    for (var i = 0u; i < earlier && c.exists; i++) {
        c.exists = !meets_copy_of(load_scatter(i), site, s.footprint * c.size);
    }

    let turn = mix(s.size_turn.z, s.size_turn.w, random_share(hash_word(c.hash + 3u)));
    let up = normalize(mix(vec3f(0.0, 1.0, 0.0), normal, s.lean));
    let x = normalize(cross(up, vec3f(sin(turn), 0.0, cos(turn))));
    c.linear = mat3x3f(x, up, cross(x, up)) * c.size;
    c.color = mix(s.tint_from, s.tint_to, random_share(hash_word(c.hash + 4u)));
    return c;
}
