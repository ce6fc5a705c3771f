// Users' surface functions, and what they may call. The names that docs/materials.md shows must not change.
#import common/noise
#import gpuscene/material/maps
#if SURFACE_0
#import user/surface_0
#endif
#if SURFACE_1
#import user/surface_1
#endif
#if SURFACE_2
#import user/surface_2
#endif
#if SURFACE_3
#import user/surface_3
#endif
#if SURFACE_4
#import user/surface_4
#endif
#if SURFACE_5
#import user/surface_5
#endif
#if SURFACE_6
#import user/surface_6
#endif
#if SURFACE_7
#import user/surface_7
#endif

// The argument of a surface function. Lengths are in metres and directions in world space.
struct SurfacePoint {
    position: vec3f, // of the base surface, in the world
    local: vec3f,    // the same in the mesh's object space
    normal: vec3f,
    tangent: vec3f,   // toward increasing u
    bitangent: vec3f, // toward the top of the image
    uv: vec2f,
    height: f32,  // of the true surface above the base
    size: f32,    // the pixel's width
    uv_size: f32, // the same in UVs
    mapped: Surface, // what the material's maps and settings give
}

struct UserTexture {
    layer: u32,
    is_linear: bool, // it is in data_maps, not color_maps
}

@group(2) @binding(7) var<uniform> parameter_values: array<vec4f, MAX_PARAMETERS>;
// The index of the first value of the material that is being evaluated.
var<private> first_parameter: u32;

// gpumaterial rewrites parameters.NAME and textures.NAME in a user's file as calls of these two.
fn user_parameter(index: u32) -> vec4f {
    return parameter_values[first_parameter + index];
}

fn user_texture(index: u32) -> UserTexture {
    let value = user_parameter(index);
    return UserTexture(u32(value.x), value.y > 0.0);
}

// A texture's mean over about `size` repeats around uv, with colours in linear light.
fn sample_texture(map: UserTexture, uv: vec2f, size: f32) -> vec4f {
    let mip = color_mip_for(map.layer, size);
    if map.is_linear {
        return sample_layer(map.layer, uv, mip)[1];
    }
    return sample_layer(map.layer, uv, mip)[0];
}

// Triplanar mapping of a texture in world space, with one repeat every `tile_size` metres.
fn sample_triplanar(map: UserTexture, at: SurfacePoint, tile_size: f32) -> vec4f {
    let facing = saturate(abs(at.normal) - 0.25); // a material's default offset and exponent
    let weights = facing * facing / dot(facing, facing);
    var sum = vec4f(0.0);
    for (var axes = positive_mask(weights); axes != 0u; axes &= axes - 1u) {
        let axis = firstTrailingBit(axes);
        let p = projection(axis, at.normal);
        let uv = vec2f(dot(at.position, p.right), -dot(at.position, p.up)) / tile_size + p.shift;
        sum += weights[axis] * sample_texture(map, uv, at.size / tile_size);
    }
    return sum;
}

// A white, opaque dielectric with a smoothness of 0.5 and no emission.
fn plain_surface(at: SurfacePoint) -> Surface {
    return Surface(vec3f(1.0), 0.0, at.normal, 1.0, 0.5, at.mapped.weights, 1.0, vec3f(0.0));
}

// Calls a material's surface function, if it has one, and clamps the result to the ranges that lighting relies on.
fn call_surface_function(material: u32, at: SurfacePoint) -> Surface {
    let extension = extension_at(material);
    first_parameter = extension.first_parameter;
    var s = at.mapped;
#if SURFACE_0
    if extension.surface_function == 1u { s = surface_0(at); }
#endif
#if SURFACE_1
    if extension.surface_function == 2u { s = surface_1(at); }
#endif
#if SURFACE_2
    if extension.surface_function == 3u { s = surface_2(at); }
#endif
#if SURFACE_3
    if extension.surface_function == 4u { s = surface_3(at); }
#endif
#if SURFACE_4
    if extension.surface_function == 5u { s = surface_4(at); }
#endif
#if SURFACE_5
    if extension.surface_function == 6u { s = surface_5(at); }
#endif
#if SURFACE_6
    if extension.surface_function == 7u { s = surface_6(at); }
#endif
#if SURFACE_7
    if extension.surface_function == 8u { s = surface_7(at); }
#endif
    let normal = select(at.normal, normalize(s.normal), dot(s.normal, s.normal) > 1e-20);
    return Surface(saturate(s.albedo), saturate(s.metallic), normal, saturate(s.occlusion), saturate(s.smoothness),
        at.mapped.weights, saturate(s.alpha), max(s.emission, vec3f(0.0)));
}
