package gpumaterial

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

// heightSizeOf returns the size at which a set's heights lose nothing.
func heightSizeOf(s *material.Set) image.Point {
	if hasCube(s) {
		side := 64 // so that even plain faces keep their borders
		for _, face := range s.HeightCube {
			side = max(side, 2*face.Bounds().Dx())
		}
		return image.Pt(side, side)
	}
	if s.Height == nil || s.Height.Bounds().Empty() {
		return image.Pt(1, 1)
	}
	// Mips need texels that are about square. An odd multiple keeps the middle of each, and so the bilinear surface.
	size := s.Height.Bounds().Size()
	odd := func(long, short int) int { return (max(long/short, 1) - 1) | 1 }
	return image.Pt(size.X*odd(size.Y, size.X), size.Y*odd(size.X, size.Y))
}

func heightsOf(s *material.Set, size image.Point) plane.Plane {
	channel := channelOr(s.HeightChannel, plane.Green)
	if !hasCube(s) {
		return channelsOr(s.Height, 0.5, channel)[0].Resized(size.X, size.Y)
	}
	var faces [6]plane.Plane
	for i, face := range s.HeightCube {
		faces[i] = channelsOr(face, 0.5, channel)[0]
	}
	return unfoldCube(faces, size)
}

func mipCount(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// heightMips returns half floats, less 0.5 to double their precision. If they are to be `fine`,
// each is followed by what it lost in rounding.
func heightMips(heights plane.Plane, fine bool) (mips [][]byte) {
	for range mipCount(image.Pt(heights.Width, heights.Height)) {
		halves := make([]uint16, 0, 2*len(heights.Values))
		for _, height := range heights.Values {
			if !fine {
				halves = append(halves, half.From(height-0.5))
				continue
			}
			const steps = 2048 // a half float holds any multiple of 1/2048 up to 1
			coarse := float32(int(height*steps+0.5))/steps - 0.5
			halves = append(halves, half.From(coarse), half.From(height-0.5-coarse))
		}
		mips = append(mips, gpu.Bytes(halves))
		heights = heights.Resized(max(heights.Width/2, 1), max(heights.Height/2, 1))
	}
	return mips
}

// peakMips returns the maximum-height pyramid that wgsl/gpuscene/material/exact.wgsl walks.
func peakMips(heights plane.Plane) (mips [][]byte) {
	const roundUp = 1.0 / 4096 // more than a half float's rounding
	peaks := greatest(heights, heights.Width, heights.Height, func(i, _, _ int) (int, int) { return i, i + 1 })
	for range mipCount(image.Pt(heights.Width, heights.Height)) {
		halves := make([]uint16, len(peaks.Values))
		for i, peak := range peaks.Values {
			halves[i] = half.From(peak - 0.5 + roundUp)
		}
		mips = append(mips, gpu.Bytes(halves))
		// Where a side is odd, a cell overlaps three of the level below.
		peaks = greatest(peaks, max(peaks.Width/2, 1), max(peaks.Height/2, 1), func(i, from, to int) (int, int) {
			return i * from / to, ((i+1)*from - 1) / to
		})
	}
	return mips
}

// greatest returns a plane of maxima. `under` gives the first and last old row or column under a new one.
func greatest(p plane.Plane, width, height int, under func(i, from, to int) (first, last int)) plane.Plane {
	out, columns := plane.New(width, height), make([][2]int, width)
	for x := range columns {
		columns[x][0], columns[x][1] = under(x, p.Width, width)
	}
	for y := range height {
		first, last := under(y, p.Height, height)
		for row := first; row <= last; row++ {
			from, to := p.Values[row%p.Height*p.Width:], out.Values[y*width:]
			for x, c := range columns {
				to[x] = max(to[x], from[c[0]], from[(c[0]+c[1])/2], from[c[1]%p.Width])
			}
		}
	}
	return out
}
