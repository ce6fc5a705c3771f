// A mesh's vertex as it is stored. internal/gpuscene/mesh/geometry.go describes the words.
struct VertexWords {
    position: vec4u,
    uv: vec4u,
    color: vec4u,
}
