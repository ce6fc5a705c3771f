// The albedo, which is linear.
#import common/srgb

#if VIEW_VALUES
fn albedo_value(point: ViewPoint) -> vec3f {
    return point.gbuffer.albedo;
}
#endif

fn albedo_color(value: vec3f, view_depth: f32) -> vec3f {
    return encode_srgb(value);
}
