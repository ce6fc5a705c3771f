// The instances whose clusters a run has drawn. They are kept in the buffer of vertices, which the importing module declares,
// since their triangles have no vertices there and no binding is to spare. Each takes DRAWN_ROWS rows.
#import gpuscene/cluster/placing
#import gpuscene/cluster/pool
#import render/patchtree/format

struct DrawnInstance {
    linear: mat3x3f,
    origin: vec3f, // from the eye
    record: u32,   // the row of its kind in mesh_instances, below the DRAWN_ flags
    color: u32,    // with a shared exponent
    identity: u32, // an object's place in the table of objects; or IS_SCATTERED, the scatter's number from bit 24, and a hash
    squash: f32,   // how much more thinning has widened it than raised it
    inverse_height: f32,
    sway: vec2f,        // as sway_offset takes it
    sway_change: vec2f, // from that to the previous frame's
    detail: f32,        // the level of an error of 1 in object space: see level_of in state.wgsl
}

const RECORD_MASK = 0xffffffu;
const DRAWN_MIRRORED = 1u << 24u; // as in the table of objects
// Its progress through the kernels. It has neither bit once its triangles are listed.
const DRAWN_WAITING = 1u << 25u; // new, or hidden in the previous frame
const DRAWN_STARTED = 1u << 26u;
const DRAWN_IN_PART = 1u << 27u; // the tessellator has some pieces of it
const DRAWN_AS_IMPOSTOR = 1u << 28u;
const IS_SCATTERED = 1u << 31u;

fn load_drawn(row: u32) -> DrawnInstance {
    let x = vertices[row];
    let y = vertices[row + 1u];
    let z = vertices[row + 2u];
    let w = vertices[row + 3u];
    let last = vertices[row + 4u];
    let halves = unpack2x16float(w.data);
    return DrawnInstance(mat3x3f(x.position, y.position, z.position), w.position, x.data, y.data, z.data, halves.x, halves.y,
        last.position.xy, unpack2x16float(last.data), last.position.z);
}

// A vertex's position, from the eye.
fn drawn_position(d: DrawnInstance, vertex: u32) -> vec3f {
    let p = cluster_position(vertex);
    return transform_point(d.linear, d.origin, p) + sway_offset(d.sway, d.inverse_height, d.linear * p);
}

fn drawn_corners(d: DrawnInstance, v: vec3u) -> mat3x3f {
    return mat3x3f(drawn_position(d, v.x), drawn_position(d, v.y), drawn_position(d, v.z));
}
