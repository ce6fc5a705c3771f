package gpumaterial

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// losslessHeightSize returns the size that a set's heights need in order to lose nothing.
func losslessHeightSize(s *material.Set) image.Point {
	if hasCubeMap(s) {
		side := 64 // so that faces of one texel keep sharp borders
		for _, face := range s.HeightCube {
			side = max(side, 2*face.Bounds().Dx())
		}
		return image.Pt(side, side)
	}
	if s.Height == nil || s.Height.Bounds().Empty() {
		return image.Pt(1, 1)
	}
	// Mips need texels that are about square, so the shorter side is enlarged.
	// An odd factor keeps the centre of each texel, and so the bilinear surface.
	size := s.Height.Bounds().Size()
	oddFactor := func(long, short int) int { return (max(long/short, 1) - 1) | 1 }
	return image.Pt(size.X*oddFactor(size.Y, size.X), size.Y*oddFactor(size.X, size.Y))
}

// heightsOf returns a set's heights from 0 to 1, resampled to a size.
func heightsOf(s *material.Set, size image.Point) plane.Plane {
	channel := channelOr(s.HeightChannel, plane.Green)
	if !hasCubeMap(s) {
		return channelsOr(s.Height, 0.5, channel)[0].Resized(size.X, size.Y)
	}
	var faces [6]plane.Plane
	for i, face := range s.HeightCube {
		faces[i] = channelsOr(face, 0.5, channel)[0]
	}
	return cubeToOctahedral(faces, size)
}

// heightMips returns each mip as half floats. It subtracts 0.5, so that the sign bit adds to the precision.
// If they are to be precise, each height is two half floats: a rounded value, and the remainder.
func heightMips(heights plane.Plane, precise bool) (mips [][]byte) {
	for range mipCount(image.Pt(heights.Width, heights.Height)) {
		parallel.Yield()
		halves := make([]uint16, 0, 2*len(heights.Values))
		for _, height := range heights.Values {
			if !precise {
				halves = append(halves, half.From(height-0.5))
				continue
			}
			const steps = 2048 // a half float holds any multiple of 1/2048 up to 1
			rounded := float32(int(height*steps+0.5))/steps - 0.5
			halves = append(halves, half.From(rounded), half.From(height-0.5-rounded))
		}
		mips = append(mips, gpu.Bytes(halves))
		heights = heights.Resized(max(heights.Width/2, 1), max(heights.Height/2, 1))
	}
	return mips
}

// maxMipmap returns the maximum mipmap (Tevs et al. 2008) that wgsl/gpuscene/material/exact_parallax.wgsl traverses.
// A texel is two half floats, as precise heights are, and the second is 0.
func maxMipmap(heights plane.Plane) (mips [][]byte) {
	const roundingMargin = 1.0 / 4096 // more than a half float's rounding, so that each value stays an upper bound
	// A cell of level 0 is the bilinear patch between four texels.
	level := maxFilter(heights, heights.Width, heights.Height, func(i, _, _ int) (int, int) { return i, i + 1 })
	for range mipCount(image.Pt(heights.Width, heights.Height)) {
		halves := make([]uint16, 2*len(level.Values))
		for i, height := range level.Values {
			halves[2*i] = half.From(height - 0.5 + roundingMargin)
		}
		mips = append(mips, gpu.Bytes(halves))
		// Along a side of odd length, a cell overlaps three of the level below.
		level = maxFilter(level, max(level.Width/2, 1), max(level.Height/2, 1), func(i, oldCount, newCount int) (int, int) {
			return i * oldCount / newCount, ((i+1)*oldCount - 1) / newCount
		})
	}
	return mips
}

// maxFilter returns a plane of maxima. `covered` gives the range of old rows or columns that a new one covers.
// A range has at most three, and its last may wrap around.
func maxFilter(p plane.Plane, width, height int, covered func(i, oldCount, newCount int) (first, last int)) plane.Plane {
	out, columns := plane.New(width, height), make([][2]int, width)
	for x := range columns {
		columns[x][0], columns[x][1] = covered(x, p.Width, width)
	}
	for y := range height {
		first, last := covered(y, p.Height, height)
		for row := first; row <= last; row++ {
			from, to := p.Values[row%p.Height*p.Width:], out.Values[y*width:]
			for x, c := range columns {
				to[x] = max(to[x], from[c[0]], from[(c[0]+c[1])/2], from[c[1]%p.Width])
			}
		}
	}
	return out
}
