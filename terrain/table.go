package terrain

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
)

// A table is a long array kept in a texture array, as wgsl/gpuscene/terrain/whole.wgsl reads it.
// That holds sixteen times more than a storage buffer can, whatever the terrain's shape.
const (
	tableWidth = 4096
	tableRows  = 256
)

// tableShape returns the rows of each layer, and the layers.
func tableShape(length int) (rows, layers int) {
	rows = (length + tableWidth - 1) / tableWidth
	return min(rows, tableRows), (rows + tableRows - 1) / tableRows
}

// tableSize returns the capacity that a slice needs for newTable.
func tableSize(length int) int {
	rows, layers := tableShape(length)
	return tableWidth * rows * layers
}

func newTable[T any](scope *gpu.Scope, label string, format gpu.Format, values []T) *gpu.Texture {
	rows, layers := tableShape(len(values))
	table := scope.Texture(gpu.TextureSpec{Label: label, Width: tableWidth, Height: rows, Layers: layers, Format: format})
	for layer := 0; layer < layers && scope.Err() == nil; layer++ {
		scope.Fail(table.Write(0, layer, gpu.Bytes(values[layer*rows*tableWidth:(layer+1)*rows*tableWidth])))
	}
	return table
}

// writeTable uploads an area of the rows that lie in a table from `first` on, `stride` apart.
func writeTable[T any](table *gpu.Texture, values []T, first, stride int, area image.Rectangle) error {
	runs, length := area.Dy(), area.Dx()
	if stride-length < 512 { // one write costs as much as the gap between two rows
		runs, length = 1, (runs-1)*stride+length
	}
	for run := range runs {
		from := first + (area.Min.Y+run)*stride + area.Min.X
		for end := from + length; from < end; {
			x, row := from%tableWidth, from/tableWidth
			count := min(end-from, tableWidth-x)
			err := table.WriteRect(0, row/tableRows, image.Rect(x, row%tableRows, x+count, row%tableRows+1), gpu.Bytes(values[from:from+count]))
			if err != nil {
				return err
			}
			from += count
		}
	}
	return nil
}
