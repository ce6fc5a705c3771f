package gputerrain

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
)

// A table is a long one-dimensional array, stored in the rows and layers of a texture array.
// Within WebGPU's default limits that holds sixteen times as much as a storage buffer, whatever the terrain's shape.
const (
	tableWidthBits = 12
	tableWidth     = 1 << tableWidthBits
)

// tableRowBits returns log2 of the rows in a layer, for a table of some length. Layers are small, since the last is partly empty.
func tableRowBits(length int) uint32 {
	const (
		leastBits = 5   // GPUs store textures in tiles, and would pad a layer with fewer rows
		maxLayers = 256 // WebGPU's default limit
	)
	return uint32(max(bits.Len(uint((length-1)/(tableWidth*maxLayers))), leastBits))
}

// newTable uploads an array with one element for each texel.
func newTable[T any](scope *gpu.Scope, label string, format gpu.Format, values []T) *gpu.Texture {
	rows, layerRows := (len(values)+tableWidth-1)/tableWidth, 1<<tableRowBits(len(values))
	table := scope.Texture(gpu.TextureSpec{Label: label, Width: tableWidth, Height: min(rows, layerRows), Layers: (rows + layerRows - 1) / layerRows, Format: format})
	if scope.Err() == nil {
		scope.Fail(writeTable(table, values, 0, len(values)))
	}
	return table
}

// writeTable uploads values[from:to].
func writeTable[T any](table *gpu.Texture, values []T, from, to int) error {
	_, layerRows := table.Size()
	for from < to {
		x, y, layer := from%tableWidth, from/tableWidth%layerRows, from/(tableWidth*layerRows)
		width, height := min(to-from, tableWidth-x), 1
		if width == tableWidth {
			height = min((to-from)/tableWidth, layerRows-y)
		}
		if err := table.WriteRect(0, layer, image.Rect(x, y, x+width, y+height), gpu.Bytes(values[from:from+width*height])); err != nil {
			return err
		}
		from += width * height
	}
	return nil
}

// writeTableRect uploads a rectangle of a two-dimensional array that lies in a table from index `first` on, with rows `stride` apart.
func writeTableRect[T any](table *gpu.Texture, values []T, first, stride int, area image.Rectangle) error {
	const writeOverhead = 512 // one more write costs about as much as this many elements
	runs, length := area.Dy(), area.Dx()
	if stride-length < writeOverhead { // write the gaps between the rows too
		runs, length = 1, (runs-1)*stride+length
	}
	for run := range runs {
		from := first + (area.Min.Y+run)*stride + area.Min.X
		if err := writeTable(table, values, from, from+length); err != nil {
			return err
		}
	}
	return nil
}
