package cluster

import "github.com/scarp3d/scarp/mesh"

// A browser has no disk to cache on.

func loadCached(string, []mesh.Vertex) *Hierarchy { return nil }

func storeCached(string, *Hierarchy) {}
