// The camera's ray, with its differentials, at a point of a triangle. Materials get the detail of an output pixel, whatever the render scale.
#import render/frame
#import render/visibility/budget_scale
#import gpuscene/hit

fn camera_ray(position: vec3f) -> RayDifferential {
    let pixel_size = pixel_size_at(position);
    let spread = frame.filter_width * select(dot(position, frame.forward), 1.0, is_orthographic());
    return RayDifferential(ray_direction(position), pixel_size * frame.render_scale, frame.step_x * spread, frame.step_y * spread, frame.filter_width / frame.render_scale,
        frame.error_px * budget_scale.x * pixel_size, frame.eye);
}
