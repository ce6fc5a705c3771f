// A workgroup takes a cell, and a thread one of its instances: an object, or a scatter's copy, which it places.
// It thins and culls it, measures it from the eye, and adds it to the drawn instances.
#import common/shared_exponent
#import render/cut/cells
#import render/cut/kind
#import render/cut/wind

struct NewInstance {
    d: DrawnInstance, // whose record is 0 if there is none
    phase: f32,       // of its swing
}

fn object_instance(index: u32) -> NewInstance {
    let row = cut.settings.objects_row + OBJECT_ROWS * min(index, cut.settings.objects - 1u);
    let x = table_floats(row);
    let y = table_floats(row + 1u);
    let z = table_floats(row + 2u);
    let low = table_floats(row + 3u);
    let last = object_table[row + 4u];
    var d = DrawnInstance();
    d.origin = subtract_eye(vec3f(x.w, y.w, z.w), low.xyz);
    d.identity = index;
    d.color = last.z;
    d.squash = 1.0;
    let hash = hash_word(last.w);
    let root_share = low.w / (THINNED_RADIUS * scale_of(cut.thinning) * allowed_error(distance(d.origin, tess_view.detail_eye)));
    let growth = select(sqrt(thinned_area(root_share * root_share, random_share(hash))), 1.0, root_share > 2.0 || last.y != NOT_PLACED);
    d.linear = mat3x3f(x.xyz, y.xyz, z.xyz) * growth;
    if growth != 1.0 && last.x != 0u { // about its middle, which need not be near its origin
        d.origin += (mat3x3f(x.xyz, y.xyz, z.xyz) * load_kind(last.x & RECORD_MASK).centre) * (1.0 - growth);
    }
    d.record = select(0u, last.x | select(0u, DRAWN_IN_PART, last.y > PLACED_WHOLE), index < cut.settings.objects && last.y != PLACED_WHOLE && growth > 0.0);
    return NewInstance(d, random_share(hash_word(hash)));
}

#if SCATTER
// Thinning raises a copy until it is this many allowed errors tall, and then only widens it, so that a far forest keeps its skyline.
const THINNED_HEIGHT = 1.5;

fn scatter_instance(number: u32, place: vec2u, level: u32) -> NewInstance {
    let s = load_scatter(number);
    var cell = place;
    for (var above = level; above > 0u; above--) {
        cell = chosen_child(s, cell, above);
    }
    let is_own = level == s.top_level || any(chosen_child(s, place / 2u, level + 1u) != place);
    let c = copy_in_cell(s, cell, number);
    let distance = distance(c.origin, tess_view.detail_eye);
    let root_share = scatter_root_share(s, distance) / scale_of(cut.thinning);
    let rank = mix(least_rank(s, level), exp2(-2.0 * f32(level)), random_share(hash_word(c.hash + 5u)));
    let wider = sqrt(thinned_area(min(root_share * root_share, 2.0), rank));
    let errors_tall = s.height * c.size / allowed_error(distance);
    let taller = min(wider, max(1.0, THINNED_HEIGHT / errors_tall));
    // A widened copy follows the slope, or half of it would be buried.
    let rise = c.slope * max(wider - 1.0, 0.0);
    var d = DrawnInstance();
    d.linear = mat3x3f(vec3f(wider, rise.x, 0.0), vec3f(0.0, taller, 0.0), vec3f(0.0, rise.y, wider)) * c.linear;
    d.origin = c.origin;
    d.color = pack_shared_exponent(c.color);
    d.identity = IS_SCATTERED | (number << 24u) | (c.hash >> 8u);
    d.squash = min(wider / max(taller, 1e-9), 6e4);
    let casts_nothing = tess_option(EITHER_SIDE) && errors_tall < LEAST_CASTER_HEIGHT;
    d.record = select(0u, s.record, is_own && c.exists && wider > 0.0 && !casts_nothing);
    return NewInstance(d, random_share(hash_word(c.hash + 6u)));
}
#endif

fn store_drawn(row: u32, d: DrawnInstance) {
    vertices[row] = PackedVertex(d.linear[0], d.record | DRAWN_WAITING);
    vertices[row + 1u] = PackedVertex(d.linear[1], d.color);
    vertices[row + 2u] = PackedVertex(d.linear[2], d.identity);
    vertices[row + 3u] = PackedVertex(d.origin, pack2x16float(vec2f(d.squash, d.inverse_height)));
    vertices[row + 4u] = PackedVertex(vec3f(d.sway, d.detail), pack2x16float(d.sway_change));
}

// Counts about how many triangles the levels of a mesh's trees have that each level of detail would go through.
fn estimate(k: Kind, d: DrawnInstance) {
    var end = LEVELS;
    for (var i = k.chain; i < k.levels && end > 0u; i++) {
        let level = load_level(k, i);
        end = min(level_of(d.detail + level.mean_steps), impostor_level(k, d));
        count_at_levels(0u, end, level.triangles / ESTIMATE_UNIT + 1u);
    }
}

@compute @workgroup_size(CUT_THREADS)
fn make_instances(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x;
    let cells = length_of(CELLS, CELLS);
    for (var more = has_items(thread, cells); more; more = has_items(thread, cells)) {
        let cell = item_at(CELLS, next_item);
        var made = NewInstance();
        if is_of_objects(cell) {
            made = object_instance(part_of(cell, thread).x);
        }
#if SCATTER
        if !is_of_objects(cell) {
            made = scatter_instance(cell.y >> PLACE_BITS, part_of(cell, thread), cell.x >> PLACE_BITS);
        }
#endif
        var d = made.d;
        var wanted = (d.record & RECORD_MASK) != 0u;
        if wanted {
            let k = load_kind(d.record & RECORD_MASK);
            var box = box_of(k, d);
            let height = clamp(box.centre.y + box.reach.y - d.origin.y, 1e-4, 1e4);
            d.inverse_height = 1.0 / height;
            if k.sway > 0.0 {
                d.sway = wind_sway(d.origin, height, made.phase, cut.settings.times.x) * (k.sway * height);
                d.sway_change = wind_sway(d.origin, height, made.phase, cut.settings.times.y) * (k.sway * height) - d.sway;
                box.reach += SWAY_REACH * length(d.sway);
            }
            let distance = distance_to_box(box.centre, box.reach);
            d.detail = steps_of(max_scale_of(d.linear) / allowed_error(distance));
            wanted = box_is_wanted(box.centre, box.reach);
            // Of an instance that is near or is cut by the view's border, far less may be needed.
            if wanted && !is_second_phase() && cut.settings.estimate_limit != 0xffffffffu && distance > length(box.reach) && in_frustum(Bounds(box.centre, box.centre, box.centre, -box.reach)) {
                estimate(k, d);
            }
        }
        let index = reserve(thread, INSTANCES, u32(wanted));
        if wanted && index < cut.settings.instance_capacity {
            store_drawn(row_of(index), d);
        }
        next_item += this_step.workgroups;
    }
    flush_histogram(thread);
}
