// Rasterises casters on a batch's pages, in all of their maps at once.
//
// In the first dispatch a thread takes a triangle, and draws it where it is small. Where it is large, it lists jobs for the second
// dispatch, in which a team of threads takes each. Both run this one kernel, so two triangles agree to the bit on an edge that they share.
// Edge functions are in homogeneous coordinates (Olano and Greer 1997), so nothing needs clipping.
#import render/patchtree/vertex_data
#import render/shadow/batch
#import render/shadow/lights
#import render/shadow/pages
#if EVAL_MATERIAL
#import render/shadow/caster_alpha
#endif

@group(0) @binding(AT_IN_TEAMS) var<uniform> in_teams: vec4u; // in x, 1 for the second dispatch; in y, the first one's workgroups
@group(0) @binding(AT_BATCH_DEPTHS) var<storage, read_write> batch_depths: array<atomic<u32>>; // page by page

const TEAM_SIDE = 4u;        // a team is a square of threads
const JOB_TEXELS = 2048.0;   // a larger bounding box is split into parts, which take its pages in turn
const MAX_PARTS = 4095u;     // 12 bits
const LAST_TEXEL = f32(SHADOW_PAGE_SIDE) - 2.0; // of a page, before the spare one
const BOX_MARGIN = 1.0 / 64.0;                  // in texels, for rounding

struct Caster {
    positions: mat3x3f,
#if EVAL_MATERIAL
    alpha: AlphaTest,
#endif
}

fn load_caster(triangle: u32) -> Caster {
    let t = load_triangle(triangle_number(0u, triangle, 0u));
    var caster: Caster;
    caster.positions = triangle_corners(t);
#if EVAL_MATERIAL
    caster.alpha = alpha_test_of(t);
#endif
    return caster;
}

// A triangle in a map. Each vec3 has a component for every vertex, and texels have their centres where x / w and y / w are whole.
struct Projected {
    x: vec3f,
    y: vec3f,
    w: vec3f,
    steps: vec3f, // of depth
    min_w: f32,
    low: vec2f, // the first and last texels of its bounding box, within the batch's bounds; low > high if there are none
    high: vec2f,
    bounds: vec4f, // the batch's
}

// The map is counted from the batch's first.
fn project(positions: mat3x3f, number: u32) -> Projected {
    let map = lighting.maps[batch.first_map + number];
    let from_origin = mat3x3f(positions[0] - map.origin, positions[1] - map.origin, positions[2] - map.origin);
    let z = map.to_light * from_origin;
    let w = select(vec3f(1.0), -z, map.near > 0.0);
    let x = (map.right / map.texel) * from_origin + (map.centre.x + 1.0) * w;
    let y = (cross(map.to_light, map.right) / map.texel) * from_origin + (map.centre.y + 1.0) * w;

    let bounds = batch.bounds[number];
    var low = bounds.xy * SHADOW_PAGE_STRIDE;
    var high = bounds.zw * SHADOW_PAGE_STRIDE + LAST_TEXEL;
    let outside = all(w < vec3f(map.near)) || all(x < low.x * w) || all(y < low.y * w) || all(x > high.x * w) || all(y > high.y * w) || bounds.z < 0.0;
    if all(w > vec3f(0.0)) { // otherwise it reaches behind the light, and has no bounding box
        let across = x / w;
        let up = y / w;
        low = max(low, ceil(vec2f(min(across.x, min(across.y, across.z)), min(up.x, min(up.y, up.z))) - BOX_MARGIN));
        high = min(high, floor(vec2f(max(across.x, max(across.y, across.z)), max(up.x, max(up.y, up.z))) + BOX_MARGIN));
    }
    return Projected(x, y, w, z / map.depth_step, map.near, low, select(high, vec2f(-1.0), outside), bounds);
}

