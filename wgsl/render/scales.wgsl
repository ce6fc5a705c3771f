// By how much the budget coarsened each run of the tessellator, in x: the camera's first, and then each lamp's.

@group(0) @binding(8) var<uniform> budget_scales: array<vec4f, SCALES>;
