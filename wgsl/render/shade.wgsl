// The shading pass: one thread for each pixel, writing the chosen view's value and, as alpha,
// the distance ahead of the eye, which is 0 for the sky.
#import render/light

@group(0) @binding(1) var depths: texture_depth_2d;
@group(0) @binding(2) var points: texture_2d<f32>;
@group(0) @binding(3) var marks: texture_2d<f32>;
@group(0) @binding(4) var<storage, read> budget_scale: f32;
@group(0) @binding(5) var picture: texture_storage_2d<rgba32float, write>;

fn background(ray: vec3f) -> vec3f {
#if LIT
    let direction = normalize(ray);
    return sky_radiance(direction, frame.sun) + sun_disc(direction, frame.sun, frame.pixel_angle);
#else
    return vec3f(0.0);
#endif
}

// The step to a neighbouring pixel's point, on whichever side the surface goes on more smoothly.
fn step_on_surface(pixel: vec2i, way: vec2i) -> vec3f {
    let last = vec2i(frame.size) - 1;
    let here = textureLoad(depths, pixel, 0);
    let ahead = select(0.0, textureLoad(depths, min(pixel + way, last), 0), all(pixel + way <= last));
    let behind = select(0.0, textureLoad(depths, max(pixel - way, vec2i(0)), 0), all(pixel >= way));
    // Depth is linear on the screen across a triangle.
    let change = select(here - behind, ahead - here, abs(ahead - here) < abs(here - behind));
    let middle = vec2f(pixel) + 0.5;
    return normalize(ray_through(middle + vec2f(way)) * here - ray_through(middle) * max(here + change, 0.01 * here));
}

// The drawn triangle's normal, on the side that is seen.
fn drawn_normal(pixel: vec2i) -> vec3f {
    return normalize(cross(step_on_surface(pixel, vec2i(0, 1)), step_on_surface(pixel, vec2i(1, 0))));
}

fn foreground(pixel: vec2u, hit: Hit) -> vec3f {
#if POSITION
    return hit.position;
#else
    var surface = hit_surface(hit);
    var facing = hit.footprint.normal;
    let options = materials[hit.spot.coat.materials.x].options;
    if (options & (OPTION_FLAT | OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u {
        let drawn = drawn_normal(vec2i(pixel));
        if (options & OPTION_FLAT) != 0u {
            surface.normal = drawn;
            facing = drawn;
        } else if dot(drawn, facing) < 0.0 && dot(hit.position, facing) > 0.0 { // this is the back
            surface.normal = -surface.normal;
            facing = -facing;
        }
    }
#if PATCHES
    surface.albedo = 0.05 + 0.6 * textureLoad(marks, pixel, 0).gba;
    surface.metallic = 0.0;
#endif
#if LIT
    var radiance = radiance_of(hit, surface, facing);
#if WIREFRAME
    let outside = textureLoad(marks, pixel, 0).r - 0.5 * frame.wire_thickness;
    radiance = mix(frame.wire_color, radiance, saturate(0.5 + outside / max(frame.wire_smoothing, 1e-3)));
#endif
    return radiance;
#endif
#if ALBEDO
    return surface.albedo;
#endif
#if NORMAL
    return surface.normal;
#endif
#if WEIGHTS
    return surface.weights;
#endif
#endif
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let ray = ray_through(vec2f(id.xy) + 0.5);
    let depth = textureLoad(depths, id.xy, 0);
    if depth == 0.0 {
        textureStore(picture, id.xy, vec4f(background(ray), 0.0));
        return;
    }
    let ahead = frame.near / depth;
    let size = length(ray) * ahead * frame.pixel_angle;
    let sight = Sight(normalize(ray), size, frame.right * (2.0 * ahead / frame.size.x), frame.up * (-2.0 * ahead / frame.size.y),
        frame.remainder_px * budget_scale * size, frame.eye);
    let point = textureLoad(points, id.xy, 0);
    let hit = find_hit(ray * ahead, point.xyz, u32(point.w), sight, true);
    textureStore(picture, id.xy, vec4f(foreground(id.xy, hit), max(dot(hit.position, frame.forward), frame.near)));
}
