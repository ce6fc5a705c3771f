// Exact parallax: a walk of the maximum-height pyramid (Tevs et al. 2008) down to the bilinear patches between texels.
//
// A blend is never higher than the highest of its taps, so where several blend, the ray walks all their pyramids at once.
#import gpuscene/material/relief_ray

// A texel of level 0 holds the greatest of the four heights around a patch, less 0.5. Patch 0 starts at the middle of texel 0.
@group(2) @binding(8) var peak_maps: texture_2d_array<f32>;

// The walk takes this many turns at most. In the last of them it covers what is left in equal steps.
const WALK_TURNS = 768u;
const WALK_EVEN_TURNS = 128u;
// A ray this near to the edge of a cell, in texels, is taken to be in the next.
const WALK_NUDGE = 0.002;
// The most that the normal may turn in one step, in radians, since that brings in other projections.
const WALK_TURNING = 0.03;
// Beside displaced geometry, the walk covers this many times its error, since a peak may be off by twice that.
const WALK_REACH = 3.0;
const WALK_GRAZING = 0.1;

// The true surface is no higher than `height` for the next `run` metres of a ray.
struct ReliefCeiling {
    height: f32,
    run: f32,
    taps: u32,
}

// The travel until each coordinate passes a whole number, after a nudge.
fn travel_to_whole(at: vec3f, rate: vec3f, nudge: vec3f) -> f32 {
    let ahead = select(-at, at, rate > vec3f(0.0));
    let travels = (floor(ahead + nudge) + 1.0 - ahead) / max(abs(rate), vec3f(1e-20));
    return min(travels.x, min(travels.y, travels.z));
}

fn ceiling_at(track: ReliefRay, travel: f32, level: u32) -> ReliefCeiling {
    let here = track_footing(track, travel);
    let heading = track.base[1] + 2.0 * travel * track.base[2];
    let cells = max(floor(map_sizes.heights / f32(1u << level)), vec2f(1.0));
    let nudge = WALK_NUDGE * cells / map_sizes.heights;
    var out = ReliefCeiling(-1e30, WALK_TURNING / max(length(track.normal[1]), 1e-20), 0u);
    for (var i = 0u; i < coat_count(track.blend); i++) {
        let m = material_in(track.blend.materials[i], track.space);
        for (var axes = axes_of(facing_weights(m, here.normal)); axes != 0u; axes &= axes - 1u) {
            let p = projection(firstTrailingBit(axes), here.normal);
            let layer = layer_of(m, p);
            let uv = projected_uv(m, p, here.position);
            let uv_rate = projected_offset(m, p, heading);
#if RARE_MAPPINGS
            // Other taps come in across each edge of the triangle of cells.
            let skewed = hex_skewed(m, uv);
            let skewed_rate = hex_skewed(m, uv_rate);
            let to_edge = travel_to_whole(vec3f(skewed, skewed.x + skewed.y), vec3f(skewed_rate, skewed_rate.x + skewed_rate.y), vec3f(0.0));
            out.run = min(out.run, to_edge + 1e-3 / max(length(skewed_rate), 1e-20));
#endif
            // A ray turns back at a mirror, and stands still beyond a clamp.
            let border_rate = select(uv_rate, vec2f(0.0), m.wrap == vec2u(0u));
            let to_border = travel_to_whole(uv.xyx, border_rate.xyx, vec3f(0.0));
            out.run = min(out.run, to_border + WALK_NUDGE / max(length(border_rate * map_sizes.heights), 1e-20));
            let clamped = select(vec2f(0.0), abs(uv - saturate(uv)), m.wrap == vec2u(WRAP_CLAMP)) > vec2f(0.0);
            for (var k = 0u; k < map_taps(m); k++) {
                let tap = map_tap(m, uv, k, 0.0, vec2f(1e20));
                let at = (tap.uv - 0.5 / map_sizes.heights) * cells;
                let rate = (tap.by_uv * select(uv_rate, vec2f(0.0), clamped)) * cells;
                let cell = select(ceil(at - nudge) - 1.0, floor(at + nudge), rate > vec2f(0.0));
                let texel = vec2u(cell - cells * floor((cell + 0.5) / cells));
                let peak = textureLoad(peak_maps, texel, layer & LAYER_MASK, i32(level)).r + 0.5;
                let flat = (layer & NO_HEIGHTS) != 0u;
                out.height = max(out.height, select((peak - m.midlevel) * m.relief, 0.0, flat));
                out.run = min(out.run, select(travel_to_whole(at.xyx, rate.xyx, nudge.xyx), 1e30, flat || m.relief == 0.0));
                out.taps++;
            }
        }
    }
    return out;
}

