// The alpha test of plain cut-outs, which needs only a triangle's UVs. Every rasteriser uses it.
#import gpuscene/material/alpha
#import gpuscene/material/mesh_mapping
#import gpuscene/mesh/base_surface

// What the test needs of a face.
struct CutoutFace {
    material: u32,
    seed: u32, // differs between faces and instances, so that the holes of overlapping leaves do not line up
}

fn cutout_face(instance: Instance, face: u32) -> CutoutFace {
    let corner = vertex_words(instance, face_vertices(instance, face).x).position;
    var seed = instance.seed;
    for (var i = 0u; i < 3u; i++) {
        seed = (seed ^ (seed >> 15u) ^ corner[i]) * 0x9e3779b1u;
    }
    return CutoutFace(face_material(instance, face).material, seed);
}

// The maps' UVs at a point of a face, and its vertices' alpha.
fn cutout_coordinates(instance: Instance, face: u32, material: u32, st: vec2f) -> vec3f {
    let base = base_surface_at(instance, face, st);
    return vec3f(transform_uv(material_at(material), base.uv), base.color.a);
}

// A threshold from 0 to 1 that is spread evenly over neighbouring pixels: the R2 sequence (Roberts 2018), shifted by a seed.
fn cutout_noise(pixel: vec2u, seed: u32) -> f32 {
    return f32((pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da5u + seed) >> 8u) / 16777216.0;
}

// The width of a pixel in repeats. It leans toward the shorter axis, since a leaf at a grazing angle would otherwise be all noise.
fn cutout_filter_width(duvdx: vec2f, duvdy: vec2f) -> f32 {
    return sqrt(max(abs(duvdx.x * duvdy.y - duvdx.y * duvdy.x), max(dot(duvdx, duvdx), dot(duvdy, duvdy)) / 16.0));
}

// A whole triangle, for a compute rasteriser.
struct CutoutTriangle {
    face: CutoutFace,
    coordinates: mat3x3f, // of each corner
}

// The root is counted from the meshes' first. `data` has the Point.data of each corner.
fn cutout_triangle(root: u32, data: mat3x3f) -> CutoutTriangle {
    let instance = instance_of_root(root);
    let face = face_of_root(instance, root);
    let own = cutout_face(instance, face);
    return CutoutTriangle(own, mat3x3f(cutout_coordinates(instance, face, own.material, data[0].xy),
        cutout_coordinates(instance, face, own.material, data[1].xy), cutout_coordinates(instance, face, own.material, data[2].xy)));
}

// The arguments are the corners' weights at a pixel, and how they change to the next in x and in y.
fn cutout_triangle_covers(c: CutoutTriangle, weights: vec3f, by_x: vec3f, by_y: vec3f, noise: f32) -> bool {
    let at = c.coordinates * weights;
    return cutout_covers_uv(c.face.material, at.xy, cutout_filter_width((c.coordinates * by_x).xy, (c.coordinates * by_y).xy), at.z, noise);
}
