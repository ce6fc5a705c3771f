// Percentage-closer filtering (Reeves et al. 1987) with a receiver-plane bias (Isidoro 2006).
//
// A texel shadows a point only if the caster in it stands above the point's own tangent plane. No bias moves the lookup
// sideways, so a shadow keeps its length however low the light is.
#import render/shadow/lights
#import render/shadow/pages

@group(0) @binding(AT_SHADOW_PAGES) var shadow_pages: texture_2d<u32>;

struct Receiver {
    position: vec3f,
    to_light: vec3f,
    planes: mat2x3f,   // the normals of two planes through the point; a caster under either is taken for the receiver itself
    pixel_size: f32,   // in metres
    budget_scale: f32, // the factor by which the triangle budget raised the error of the camera's triangles
    bias_px: f32,      // how far the surface's own triangles can rise above the point, besides their error
}

// Tilts a normal toward a light until their dot product has some minimum. A plane that faced away would discount every caster.
fn receiver_plane(normal: vec3f, to_light: vec3f, min_cosine: f32) -> vec3f {
    return normal + to_light * max(min_cosine - dot(normal, to_light), 0.0);
}

// A tent filter over four texels in a row. Odd and even texels have the same total weight, so a dithered caster shows no pattern.
fn tent_weights(t: f32) -> vec4f {
    return vec4f(1.0 - t, 2.0 - t, 1.0 + t, t) / 4.0;
}

// The receiver may curve away from its planes, so the bias grows by these shares of a texel and of the tap's distance. Both were chosen by eye.
const BIAS_PER_TEXEL = 0.15;
const BIAS_PER_DISTANCE = 0.3;

// Four depths in a row, which start `skip` depths into a texel of the pool.
fn load_shadow_depths(texel: vec2u, skip: u32) -> vec4u {
    let left = textureLoad(shadow_pages, texel, 0);
    let right = textureLoad(shadow_pages, texel + vec2u(1u, 0u), 0);
    let even = select(left, vec4u(left.zw, right.xy), skip >= 2u);
    return select(even, vec4u(even.yzw, select(right.x, right.z, skip >= 2u)), (skip & 1u) != 0u);
}

// The share of the light that reaches a point, over 4x4 texels.
fn filter_shadow(map: ShadowMap, r: Receiver) -> f32 {
    let up = cross(map.to_light, map.right);
    let local = (r.position - map.origin) * mat3x3f(map.right, up, map.to_light);
    let light_depth = max(-local.z, 1e-12);
    let texel = map.texel * select(1.0, light_depth, map.near > 0.0); // in metres
    let at = local.xy / texel + map.centre;
    let within = at - floor(at);

    let page = floor((floor(at) + 0.5) / SHADOW_PAGE_STRIDE);
    let window = vec2u(map.pages & 0xffffu, map.pages >> 16u);
    let inside = all(page >= vec2f(0.0)) && all(page < vec2f(window));
    let entry = shadow_table[select(0u, map.first_entry + u32(page.y) * window.x + u32(page.x), inside)];
    let corner = shadow_slot_corner(select(0u, entry, inside));
    let first = vec2u(select(vec2f(0.0), floor(at) - page * SHADOW_PAGE_STRIDE, inside));

    // The casters and the camera's triangles each stray from the true surface, on the whole to the same side.
    let caster_error_px = bitcast<f32>(textureLoad(shadow_pages, corner + SHADOW_PAGE_TEXELS - 1u, 0).w) / lighting.pixel_scale;
    let error_px = max(lighting.error_px * r.budget_scale, caster_error_px);
    // Lengths are in texels from here on.
    let least_bias = (error_px + r.bias_px) * r.pixel_size / texel + BIAS_PER_TEXEL;
    let own_depth = shadow_depth(local.z / map.depth_step);
    let step_length = map.depth_step / texel * select(1.0, length(local) / light_depth, map.near > 0.0); // along the ray

    // The height over each plane that is gained along a row, along a column and toward the light.
    let by_row = map.right * r.planes;
    let by_column = up * r.planes;
    let by_light = r.to_light * r.planes;
    let x = vec4f(-1.0, 0.0, 1.0, 2.0) - within.x;
    let column_weights = tent_weights(within.x);
    var row_weights = tent_weights(within.y);
    var shadow = 0.0;
    for (var row = 0u; row < 4u; row++) {
        let stored = load_shadow_depths(corner + vec2u(first.x / 4u, first.y + row), first.x % 4u);
        // How much nearer the light each caster is, and how far above the planes.
        let nearer = vec4f(bitcast<vec4i>(stored - own_depth)) * step_length;
        let y = f32(row) - 1.0 - within.y;
        let above = min(x * by_row.x + y * by_column.x + nearer * by_light.x, x * by_row.y + y * by_column.y + nearer * by_light.y);
        let bias = least_bias + BIAS_PER_DISTANCE * sqrt(x * x + y * y);
        // A caster fades in between the bias and one and a half times it.
        shadow += row_weights.x * dot(column_weights, saturate(2.0 * min(above, nearer) / bias - 2.0));
        row_weights = row_weights.yzwx;
    }
    return 1.0 - shadow;
}

// The share of a light that its shadow maps let through to a point.
fn shadow_visibility(light: Light, r: Receiver) -> f32 {
    // A cube's faces look along +X, -X, +Y, -Y, +Z and -Z.
    let size = abs(r.to_light);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let face = 2u * axis + u32(select(select(r.to_light.z, r.to_light.y, axis == 1u), r.to_light.x, axis == 0u) > 0.0);

    // A clipmap's level is the first that reaches the point, and toward its end it fades into the next.
    let octaves = 0.5 * log2(max(dot(r.position, r.position) / max(light.finest_reach * light.finest_reach, 1e-30), 0.25));
    let level = max(ceil(octaves), 0.0);
    let directional = light.range == 0.0;
    let chosen = min(select(face, u32(level), directional), light.maps - 1u);
    let fade = select(0.0, saturate((octaves - level) / SHADOW_LEVEL_FADE + 1.0), directional && chosen + 1u < light.maps);

    var visible = 1.0;
    for (var i = 0u; i < select(0u, 1u + u32(fade > 0.0), light.maps > 0u); i++) {
        visible = mix(visible, filter_shadow(lighting.maps[light.first_map + chosen + i], r), select(fade, 1.0, i == 0u));
    }
    return visible;
}
