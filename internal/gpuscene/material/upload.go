package gpumaterial

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
)

func (p *packing) newTexture(scope *gpu.Scope, label string, format gpu.Format) *gpu.Texture {
	return scope.Texture(gpu.TextureSpec{Label: label, Width: p.size.X, Height: p.size.Y, Layers: p.layers, Mips: p.mips, Format: format})
}

// uploadAll makes some maps in parallel, and calls the function that `prepare` returns for each, which writes it.
// It works in batches, so that few texels are on the CPU or on their way to the GPU at once.
func uploadAll(scope *gpu.Scope, count int, texelsOf func(i int) int64, prepare func(i int) (write func())) {
	const batchTexels, batchMaps = 32 << 20, 256
	for first := 0; first < count && scope.Err() == nil; {
		end := first
		for texels := int64(0); end < min(count, first+batchMaps) && texels < batchTexels; end++ {
			texels += texelsOf(end)
		}
		writes := make([]func(), end-first)
		parallel.For(len(writes), func(i int) { writes[i] = prepare(first + i) })
		for _, write := range writes {
			write()
		}
		first = end
		if first < count {
			scope.Fail(scope.Device().Begin().Submit()) // which starts the writes, so that their staging memory is freed
		}
	}
}

// write uploads the mips of the map with some index.
func (p *packing) write(scope *gpu.Scope, texture *gpu.Texture, index int, mips [][]byte) {
	number := int(p.numbers[index])
	for mip, texels := range mips {
		if number < wholeLayers {
			scope.Fail(texture.Write(mip, number, texels))
		} else {
			p.writeTiles(scope, texture, &p.packed[number-wholeLayers][mip], texels)
		}
	}
}

// writeTiles uploads a packed mip, with one write for each row of the array that it has tiles in. The gutters wrap around the mip.
func (p *packing) writeTiles(scope *gpu.Scope, texture *gpu.Texture, m *packedMip, texels []byte) {
	width, height, tile, columns := int(m.width), int(m.height), int(m.tile), int(m.columns)
	texelBytes, inner, grid := len(texels)/(width*height), tile-gutters, p.size.Div(tile)
	var strip []byte
	for first, column, row := 0, int(m.column), int(m.row); first < m.tiles(); column, row = 0, row+1 {
		count := min(grid.X-column, m.tiles()-first)
		strip = strip[:0]
		for y := range tile {
			for i := first; i < first+count; i++ {
				from := texels[(i/columns*inner+y-1+height)%height*width*texelBytes:]
				for x, left := (i%columns*inner-1+width)%width, tile; left > 0; x = 0 {
					run := min(left, width-x)
					strip, left = append(strip, from[x*texelBytes:][:run*texelBytes]...), left-run
				}
			}
		}
		place := image.Rect(0, 0, count*tile, tile).Add(image.Pt(column*tile, row%grid.Y*tile))
		scope.Fail(texture.WriteRect(0, row/grid.Y, place, strip))
		first += count
		parallel.Yield()
	}
}
