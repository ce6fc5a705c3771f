// Takes the place of tess/view_bindings. Each thread has a threshold of its own, since patches are diced with different margins.

struct TessState {
    scale: f32,
}

var<private> tess_state: TessState;

@group(0) @binding(AT_TESS_VIEW) var<uniform> tess_view: TessView;
