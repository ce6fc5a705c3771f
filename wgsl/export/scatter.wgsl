// Finds a scatter's copies in some rows of its grid, for an export. A thread takes a cell.
#import gpuscene/scatter/places

// internal/export describes the fields.
struct ExportedCopy {
    x: vec4f,
    y: vec4f,
    z: vec4f,
    color: vec4f,
}

@group(0) @binding(AT_CELLS) var<uniform> cells: vec4u; // the grid's columns, the scatter, and the first cell's column and row
@group(0) @binding(AT_COPIES) var<storage, read_write> copies: array<ExportedCopy>;

@compute @workgroup_size(EXTRACT_WORKGROUP_SIZE)
fn find_copies(@builtin(global_invocation_id) id: vec3u) {
    let index = cells.z + id.x;
    let c = copy_in_cell(load_scatter(cells.y), vec2u(index % cells.x, cells.w + index / cells.x), cells.y);
    copies[id.x] = ExportedCopy(vec4f(c.linear[0], c.origin.x), vec4f(c.linear[1], c.origin.y), vec4f(c.linear[2], c.origin.z), vec4f(c.color, f32(c.exists)));
}
