package desktop

import (
	"math"

	mu "github.com/zeozeozeo/microui-go"
)

func rgb(hex uint32) mu.Color { return mu.NewColor(uint8(hex>>16), uint8(hex>>8), uint8(hex), 255) }

func faded(c mu.Color, alpha float64) mu.Color {
	c.A = uint8(255 * alpha)
	return c
}

// The palette, in sRGB: neutral greys that do not compete with the picture, ochre for what is active, and rust for errors.
var (
	black  = rgb(0x000000)
	sunken = rgb(0x14161a)
	slate  = rgb(0x1d2026)
	raised = rgb(0x292d35)
	lit    = rgb(0x3a404b)
	faint  = rgb(0x646c79)
	dim    = rgb(0xa3aab6)
	bright = rgb(0xe9ebef)
	ochre  = rgb(0xf0a552)
	rust   = rgb(0xff7d70)
)

// Sizes, in points.
const (
	toolbarHeight = 44
	panelWidth    = 320
	rowHeight     = 26
	margin        = 12
	corner        = 5
)

// icon is strokes on a grid of 16 by 16, each a polyline of x and y pairs.
type icon [][]float64

// arc returns a stroke clockwise about a point, between angles in degrees from the right.
func arc(x, y, radius, from, to float64) (stroke []float64) {
	const steps = 14
	for i := range steps + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/steps) * math.Pi / 180)
		stroke = append(stroke, x+radius*cos, y+radius*sin)
	}
	return stroke
}

var (
	downIcon    = icon{{4.5, 6.5, 8, 10, 11.5, 6.5}}
	rightIcon   = icon{{6.5, 4.5, 10, 8, 6.5, 11.5}}
	upIcon      = icon{{8, 13, 8, 3}, {4, 7, 8, 3, 12, 7}}
	tickIcon    = icon{{3.5, 8.5, 6.5, 11.5, 12.5, 4.5}}
	crossIcon   = icon{{4, 4, 12, 12}, {12, 4, 4, 12}}
	undoIcon    = icon{{5.5, 2.5, 2.5, 5.5, 5.5, 8.5}, {2.5, 5.5, 9.5, 5.5}, arc(9.5, 9.5, 4, -90, 90), {9.5, 13.5, 6, 13.5}}
	redoIcon    = icon{{10.5, 2.5, 13.5, 5.5, 10.5, 8.5}, {13.5, 5.5, 6.5, 5.5}, arc(6.5, 9.5, 4, 90, 270), {6.5, 13.5, 10, 13.5}}
	resetIcon   = icon{arc(8, 8.5, 4, -150, 140), {4, 3.5, 4, 6.8, 7.3, 6.8}}
	homeIcon    = icon{{1.5, 8, 8, 2, 14.5, 8}, {3.5, 6.5, 3.5, 13.5, 12.5, 13.5, 12.5, 6.5}, {8, 13.5, 8, 10}}
	freezeIcon  = icon{{8, 1.5, 8, 14.5}, {2.4, 4.8, 13.6, 11.2}, {13.6, 4.8, 2.4, 11.2}, {6, 2.5, 8, 4.5, 10, 2.5}, {6, 13.5, 8, 11.5, 10, 13.5}}
	pauseIcon   = icon{{5.5, 3, 5.5, 13}, {10.5, 3, 10.5, 13}}
	figuresIcon = icon{{2.5, 13.5, 2.5, 9}, {6.5, 13.5, 6.5, 2.5}, {10.5, 13.5, 10.5, 7}, {14.5, 13.5, 14.5, 4.5}}
	helpIcon    = icon{arc(8, 5.2, 3.2, 180, 420), {9.6, 8, 8, 9, 8, 10.3}, {8, 13.4, 8, 13.6}}
	panelIcon   = icon{{1.5, 2.5, 14.5, 2.5, 14.5, 13.5, 1.5, 13.5, 1.5, 2.5}, {9.5, 2.5, 9.5, 13.5}}
	folderIcon  = icon{{1.5, 3.5, 6, 3.5, 7.5, 5.5, 14.5, 5.5, 14.5, 12.5, 1.5, 12.5, 1.5, 3.5}}
	fileIcon    = icon{{3.5, 1.5, 9, 1.5, 12.5, 5, 12.5, 14.5, 3.5, 14.5, 3.5, 1.5}}
	scarpIcon   = icon{{0.5, 13.5, 5.5, 3, 8.5, 9, 10.5, 6, 15.5, 13.5, 0.5, 13.5}}
)