// Where, from 0 to 1, a parabola through the gaps at 0, 1/2 and 1 goes under the surface; else more than 1.
// Along a ray, the gap to a bilinear patch is such a parabola.
fn parabola_entry(gaps: vec3f) -> f32 {
    let square = 2.0 * (gaps.x + gaps.z) - 4.0 * gaps.y;
    let slope = gaps.z - gaps.x - square;
    let discriminant = slope * slope - 4.0 * square * gaps.x;
    let divisor = sqrt(max(discriminant, 0.0)) - slope;
    let entry = select(2.0, 2.0 * gaps.x / divisor, divisor != 0.0);
    if gaps.x > 0.0 && gaps.z <= 0.0 {
        return saturate(entry);
    }
    return select(2.0, entry, discriminant >= 0.0 && entry >= 0.0);
}

// See parallax_travel. It reads the full-size heights at any distance.
fn exact_travel(track: ReliefRay, remainder: f32, pixel: f32, behind: f32) -> f32 {
    let span = relief_range(track.blend);
    let depth = span.y - span.x;
    let margin = 1e-3 * depth + 0.01 * pixel;
    let outside = max(max(span.x - track.height.x, track.height.x - span.y), 0.0);
    let reach = min(WALK_REACH * remainder, depth + outside + pixel) / max(-track.height.y * track.side, WALK_GRAZING);
    let stretch = track_stretch(track, span + vec2f(-margin, margin), reach, behind);

    let top = u32(log2(max(map_sizes.heights.x, map_sizes.heights.y) + 0.5));
    let texels = (stretch.y - stretch.x) * length(track.base[1]) * material_in(track.blend.materials.x, track.space).repeats_u * map_sizes.heights.x;
    var level = min(u32(log2(max(0.5 * texels, 1.0))), top);
    var travel = stretch.x;
    var above = false; // a stretch beside displaced geometry can start under the surface
    var nearest = vec2f(0.0, 1e30);
    for (var turns_left = WALK_TURNS; turns_left > 0u && travel < stretch.y; turns_left--) {
        let ceiling = ceiling_at(track, travel, level);
        var run = min(ceiling.run, stretch.y - travel);
        let clearance = track_footing(track, travel).height - ceiling.height;
        if turns_left <= WALK_EVEN_TURNS {
            run = (stretch.y - travel) / f32(turns_left);
        } else {
            if clearance > 0.0 && track.side > 0.0 {
                let descent = -track.height.y - 2.0 * travel * track.height.z;
                let discriminant = descent * descent - 4.0 * track.height.z * clearance;
                let divisor = descent + sqrt(max(discriminant, 0.0));
                let to_ceiling = select(1e30, 2.0 * clearance / divisor, discriminant >= 0.0 && divisor > 0.0);
                nearest = select(nearest, vec2f(travel, depth + clearance), depth + clearance < nearest.y);
                above = true;
                travel += min(to_ceiling, run);
                if to_ceiling >= run {
                    level = min(level + 1u, top);
                    continue;
                }
                run -= to_ceiling;
            }
            if level > 0u {
                level--;
                continue;
            }
            // A blend has loose bounds, and where its relief is a few pixels deep its texels are far too many.
            run = max(run, select(0.0, 0.25 * pixel, ceiling.taps > 1u && depth < 4.0 * pixel));
        }

        var gaps = vec3f(0.0);
        for (var i = 0u; i < 3u; i++) {
            gaps = vec3f(gaps.yz, track_gap(track, travel + 0.5 * run * f32(i), 0.0));
        }
        let entry = select(parabola_entry(gaps), 0.0, above && gaps.x <= 0.0);
        if entry <= 1.0 {
            return travel + run * entry;
        }
        travel += run;
        nearest = select(nearest, vec2f(travel, abs(gaps.z)), abs(gaps.z) < nearest.y);
        above = gaps.z > 0.0;
    }
    return nearest.x;
}
