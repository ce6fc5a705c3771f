package cluster

import "math"

// hasSoundGraph reports whether a decoded hierarchy's levels, sources, errors and numbers are as [Hierarchy] describes.
// The groups' ranges of clusters are already known to be right.
func (h *Hierarchy) hasSoundGraph() bool {
	sound := finite(h.Min[:]...) && finite(h.Max[:]...) && finite(h.Area, h.UVArea, h.LongestEdge, h.Bulge, h.LooseShare)
	for _, p := range h.Moved {
		sound = sound && finite(p[:]...)
	}
	used, level := make([]bool, len(h.Groups)), int32(0)
	for i := range h.Groups {
		g := &h.Groups[i]
		last := i == len(h.Groups)-1
		if g.Level != level && (i == 0 || g.Level != level+1) || g.Clusters == 0 || !g.Bounds.isSound() || !(g.Error > 0 && g.Distance >= g.Error) ||
			finite(g.Error) == last || last && (g.Clusters != 1 || i > 0 && g.Level == level) {
			return false
		}
		level, used[i] = g.Level, last
		for _, c := range h.ClustersOf(g) {
			sound = sound && c.Bounds.isSound()
			if level == 0 && c.Source == NoSource {
				continue
			}
			if c.Source < 0 || int(c.Source) >= i {
				return false
			}
			source := &h.Groups[c.Source]
			sound, used[c.Source] = sound && source.Level == level-1 && source.Error < g.Error && source.Distance <= g.Distance, true
		}
	}
	for _, isUsed := range used {
		sound = sound && isUsed
	}
	return sound
}

// hasSoundPage reports whether a decoded group's clusters divide its triangles, and all its indices are in range.
func (h *Hierarchy) hasSoundPage(g *Group) bool {
	triangles := 0
	for _, c := range h.ClustersOf(g) {
		if int(c.FirstTriangle) != triangles || c.Triangles == 0 || c.Triangles > MaxTriangles {
			return false
		}
		triangles += int(c.Triangles)
	}
	points := len(h.Vertices)
	if g.Level > 0 {
		points += len(h.Moved)
	}
	for _, c := range g.Corners {
		if int(c.Vertex) >= len(h.Vertices) || int(c.Point) >= points {
			return false
		}
	}
	for i := range g.Triangles {
		if t := &g.Triangles[i]; int(max(t.Corners[0], t.Corners[1], t.Corners[2])) >= len(g.Corners) || int(t.Slot) >= len(h.Materials) {
			return false
		}
	}
	return triangles == len(g.Triangles)
}

func (s Sphere) isSound() bool { return finite(s.Centre[:]...) && finite(s.Radius) && s.Radius >= 0 }

func finite(values ...float32) bool {
	for _, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
