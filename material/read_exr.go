package material

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/codec/srgb"
)

// overshoot is how far lossy compression and filtering may push values past 0 and 1 before a map counts as out of range.
const overshoot = 0.02

// readEXR converts linear floats to a 16-bit image: colours are encoded as sRGB, and data is mapped to 0..1.
func readEXR(file *exr.File, r role) (img image.Image, notes []string, err error) {
	rgb := file.RGB()
	names := rgb[:]
	if file.Alpha() != "" && file.Alpha() != rgb[0] {
		names = append(names, file.Alpha())
	} else if rgb[0] == rgb[1] {
		names = names[:1]
	}
	planes, err := file.Read(names...)
	if err != nil {
		return nil, nil, err
	}
	colours := planes[:min(len(planes), 3)]
	isColour := slices.Contains([]role{roleAlbedo, roleEmission, roleDetailAlbedo}, r)
	if isColour && len(planes) == 4 {
		unpremultiply(colours, planes[3])
	}

	low, high, notFinite := rangeOf(colours)
	if notFinite > 0 {
		notes = append(notes, fmt.Sprintf("has %d values that are not finite, which are taken as the lowest", notFinite))
	}
	from, to := float32(0), float32(1)
	switch outside := low < -overshoot || high > 1+overshoot; {
	case r == roleHeight && outside && low < high:
		from, to = low, high
		notes = append(notes, fmt.Sprintf("runs from %.4g to %.4g, which are taken as heights 0 and 1", low, high))
	case (r == roleNormal || r == roleDetailNormal) && low < -overshoot:
		from = -1
	case outside:
		notes = append(notes, fmt.Sprintf("runs from %.4g to %.4g, and is clipped to between 0 and 1", low, high))
	}
	for _, values := range colours {
		for i, v := range values {
			if !finite(v) {
				v = low
			}
			values[i] = (v - from) / (to - from)
			if isColour {
				values[i] = srgb.Encode(values[i])
			}
		}
	}
	return imageOfFloats(image.Rect(0, 0, file.Width, file.Height), planes), notes, nil
}

func finite(v float32) bool { return v >= -math.MaxFloat32 && v <= math.MaxFloat32 }

// unpremultiply undoes OpenEXR's multiplication of colours by their alpha.
func unpremultiply(colours [][]float32, alphas []float32) {
	for _, values := range colours {
		for i, alpha := range alphas {
			if alpha > 0 && alpha < 1 {
				values[i] /= alpha
			}
		}
	}
}

func rangeOf(planes [][]float32) (low, high float32, notFinite int) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	for _, values := range planes {
		for _, v := range values {
			if finite(v) {
				low, high = min(low, v), max(high, v)
			} else {
				notFinite++
			}
		}
	}
	if low > high {
		return 0, 0, notFinite
	}
	return low, high, notFinite
}

// imageOfFloats quantises one, three or four planes (grey, RGB or RGBA) to 16 bits.
func imageOfFloats(bounds image.Rectangle, planes [][]float32) image.Image {
	pix := bytes.Repeat([]byte{0xff}, 2*len(planes[0])*map[int]int{1: 1, 3: 4, 4: 4}[len(planes)])
	step := len(pix) / len(planes[0])
	for channel, values := range planes {
		for i, v := range values {
			var stored uint16
			if v > 0 { // and so not NaN
				stored = uint16(min(v, 1)*0xffff + 0.5)
			}
			binary.BigEndian.PutUint16(pix[i*step+2*channel:], stored)
		}
	}
	if len(planes) == 1 {
		return &image.Gray16{Pix: pix, Stride: step * bounds.Dx(), Rect: bounds}
	}
	return &image.NRGBA64{Pix: pix, Stride: step * bounds.Dx(), Rect: bounds}
}