// For the edge opposite each vertex, by_x * x + by_y * y + at_corner is that vertex's barycentric coordinate, up to a positive factor.
struct Edges {
    by_x: vec3f,
    by_y: vec3f,
    at_corner: vec3f,
}

// x and y are counted from a page's corner.
fn edges_from(t: Projected, corner: vec2f) -> Edges {
    let x = t.x - corner.x * t.w;
    let y = t.y - corner.y * t.w;
    let dx = x.zxy - x.yzx;
    let dy = y.zxy - y.yzx;
    let dw = t.w.zxy - t.w.yzx;
    // The cross product of an edge with its end that is nearer the corner. The neighbouring triangle takes the same end.
    let reach = abs(x) + abs(y);
    let second = reach.zxy < reach.yzx;
    let end_x = select(x.yzx, x.zxy, second);
    let end_y = select(y.yzx, y.zxy, second);
    let end_w = select(t.w.yzx, t.w.zxy, second);
    let facing = sign(dot(vec3f(x.x, y.x, t.w.x), cross(vec3f(dx.y, dy.y, dw.y), vec3f(dx.z, dy.z, dw.z))));
    // A triangle with no area gets edges that no texel is inside.
    return Edges((end_y * dw - end_w * dy) * facing, (end_w * dx - end_x * dw) * facing, (end_x * dy - end_y * dx) * facing + (abs(facing) - 1.0));
}

// The first and last texels of a row that are inside some edges, between two limits.
fn span_in_row(e: Edges, y: f32, first: f32, last: f32) -> vec2f {
    let slope = select(e.by_x, vec3f(1e-30), abs(e.by_x) < vec3f(1e-30));
    let crossing = clamp(-(e.by_y * y + e.at_corner) / slope, vec3f(-1.0), vec3f(f32(SHADOW_PAGE_SIDE)));
    let low = select(vec3f(first), crossing, slope > vec3f(0.0));
    let high = select(vec3f(last), crossing, slope < vec3f(0.0));
    return vec2f(ceil(max(first, max(low.x, max(low.y, low.z)))), floor(min(last, min(high.x, min(high.y, high.z)))));
}

// Draws one texel in every `stride` of a page, in x and in y, starting at an offset. `index` is the page's in the batch, if it is in it.
fn rasterise_page(caster: Caster, t: Projected, page: vec2f, index: u32, offset: vec2i, stride: i32) {
    let corner = page * SHADOW_PAGE_STRIDE;
    let first = max(t.low - corner, vec2f(0.0));
    let last = min(t.high - corner, vec2f(LAST_TEXEL));
    let e = edges_from(t, corner);
    for (var y = i32(first.y) + offset.y; y <= select(-1, i32(last.y), index < batch.pages); y += stride) {
        // Clamped again as integers, since a NaN can convert to any.
        let span = clamp(vec2i(span_in_row(e, f32(y), first.x, last.x)), vec2i(0, -1), vec2i(i32(SHADOW_PAGE_SIDE), i32(LAST_TEXEL)));
        for (var x = span.x + offset.x; x <= span.y; x += stride) {
            let areas = max(e.by_x * f32(x) + e.by_y * f32(y) + e.at_corner, vec3f(1e-30));
            let total = areas.x + areas.y + areas.z;
            let weights = areas / total;
            var blocks = dot(weights, t.w) >= t.min_w;
            let depth = shadow_depth(t.steps.x + dot(weights.yz, t.steps.yz - t.steps.x));
            let at = (index * SHADOW_PAGE_SIDE + u32(y)) * SHADOW_PAGE_SIDE + u32(x);
#if EVAL_MATERIAL
            if caster.alpha.kind != ALPHA_NONE && blocks {
                blocks = depth > atomicLoad(&batch_depths[at]);
                if blocks {
                    let slopes = mat2x3f(e.by_x - weights * dot(e.by_x, vec3f(1.0)), e.by_y - weights * dot(e.by_y, vec3f(1.0))) * (1.0 / total);
                    blocks = passes_alpha_test(caster.alpha, caster.positions, weights, slopes[0], slopes[1], vec2u(vec2i(x, y)));
                }
            }
#endif
            if blocks {
                atomicMax(&batch_depths[at], depth);
            }
        }
    }
}

