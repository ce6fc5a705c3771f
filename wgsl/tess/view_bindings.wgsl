// The variables that tess/view reads: tess_view, and tess_state for its scale. The renderer's patch tree replaces this module.
#import tess/state

@group(0) @binding(0) var<uniform> tess_view: TessView;
