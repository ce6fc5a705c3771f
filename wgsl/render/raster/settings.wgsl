// What stays the same through all of a rasteriser's kernels in a frame.

struct RasterSettings {
    team_workgroups: u32,    // in a dispatch of rasterise_in_teams
    binning_workgroups: u32, // and of cull_and_bin
    max_width_px: f32,       // of the triangles that the compute rasteriser takes; 0 if it is off
    hiz_columns: u32,        // 0 without occlusion culling
    sorted: u32,             // 1 if the hardware has a draw for each depth bucket
    draws_twice: u32,        // 1 if it draws in the second phase too
    clearing_vertices: u32,  // of clear_tiles
    counts_missed: u32,      // 1 to count as occluded the triangles that cover no pixel's centre
    // Words of `binned`. Beside the compute rasteriser, triangles with alpha have a draw of their own, whose indices start at the first.
    alpha_indices: u32, // or 0 if they have none
    jobs_end: u32,
    padding: vec2u,
}

@group(0) @binding(AT_RASTER) var<uniform> raster: RasterSettings;
@group(0) @binding(AT_HARDWARE_DEPTH) var hardware_depth: texture_depth_2d;
