package cluster

// TrianglesAt returns how many triangles [Hierarchy.Cut] gives for a tolerance.
func (h *Hierarchy) TrianglesAt(tolerance float64) int { return h.trianglesAt(tolerance) }
