// The motion vectors of moving objects: for each rendered pixel, from its surface to where that was in the previous frame, in metres.
#import render/frame
#import render/visibility/read

struct MovedObject {
    displacement: mat3x4f, // its columns take a position, with a w of 1, to the three coordinates of that vector
    first_root: u32,       // or CLUSTER_ROOT plus its place in the table of objects
    end_root: u32,
    count: u32, // of the list
    unused: u32,
}

@group(0) @binding(AT_MOVED_OBJECTS) var<storage, read> moved_objects: array<MovedObject>; // in the order of their roots
@group(0) @binding(AT_MOTION_OUT) var motion_out: texture_storage_2d<rgba16float, write>;

const MAX_DISPLACEMENT = 6e4; // within a half float

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn find_object_motion(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let depth = triangle_depth(vec2i(id.xy));
    var motion = vec3f(0.0);
    if depth > 0.0 {
        var root = visible_root(vec2i(id.xy));
        let position = position_at(vec2f(id.xy) + 0.5, view_depth_of(depth));
#if CLUSTERS
        if is_cluster_root(root) {
            let d = load_drawn(load_triangle(root - TERRAIN_ROOTS - CLUSTER_ROOT).vertices.x);
            motion = sway_offset(d.sway_change, d.inverse_height, position - d.origin);
            root = CLUSTER_ROOT + min(d.identity, CLUSTER_ROOT - 2u);
        }
#endif
        var low = 0u;
        var high = moved_objects[0].count;
        while high - low > 1u {
            let middle = (low + high) / 2u;
            if moved_objects[middle].first_root <= root { low = middle; } else { high = middle; }
        }
        let object = moved_objects[low];
        if root >= object.first_root && root < object.end_root {
            motion += vec4f(position, 1.0) * object.displacement;
        }
    }
    textureStore(motion_out, id.xy, vec4f(clamp(motion, vec3f(-MAX_DISPLACEMENT), vec3f(MAX_DISPLACEMENT)), 0.0));
}
