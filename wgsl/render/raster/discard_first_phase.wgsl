// If the tessellator has had to start again at a coarser scale, this empties all that the first phase has drawn or binned.
// Nearly always it does nothing.
#import render/hiz/pyramid
#import render/patchtree/output
#import render/raster/bin_counts
#import render/raster/depth_key
#import render/raster/settings

@compute @workgroup_size(BINNING_THREADS)
fn discard_first_phase(@builtin(global_invocation_id) id: vec3u) {
    if tree_output.restarted == 0u {
        return;
    }
    let threads = DISCARDING_WORKGROUPS * BINNING_THREADS;
    for (var i = id.x; i < arrayLength(&depth_keys); i += threads) {
        atomicStore(&depth_keys[i], 0u);
    }
    for (var i = id.x; i < arrayLength(&hiz); i += threads) {
        hiz[i] = 0.0;
    }
    if id.x < DEPTH_BUCKETS {
        atomicStore(&bins.draws[id.x].indices, 0u);
    }
    if id.x == 0u {
        atomicStore(&bins.jobs[0], 0u);
        atomicStore(&bins.cutouts[0], 0u);
        atomicStore(&bins.cutouts[1], 0u);
        atomicStore(&bins.wide, 0u);
        atomicStore(&bins.extra_jobs, 0u);
        bins.clearing = array(raster.clearing_vertices, 1u, 0u, 0u);
    }
}
