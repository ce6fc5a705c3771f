package cluster

// components is the connected parts of some triangles, by union-find over their points.
type components struct {
	roots     []uint32 // for each point, the lowest that it is connected to
	triangles []uint32 // for each root, how many its part has
}

// find fills in the components of triangles whose points are numbered below a count.
func (c *components) find(points, triangles int, pointsOf func(triangle int) [3]uint32) {
	c.roots, c.triangles = append(c.roots[:0], make([]uint32, points)...), append(c.triangles[:0], make([]uint32, points)...)
	for i := range c.roots {
		c.roots[i] = uint32(i)
	}
	for i := range triangles {
		yieldEvery(i)
		p := pointsOf(i)
		c.triangles[p[0]]++
		x, y, z := c.root(p[0]), c.root(p[1]), c.root(p[2])
		least := min(x, y, z)
		c.roots[x], c.roots[y], c.roots[z] = least, least, least
	}
	for i, parent := range c.roots {
		if root := c.roots[parent]; root != uint32(i) {
			c.roots[i] = root
			c.triangles[root] += c.triangles[i]
		}
	}
}

func (c *components) root(point uint32) uint32 {
	for c.roots[point] != point {
		c.roots[point] = c.roots[c.roots[point]]
		point = c.roots[point]
	}
	return point
}
