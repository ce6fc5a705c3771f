package bake

import (
	"math/bits"
	"slices"
)

// ways are the steps to a texel's neighbours, as wgsl/trace/link.wgsl numbers them. Way 7-i undoes way i.
var ways = [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// graph knows which neighbouring texels have a wall between them.
type graph struct {
	*baker
	links []link
}

// link has a bit for each way.
type link struct {
	open   uint8 // nothing is between the two
	walled uint8 // each sees the front of something, such as a wall thinner than a texel
	hidden uint8 // this one is inside or behind something, and the other is not
}

func newGraph(b *baker, found []uint32) *graph {
	const open, front, back = 0, 8, 16
	g := &graph{b, make([]link, len(found))}
	for i, own := range found {
		for way := range ways {
			if own>>way&0x010101 == 0 {
				continue
			}
			here, there := own>>way, found[g.neighbour(i, way)]>>(7-way)
			g.links[i].open |= uint8((here&there)>>open&1) << way
			g.links[i].walled |= uint8((here&there)>>front&1) << way
			g.links[i].hidden |= uint8((here&^there)>>back&1) << way
		}
	}
	return g
}

// neighbour returns the texel one step away, which must exist.
func (g *graph) neighbour(i, way int) int {
	x, y := placeOf(g.texels[i].Place)
	return int(g.texelAt[(y+ways[way][1])*g.width+x+ways[way][0]])
}

// donors returns the texels that would leak through a wall, each with the neighbour whose light it should have.
// Filtering blends across the wall, so the side that is seen wins. If both are, a leak into the dark shows most.
func (g *graph) donors(brightness func(int) float32) map[int]int {
	const contrast = 4
	donors := map[int]int{}
	for i, l := range g.links {
		for left := l.hidden | l.walled; left != 0; left &= left - 1 {
			way := bits.TrailingZeros8(left)
			j := g.neighbour(i, way)
			if g.links[j].hidden != 0 || (l.hidden>>way&1 == 0 && !(contrast*g.beyond(j, way, brightness) < brightness(i))) {
				continue
			}
			if best, found := donors[i]; !found || brightness(j) < brightness(best) {
				donors[i] = j
			}
		}
	}
	// A donor that takes another's light passes that on. Each step is to a darker texel, so the steps end.
	for i, j := range donors {
		for next, found := donors[j]; found; next, found = donors[j] {
			j = next
		}
		donors[i] = j
	}
	return donors
}

// beyond returns the most light on a texel and on the next two along a way. That tells a dark room from
// the shadow under something round.
func (g *graph) beyond(i, way int, brightness func(int) float32) (most float32) {
	for steps := range 3 {
		if j := g.reach(i, way, steps); j >= 0 {
			most = max(most, brightness(j))
		}
	}
	return most
}

// entriesWith returns the texel that a ray finds at each place of the atlas, given those that others stand in for.
// A place just off a chart borrows from beside it.
func (b *baker) entriesWith(donors map[int]int) []uint32 {
	entries := slices.Clone(b.texelAt)
	for i, t := range b.texels {
		x, y := placeOf(t.Place)
		entry := uint32(i)
		if donor, found := donors[i]; found {
			entry = uint32(donor) | borrowed
			entries[y*b.width+x] = entry
		}
		for _, way := range ways {
			if u, v := x+way[0], y+way[1]; u >= 0 && v >= 0 && u < b.width && v < b.height && entries[v*b.width+u] == noTexel {
				entries[v*b.width+u] = entry | borrowed
			}
		}
	}
	return entries
}
