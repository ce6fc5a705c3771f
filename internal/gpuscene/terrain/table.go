package gputerrain

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
)

// A table is a long one-dimensional array, stored in the rows and layers of a texture array.
// Within WebGPU's default limits that holds sixteen times as much as a storage buffer, whatever the terrain's shape.
const (
	tableWidthBits = 12
	tableRowBits   = 8

	tableWidth = 1 << tableWidthBits
	tableRows  = 1 << tableRowBits // in a layer
)

// newTable uploads an array with one element for each texel.
func newTable[T any](scope *gpu.Scope, label string, format gpu.Format, values []T) *gpu.Texture {
	rows := (len(values) + tableWidth - 1) / tableWidth
	table := scope.Texture(gpu.TextureSpec{Label: label, Width: tableWidth, Height: min(rows, tableRows), Layers: (rows + tableRows - 1) / tableRows, Format: format})
	if scope.Err() == nil {
		scope.Fail(writeTable(table, values, 0, len(values)))
	}
	return table
}

// writeTable uploads values[from:to].
func writeTable[T any](table *gpu.Texture, values []T, from, to int) error {
	for from < to {
		x, y, layer := from%tableWidth, from/tableWidth%tableRows, from/(tableWidth*tableRows)
		width, height := min(to-from, tableWidth-x), 1
		if width == tableWidth {
			height = min((to-from)/tableWidth, tableRows-y)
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
