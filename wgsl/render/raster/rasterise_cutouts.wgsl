// Rasterises the small triangles of plain cut-outs, which cull_and_bin has listed. It is a kernel of its own because it reads materials.
#import gpuscene/mesh/cutout
#import render/patchtree/vertex_data
#import render/raster/bin_counts
#import render/raster/rasterise

var<private> cutout: CutoutTriangle;
var<private> inverse_w: vec3f;

// For `rasterise`. The weights are linear on the screen.
fn passes_alpha_test(pixel: vec2u, weights: vec3f, by_x: vec3f, by_y: vec3f) -> bool {
    let scale = inverse_w / dot(weights, inverse_w);
    let here = weights * scale;
    return cutout_triangle_covers(cutout, here, (by_x * scale - here * dot(by_x, scale)) * frame.filter_width, (by_y * scale - here * dot(by_y, scale)) * frame.filter_width,
        cutout_noise(pixel + frame.first_pixel, cutout.face.seed + frame.noise_seed));
}

// A fixed number of threads take the jobs in turn: first those of teams, and then those of one thread.
@compute @workgroup_size(BINNING_THREADS)
fn rasterise_cutouts(@builtin(global_invocation_id) id: vec3u) {
    load_phase();
    let team_size = TEAM_SIDE * TEAM_SIDE;
    let of_first_phase = vec2u(atomicLoad(&bins.cutouts[0]), atomicLoad(&bins.cutouts[1]));
    let first = select(vec2u(0u), of_first_phase, phase() == SECOND_PHASE);
    let counts = of_first_phase + vec2u(atomicLoad(&bins.cutouts[2]), atomicLoad(&bins.cutouts[3])) - first;
    let in_teams = counts.y * team_size;
    for (var i = id.x; i < in_teams + counts.x; i += raster.team_workgroups * BINNING_THREADS) {
        let is_team = i < in_teams;
        let number = binned[cutout_job_word(is_team, select(first.x + i - in_teams, first.y + i / team_size, is_team))];
        let t = load_triangle(number);
        let clip = to_clip_space(triangle_corners(t));
        cutout = cutout_triangle(t.root - TERRAIN_ROOTS, triangle_data(t));
        inverse_w = 1.0 / clip[3];
        rasterise(to_screen(number, clip), select(vec2u(0u), vec2u(i, i / TEAM_SIDE) % TEAM_SIDE, is_team), vec2u(select(1u, TEAM_SIDE, is_team)));
    }
}
