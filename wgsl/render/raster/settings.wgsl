// What stays the same through all of a rasteriser's kernels in a frame.

struct RasterSettings {
    team_workgroups: u32, // in a dispatch of rasterise_in_teams
    max_width_px: f32, // of the triangles that the compute rasteriser takes; 0 if it is off
    occlusion_culling: u32,
    two_sided: u32,       // 1 to draw back faces too
}

@group(0) @binding(AT_RASTER) var<uniform> raster: RasterSettings;
@group(0) @binding(AT_HARDWARE_DEPTH) var hardware_depth: texture_depth_2d;
