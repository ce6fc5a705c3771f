// A workgroup takes a block, and a thread one of its cells. It lists those that may show, and counts the load of their instances.
// The first phase lists what the previous frame did not hide, and the second those of the rest that the first does not.
#import render/cut/cells

struct Cell {
    centre: vec3f,
    reach: vec3f,
    instances: f32,
    least_triangles: f32, // of each, on average
    root_share: f32,      // the square root of the share that thinning leaves, over the greatest rank
    rank_octaves: u32,    // how many steps of a factor of 4 its ranks are counted in
}

fn cell_of_objects(index: u32) -> Cell {
    let count = min(cut.settings.objects - min(index * CUT_THREADS, cut.settings.objects), CUT_THREADS);
    let row = cut.settings.cells_row + 2u * select(0u, index, count > 0u);
    let first = table_floats(row);
    let second = table_floats(row + 1u);
    let centre = subtract_eye(first.xyz, vec3f(0.0));
    return Cell(centre, second.xyz, f32(count), first.w, second.w / (THINNED_RADIUS * allowed_error(distance_to_box(centre, second.xyz))), 8u);
}

#if SCATTER
fn cell_of_scatter(s: Scatter, place: vec2u, level: u32) -> Cell {
    let end = vec2f(terrain_end());
    let side = vec2f(s.spacing) * exp2(f32(level)) * f32(CELL_SIDE);
    // A point can lie up to a cell of level 0 outside its own.
    let first = clamp(vec2f(place) * side - vec2f(s.spacing), vec2f(0.0), end);
    let last = min(vec2f(place + 1u) * side + vec2f(s.spacing), end);
    let middle = min(vec2u(0.5 * (first + last)), terrain_end() - 1u);
    // The bounds of a square's diagonal hold all within a side of its centre.
    let bits = clamp(u32(ceil(log2(max(max(last.x - first.x, last.y - first.y), 4.0)))), 2u, 30u);
    let start = (middle >> vec2u(bits)) << vec2u(bits);
    let span = vec2u(1u << bits);
    let ground = nested_bounds(start, span, span.x + span.x / 2u, terrain_position(min(start + span / 2u, terrain_end())).y);

    var c = Cell();
    c.centre = vec3f(ground_from_eye(middle), 0.5 * (ground.low + ground.high)).xzy;
    c.reach = vec3f((0.5 * (last - first) + 1e-6 * last) * terrain.cell_size * cells_per_unit(), 0.5 * (ground.high - ground.low)).xzy + terrain.max_displacement;
    let root_share = scatter_root_share(s, distance_to_box(c.centre, c.reach));
    let least = least_rank(s, level);
    let altitudes = vec2f(ground.low, ground.high) + terrain.eye_height;
    let is_dry = appearance.water_count == 0u || ground.high > appearance.water_level;
    let may_have = all(first < last) && is_dry && altitudes.x <= s.ranges.y && altitudes.y >= s.ranges.x && (1.0 + THINNING_FADE) * root_share * root_share > least;
    // Thinning widens a copy by the inverse root of the share that remains, and raises it to no more than some allowed errors.
    // The budget's part in that is not known yet, and is guessed.
    let farthest = length(abs(c.centre - tess_view.detail_eye) + c.reach);
    let growth = clamp(2.0 / scatter_root_share(s, farthest), 1.0, inverseSqrt(max(least, 1e-30)) * 1.2);
    let radius = s.radius * s.size_turn.y;
    c.reach += vec3f(radius * growth, max(radius * (1.0 + min(ground.max_slope, 2.0) * (growth - 1.0)), 2.0 * allowed_error(farthest)), radius * growth);
    c.instances = select(0.0, f32(CUT_THREADS), may_have);
    c.least_triangles = f32(s.least_triangles);
    c.root_share = root_share * exp2(f32(level));
    c.rank_octaves = select(1u, 8u, level == s.top_level);
    return c;
}
#endif

@compute @workgroup_size(CUT_THREADS)
fn find_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x;
    for (var more = has_items(thread, cut.settings.blocks); more; more = has_items(thread, cut.settings.blocks)) {
        let block = item_at(BLOCKS, next_item);
        let place = part_of(block, thread);
        var c = Cell();
        if is_of_objects(block) {
            c = cell_of_objects(place.x);
        }
#if SCATTER
        if !is_of_objects(block) {
            c = cell_of_scatter(load_scatter(block.y >> PLACE_BITS), place, block.x >> PLACE_BITS);
        }
#endif
        var wanted = c.instances > 0.0 && c.least_triangles > 0.0;
        if wanted {
            wanted = box_is_wanted(c.centre, c.reach);
        }
        // Three quarters of the instances are in each step of rank. They are taken to go when its middle does.
        var load = 0.75 * c.instances * max(cut.settings.instance_load, c.least_triangles * cut.settings.triangle_load);
        var steps = steps_of(c.root_share * sqrt((1.0 + THINNING_FADE) / 0.625));
        for (var i = 0u; i < select(0u, c.rank_octaves, wanted && !is_second_phase()); i++) {
            count_at_levels(0u, level_of(steps), u32(ceil(load)));
            load = 0.25 * load;
            steps += LEVELS_PER_OCTAVE;
        }

        var shows = vec2u(0u); // against the previous frame, and against the first phase
        for (var i = 0u; i < select(0u, 1u + u32(is_second_phase()), wanted); i++) {
            shows = select(shows, vec2u(u32(may_show_in(select(FINAL_HIZ, FIRST_PHASE_HIZ, i == 1u), c.centre, c.reach))), vec2u(0u, 1u) == vec2u(i));
        }
        let is_listed = select(shows.x == 1u, shows.x < shows.y, is_second_phase());
        let index = reserve(thread, CELLS, u32(is_listed));
        if is_listed {
            _ = store_item(CELLS, index, place | (block & vec2u(~PLACE_MASK)));
        }
        _ = reserve(thread, PUT_OFF, select(0u, u32(c.instances * c.least_triangles), wanted && shows.x == 0u));
        next_item += this_step.workgroups;
    }
    flush_histogram(thread);
}
