// Samples are averaged in linear light, with a gamma of 2 standing in for sRGB. Colours are premultiplied on both sides.

// Squaring a premultiplied colour also squares its alpha, so one alpha is divided out.
fn decode_gamma_2(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.rgb / max(color.a, 1e-5), color.a);
}

fn encode_gamma_2(linear: vec4f) -> vec4f {
    return vec4f(sqrt(max(linear.rgb * linear.a, vec3f(0.0))), linear.a);
}