fn pack_job(map: u32, part: u32, parts: u32) -> u32 {
    return map | (part << 8u) | (parts << 20u);
}

// Lists a triangle's jobs in a map, and reports whether there was room for all. The fuller the list, the fewer the parts,
// and its last quarter is kept for triangles of several, which would take one thread too long.
fn list_jobs(triangle: u32, map: u32, wanted: u32) -> bool {
    let capacity = arrayLength(&jobs.list);
    let room = capacity - min(atomicLoad(&jobs.count), capacity);
    if wanted == 1u && room < capacity / 4u {
        return false;
    }
    let parts = clamp(room / 8u, 1u, min(wanted, MAX_PARTS));
    let first = atomicAdd(&jobs.count, parts);
    for (var part = 0u; part < parts && first + part < capacity; part++) {
        jobs.list[first + part] = vec2u(triangle, pack_job(map, part, parts));
    }
    return first + parts <= capacity;
}

@compute @workgroup_size(CASTER_THREADS)
fn rasterise_casters(@builtin(global_invocation_id) id: vec3u) {
    let zero = jobs.zero;
    let teams = in_teams.x + zero != 0u;
    let team_size = TEAM_SIDE * TEAM_SIDE;
    var count = batch.triangles;
    if teams {
        count = min(atomicLoad(&jobs.count), arrayLength(&jobs.list));
    }
    let stride = select(1, i32(TEAM_SIDE), teams);
    let offset = select(vec2i(0), vec2i(vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE), teams);
    let step = select(in_teams.y * CASTER_THREADS, batch.team_workgroups * (CASTER_THREADS / team_size), teams);
    for (var i = select(id.x, id.x / team_size, teams); i < count; i += step) {
        var job = vec2u(i, pack_job(0u, 0u, 1u));
        if teams {
            job = jobs.list[i];
        }
        let caster = load_caster(job.x);
        // Most triangles are in one or two of the maps. Finding those first keeps neighbouring threads in step.
        var maps = select(0u, 1u << (job.y & 255u), teams);
        for (var number = zero; number < select(batch.maps, 0u, teams); number++) {
            let t = project(caster.positions, number);
            maps |= u32(all(t.low <= t.high)) << number;
        }
        for (; maps != 0u; maps &= maps - 1u) {
            let number = firstTrailingBit(maps);
            let t = project(caster.positions, number);
            let first_page = max(ceil((t.low - LAST_TEXEL - 0.5) / SHADOW_PAGE_STRIDE), t.bounds.xy);
            let size = max(min(floor((t.high + 0.5) / SHADOW_PAGE_STRIDE), t.bounds.zw) + 1.0 - first_page, vec2f(0.0));
            var pages = u32(size.x * size.y);
            let texels = (t.high.x - t.low.x + 1.0) * (t.high.y - t.low.y + 1.0);
            if !teams && texels > batch.thread_texels && pages > 0u {
                pages = select(pages, 0u, list_jobs(job.x, number, min(u32(ceil(texels / JOB_TEXELS)), pages)));
            }
            let map = batch.first_map + number;
            let columns = lighting.maps[map].pages & 0xffffu;
            for (var k = (job.y >> 8u) & MAX_PARTS; k < pages; k += job.y >> 20u) {
                let row = floor((f32(k) + 0.5) / size.x);
                let page = first_page + vec2f(f32(k) - row * size.x, row);
                let entry = shadow_table[lighting.maps[map].first_entry + u32(page.y) * columns + u32(page.x)];
                rasterise_page(caster, t, page, (entry >> SHADOW_DRAWN_SHIFT) - 1u - batch.first_page, offset, stride);
            }
        }
    }
}
