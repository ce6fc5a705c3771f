// Marble: sheets of vein that run through the solid stone, bent by waves of ever finer scale.

fn bend(point: vec3f) -> vec3f {
    var p = point;
    var frequency = 1.3;
    for (var octave = 0; octave < 6; octave++) {
        p += sin(p.yzx * frequency + vec3f(1.7, 0.4, 2.9) * f32(octave)) * 0.55 / frequency;
        frequency = frequency * 1.9;
    }
    return p;
}

// The share of a pixel that parallel veins cover, so that they fade with distance and do not shimmer.
// All three are in units of the veins' spacing.
fn veins(across: f32, half_width: f32, pixel: f32) -> f32 {
    let blurred = min(half_width + pixel, 0.5);
    return (1.0 - smoothstep(0.0, blurred, abs(fract(across) - 0.5))) * half_width / blurred;
}

fn surface(at: SurfacePoint) -> Surface {
    let p = bend(at.position / parameters.spacing);
    let pixel = 2.0 * at.size / parameters.spacing;
    let broad = dot(p, vec3f(0.7, 0.5, 0.3));
    let fine = dot(p, vec3f(-0.6, 1.3, 1.4));
    let vein = saturate(1.5 * veins(broad, 0.035, pixel) + 0.7 * veins(fine, 0.025, 2.0 * pixel));
    let cloud = 0.18 * veins(broad, 0.35, pixel) * (1.0 - parameters.gilt);

    var s = at.mapped;
    s.albedo = mix(parameters.stone, parameters.vein, saturate(vein + cloud));
    s.metallic = vein * parameters.gilt;
    return s;
}
