// The camera's look at a drawn point.
#import render/frame
#import render/scales
#import gpuscene/hit

fn sight_of(drawn: vec3f) -> Sight {
    let pixel = pixel_at(drawn);
    let spread = frame.sharpness * select(dot(drawn, frame.forward), 1.0, is_orthographic());
    return Sight(ray_to(drawn), pixel, frame.step_x * spread, frame.step_y * spread, frame.remainder_px * budget_scales[0].x * pixel, frame.eye);
}
