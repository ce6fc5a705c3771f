// In x, the factor by which the triangle budget raised the error of the camera's triangles: 1 if it was not reached.

@group(0) @binding(AT_BUDGET_SCALE) var<uniform> budget_scale: vec4f;
