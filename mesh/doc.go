// Package mesh holds triangle and quad meshes and prepares them for displacement.
//
// A [Model] is the content of one file: meshes, the instances that place them, and materials. The subpackages gltf, obj, ply and
// stl read and write models, and meshfile chooses among them by file name. [Plane], [Sphere], [Box] and [Torus] generate simple
// shapes.
//
// A [Vertex] has one normal and one UV, so a seam or a hard edge has several vertices at one position. A displaced surface stays
// closed only if those vertices move together; [Mesh.Weld] finds them. Readers and shapes return meshes that are ready to draw.
// For a mesh of your own, call [Mesh.Validate], [Mesh.GenerateNormals] and [Mesh.GenerateTangents], in that order.
//
// Space is glTF's: right-handed, Y up, metres, counter-clockwise front faces.
//
// Methods that change a mesh or a model must not run alongside any other use of it. Everything
// else may be called concurrently.
package mesh
