package gpumaterial

import (
	"image"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
)

const (
	// wholeLayers is the most layers of a texture array, by WebGPU's default limits. Packed maps are numbered from here on.
	wholeLayers = 256
	// maxMips is the mips of a map of the greatest size, rounded up to a power of two.
	maxMips = 16
	// A packed mip is cut into squares whose side is a power of two up to this. A tile is one of those with a gutter of one texel all round.
	maxInner = 32
	gutters  = 2
	maxTile  = maxInner + gutters
)

// packing is where some maps lie in a texture array. wgsl/gpuscene/material/packing.wgsl finds them there.
//
// A map of the array's own size can have a whole layer, with the hardware's mips and wrapping. The others are packed into
// the first mip of the remaining layers, as the pages of a virtual texture are (Mittring 2008), so that any size fits any array.
// Tiles of one size lie in rows, which run on from one layer to the next.
type packing struct {
	size         image.Point
	layers, mips int
	numbers      []uint32      // for each map: its whole layer, or wholeLayers plus its index in packed
	packed       [][]packedMip // for each packed map
}

// packedMip is PackedMip in packing.wgsl, as four words.
type packedMip struct {
	width, height uint16
	tile, columns uint16 // the side of a tile, and how many span the mip
	column, row   uint32 // of the first tile, in a grid of tiles of its size over all the layers
}

func mipCount(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

func mipSize(size image.Point, mip int) image.Point {
	return image.Pt(max(size.X>>mip, 1), max(size.Y>>mip, 1))
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func divideUp(a, b int) int { return (a + b - 1) / b }

// tilesOf returns the side of the tiles in which a mip takes the fewest texels, their columns and rows, and those texels.
func tilesOf(size image.Point) (tile int, grid image.Point, texels int64) {
	for inner := maxInner; inner >= 1; inner /= 2 {
		g, side := image.Pt(divideUp(size.X, inner), divideUp(size.Y, inner)), inner+gutters
		if n := area(g.Mul(side)); tile == 0 || n < texels {
			tile, grid, texels = side, g, n
		}
	}
	return tile, grid, texels
}

// packedTexels returns the texels of all the tiles of a map.
func packedTexels(size image.Point) (total int64) {
	for mip := range mipCount(size) {
		_, _, texels := tilesOf(mipSize(size, mip))
		total += texels
	}
	return total
}

// texels returns the size of the array, with its mips.
func (p *packing) texels() (total int64) {
	for mip := range p.mips {
		total += area(mipSize(p.size, mip)) * int64(p.layers)
	}
	return total
}

// pack places maps of some sizes. Whole layers are faster to sample, so the size that has the most texels gets them,
// unless that takes much more memory than packing every map, or more than maxTexels.
// If `favoured` is above 0, that size is chosen among so many of the first maps.
func pack(sizes []image.Point, favoured int, maxTexels int64) packing {
	const allowedGrowth, allowedTexels = 1.5, 4 << 20
	common, weights := image.Pt(1, 1), map[image.Point]int64{}
	for i, size := range sizes {
		if i < favoured || favoured == 0 {
			weights[size] += area(size)
			if weights[size] > weights[common] {
				common = size
			}
		}
	}
	withLayers, ok := packAround(sizes, common)
	if ok && len(withLayers.packed) == 0 {
		return withLayers
	}
	tight := packTightly(sizes)
	if ok && withLayers.texels() <= min(int64(allowedGrowth*float64(tight.texels()))+allowedTexels, max(maxTexels, tight.texels())) {
		return withLayers
	}
	return tight
}

// packAround gives a whole layer to each map of one size. It reports false if the other maps do not fit in such an array.
func packAround(sizes []image.Point, whole image.Point) (p packing, ok bool) {
	p = packing{size: whole, mips: mipCount(whole)}
	p.number(sizes, whole)
	if len(p.packed) > 0 {
		if min(whole.X, whole.Y) < maxTile {
			return p, false
		}
		p.layers = divideUp(p.placeTiles(p.layers*whole.Y), whole.Y)
	}
	p.layers = max(p.layers, 1)
	return p, p.layers <= wholeLayers
}

// packTightly packs every map, in an array with no mips that is no larger than they need.
func packTightly(sizes []image.Point) packing {
	var texels int64
	for _, size := range sizes {
		texels += packedTexels(size)
	}
	const maxSide = gpu.MaxTextureSize / maxTile * maxTile
	p := packing{size: image.Pt(min(divideUp(int(math.Sqrt(float64(texels))), maxTile)*maxTile, maxSide), maxSide), mips: 1}
	p.number(sizes, image.Point{})
	// The rows are shared out evenly among as few layers as can hold them, each with room for a tile that would cross its end.
	rows := p.placeTiles(0)
	p.size.Y = min((divideUp(rows, divideUp(rows, maxSide)*maxTile)+1)*maxTile, maxSide)
	p.layers = divideUp(p.placeTiles(0), p.size.Y)
	return p
}

// number gives the next layer to each map of the size `whole`, and cuts the others into tiles.
func (p *packing) number(sizes []image.Point, whole image.Point) {
	for _, size := range sizes {
		if size == whole {
			p.numbers = append(p.numbers, uint32(p.layers))
			p.layers++
			continue
		}
		mips := make([]packedMip, mipCount(size))
		for mip := range mips {
			own := mipSize(size, mip)
			tile, grid, _ := tilesOf(own)
			mips[mip] = packedMip{width: uint16(own.X), height: uint16(own.Y), tile: uint16(tile), columns: uint16(grid.X)}
		}
		p.numbers, p.packed = append(p.numbers, uint32(wholeLayers+len(p.packed))), append(p.packed, mips)
	}
}

func (m *packedMip) tiles() int { return int(m.columns) * divideUp(int(m.height), int(m.tile)-gutters) }

// placeTiles lays out all the tiles from some row of texels on, counted from the top of layer 0, and returns the row after them.
func (p *packing) placeTiles(top int) int {
	for inner := maxInner; inner >= 1; inner /= 2 {
		tile := inner + gutters
		grid := p.size.Div(tile)
		first := (top/p.size.Y*grid.Y + min(divideUp(top%p.size.Y, tile), grid.Y)) * grid.X
		next := first
		for _, mips := range p.packed {
			for i := range mips {
				if m := &mips[i]; int(m.tile) == tile {
					m.column, m.row = uint32(next%grid.X), uint32(next/grid.X)
					next += m.tiles()
				}
			}
		}
		if last := (next - 1) / grid.X; next > first {
			top = last/grid.Y*p.size.Y + (last%grid.Y+1)*tile
		}
	}
	return top
}
