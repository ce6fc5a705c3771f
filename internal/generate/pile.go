package generate

import "github.com/scarp3d/scarp/internal/parallel"

// pile is a tile of ground on which boulders are stacked.
type pile struct {
	height tile    // metres
	owner  []int32 // which boulder shows at each texel, counting from 1
	texel  float32 // metres
}

func newPile(ground tile, tileSize float32) pile {
	return pile{ground, make([]int32, len(ground.v)), tileSize / float32(ground.n)}
}

// add sinks a boulder into the pile; nothing of it below height 0 is drawn.
func (p pile) add(b *boulder, owner int) {
	parallel.Yield()
	first := func(metres float32) int { return floor(metres/p.texel + 0.5) }
	for row, end := first(b.y-b.reachY), first(b.y+b.reachY); row < end; row++ {
		y := (float32(row)+0.5)*p.texel - b.y
		chord := b.chord(y)
		for column, end := first(b.x+chord.from), first(b.x+chord.to); column < end; column++ {
			i := p.height.index(column, row)
			under := p.height.v[i]
			if h := b.heightAt((float32(column)+0.5)*p.texel-b.x, y, under); h > under {
				p.height.v[i], p.owner[i] = h, int32(owner)
			}
		}
	}
}

// chipped returns the pile with every texel fetched from up to about a distance in metres away,
// which breaks the boulders' ruled edges and flat faces.
func (p pile) chipped(by noise, distance float32, seed random) pile {
	n := p.height.n
	pushX, pushY := by.tile(n, seed.fork(0)), by.tile(n, seed.fork(1))
	out, texels := pile{newTile(n), make([]int32, n*n), p.texel}, distance/p.texel
	parallel.For(n, func(y int) {
		for x := range n {
			i := y*n + x
			u, v := float32(x)+0.5+texels*pushX.v[i], float32(y)+0.5+texels*pushY.v[i]
			out.height.v[i] = p.height.sample(u/float32(n), v/float32(n))
			out.owner[i] = p.owner[p.height.index(floor(u), floor(v))]
		}
	})
	return out
}
