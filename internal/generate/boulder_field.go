package generate

import "github.com/scarp3d/scarp/internal/parallel"

// boulderField is a top-down depth buffer and ID buffer, into which boulders are rasterised.
type boulderField struct {
	height    tile    // metres
	boulderID []int32 // the boulder on top at each texel, counting from 1; 0 for the ground
	texel     float32 // the side of a texel, in metres
}

func newBoulderField(ground tile, tileSize float32) boulderField {
	return boulderField{ground, make([]int32, len(ground.values)), tileSize / float32(ground.size)}
}

// add rasterises a boulder, keeping the greater height at each texel. Its parts below height 0 are not drawn.
func (p boulderField) add(b *boulder, boulderID int) {
	parallel.Yield()
	first := func(metres float32) int { return floor(metres/p.texel + 0.5) }
	for row, end := first(b.y-b.extentY), first(b.y+b.extentY); row < end; row++ {
		y := (float32(row)+0.5)*p.texel - b.y
		chord := b.chord(y)
		for column, end := first(b.x+chord.from), first(b.x+chord.to); column < end; column++ {
			i := p.height.index(column, row)
			under := p.height.values[i]
			if h := b.heightAt((float32(column)+0.5)*p.texel-b.x, y, under); h > under {
				p.height.values[i], p.boulderID[i] = h, int32(boulderID)
			}
		}
	}
}

// warped returns the field domain-warped by noise, by up to about a distance in metres.
// That chips the boulders' straight edges and flat faces.
func (p boulderField) warped(by valueNoise, distance float32, seed random) boulderField {
	n := p.height.size
	offsetX, offsetY := by.render(n, seed.fork(0)), by.render(n, seed.fork(1))
	out, texels := boulderField{newTile(n), make([]int32, n*n), p.texel}, distance/p.texel
	parallel.For(n, func(y int) {
		for x := range n {
			i := y*n + x
			u, v := float32(x)+0.5+texels*offsetX.values[i], float32(y)+0.5+texels*offsetY.values[i]
			out.height.values[i] = p.height.sample(u/float32(n), v/float32(n))
			out.boulderID[i] = p.boulderID[p.height.index(floor(u), floor(v))]
		}
	})
	return out
}
