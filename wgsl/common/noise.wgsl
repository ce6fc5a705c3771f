// Smooth noise from integer hashes, which every GPU computes alike.

// A rotation that takes the lattice off the world's axes.
const NOISE_TURN = mat3x3f(vec3f(0.0, 0.8, 0.6), vec3f(-0.8, 0.36, -0.48), vec3f(-0.6, -0.48, 0.64));

// Four values in -1..1. The multipliers are those of a 32-bit integer finaliser.
fn lattice_hash(keys: vec4u) -> vec4f {
    var h = (keys ^ (keys >> vec4u(15u))) * 0x85ebca6bu;
    h = (h ^ (h >> vec4u(13u))) * 0xc2b2ae35u;
    return vec4f(h >> vec4u(8u)) / 8388608.0 - 1.0;
}

// Value noise in -1..1 as w, and its gradient as xyz.
fn value_noise(p: vec3f) -> vec4f {
    let primes = vec3u(1597334677u, 3812015801u, 2798796415u);
    let f = p - floor(p);
    let cell = bitcast<vec3u>(vec3i(floor(p))) * primes;
    let face = cell.x + cell.y + cell.z + vec4u(0u, primes.x, primes.y, primes.x + primes.y);
    let near = lattice_hash(face);
    let far = lattice_hash(face + primes.z);

    let s = f * f * (3.0 - 2.0 * f);
    let corners = mix(near, far, s.z);
    let rows = mix(corners.xz, corners.yw, s.x);
    let along_x = corners.yw - corners.xz;
    let along_z = mix((far - near).xz, (far - near).yw, s.x);
    let gradient = vec3f(mix(along_x.x, along_x.y, s.y), rows.y - rows.x, mix(along_z.x, along_z.y, s.y));
    return vec4f(gradient * 6.0 * f * (1.0 - f), mix(rows.x, rows.y, s.y));
}
