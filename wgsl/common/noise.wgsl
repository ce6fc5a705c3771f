// Value noise. It is built on an integer hash, which gives the same result on every GPU.

// An arbitrary rotation, to keep the lattice from lining up with the world's axes.
const NOISE_ROTATION = mat3x3f(vec3f(0.0, 0.8, 0.6), vec3f(-0.8, 0.36, -0.48), vec3f(-0.6, -0.48, 0.64));

// Large odd numbers. A lattice point's key is its dot product with them.
const LATTICE_MULTIPLIERS = vec3u(1597334677u, 3812015801u, 2798796415u);

// Hashes four keys to values from -1 to 1. The multipliers are those of MurmurHash3's finaliser.
fn lattice_hash(keys: vec4u) -> vec4f {
    var h = (keys ^ (keys >> vec4u(15u))) * 0x85ebca6bu;
    h = (h ^ (h >> vec4u(13u))) * 0xc2b2ae35u;
    return vec4f(h >> vec4u(8u)) / 8388608.0 - 1.0; // 24 bits over 2^23
}

// Returns noise from -1 to 1 in w, and its gradient in xyz. The lattice's cells have a side of 1.
fn value_noise(p: vec3f) -> vec4f {
    let strides = LATTICE_MULTIPLIERS;
    let f = p - floor(p);
    let cell = bitcast<vec3u>(vec3i(floor(p))) * strides;
    let keys = cell.x + cell.y + cell.z + vec4u(0u, strides.x, strides.y, strides.x + strides.y);
    let near = lattice_hash(keys);
    let far = lattice_hash(keys + strides.z);

    let s = f * f * (3.0 - 2.0 * f); // smoothstep, whose derivative is 6f(1 - f)
    let corners = mix(near, far, s.z);
    let rows = mix(corners.xz, corners.yw, s.x);
    let along_x = corners.yw - corners.xz;
    let along_z = mix((far - near).xz, (far - near).yw, s.x);
    let gradient = vec3f(mix(along_x.x, along_x.y, s.y), rows.y - rows.x, mix(along_z.x, along_z.y, s.y));
    return vec4f(gradient * 6.0 * f * (1.0 - f), mix(rows.x, rows.y, s.y));
}
