package meshfile

// Each format registers itself with package meshformat, which says how to add one.
import (
	_ "github.com/scarp3d/scarp/mesh/gltf" // .gltf, .glb
	_ "github.com/scarp3d/scarp/mesh/obj"  // .obj
	_ "github.com/scarp3d/scarp/mesh/ply"  // .ply
	_ "github.com/scarp3d/scarp/mesh/stl"  // .stl
)
