package geotiff

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// decodeBands returns the samples of some bands of the block in column at.X and row at.Y. It returns nil for a block that a sparse
// file omits.
func (l *layout) decodeBands(ctx context.Context, at image.Point, bands ...int) (values [][]float32, err error) {
	size := l.area(at).Size()
	var data []byte
	for i, band := range bands {
		if i == 0 || l.planar {
			data, err = l.decompressBlock(ctx, at, band/l.bandsPerBlock())
			if data == nil {
				return nil, err
			}
		}
		out, sample := make([]float32, size.X*size.Y), l.sample
		band %= l.bandsPerBlock()
		if l.isBitPacked() {
			l.unpackBitFields(out, data, band)
		} else {
			sample.BigEndian = sample.BigEndian && l.predictor == noPredictor // undoPredictor leaves samples little-endian
			sample.Decode(out, data[band*sample.Bytes:], l.bandsPerBlock()*sample.Bytes)
		}
		values = append(values, out)
	}
	return values, nil
}

func (l *layout) rowBytes() int { return (l.block.X*l.bandsPerBlock()*l.bits + 7) / 8 }

// decompressBlock returns the raw rows of one plane of a block, or nil if the file omits the block.
func (l *layout) decompressBlock(ctx context.Context, at image.Point, plane int) ([]byte, error) {
	area := l.area(at)
	down := (l.size.Y + l.stripRows - 1) / l.stripRows
	index := (uint64(plane)*uint64(down)+uint64(area.Min.Y/l.stripRows))*uint64(l.blocksAcross()) + uint64(at.X)
	offset, err := l.element(ctx, l.offsets, index)
	if err != nil {
		return nil, err
	}
	length, err := l.element(ctx, l.lengths, index)
	if err != nil || offset == 0 && length == 0 {
		return nil, err
	}
	damaged := func(cause any) error {
		return fmt.Errorf("the TIFF is damaged in the block at column %d, row %d: %v", area.Min.X, area.Min.Y, cause)
	}
	want := uint64(l.rowBytes() * area.Dy())
	if l.compression == uncompressed {
		skip := uint64(l.rowBytes()) * uint64(area.Min.Y%l.stripRows)
		if length < skip+want {
			return nil, damaged("it is too short")
		}
		offset, length = offset+skip, want
	}
	const maxRatio, slack = 1 << 16, 1 << 16 // generous bounds on any compression's ratio and overhead
	if length > 2*uint64(l.rowBytes()*l.block.Y)+slack || length < want/maxRatio {
		return nil, damaged(fmt.Sprintf("%d bytes cannot stand for %d", length, want))
	}
	data, err := l.read(ctx, offset, length)
	if err != nil {
		return nil, err
	}
	out := make([]byte, want)
	if l.compression == jpegCompressed {
		err = l.decompressJPEG(out, data, area.Size())
	} else {
		err = compressions[l.compression].decompress(out, data)
	}
	if err != nil {
		return nil, damaged(err)
	}
	l.undoPredictor(out)
	return out, nil
}

// undoPredictor turns differences along rows into samples, which it leaves little-endian.
func (l *layout) undoPredictor(data []byte) {
	if l.predictor == noPredictor {
		return
	}
	size, bands := l.sample.Bytes, l.bandsPerBlock()
	planes := make([]byte, l.rowBytes())
	sums := make([]uint64, bands)
	for row := range slices.Chunk(data, len(planes)) {
		if l.predictor == horizontalPredictor { // differences of whole samples, as integers
			clear(sums)
			for i, band := 0, 0; i < len(row); i += size {
				sums[band] += l.sample.Bits(row[i:])
				for k := range size {
					row[i+k] = byte(sums[band] >> (8 * k))
				}
				band++
				if band == bands {
					band = 0
				}
			}
			continue
		}
		// The floating-point predictor (Adobe's TIFF Technical Note 3) splits a row into byte planes, the most significant first,
		// and stores differences of bytes.
		copy(planes, row)
		for i := bands; i < len(planes); i++ {
			planes[i] += planes[i-bands]
		}
		for k := range size {
			for i, b := range planes[k*len(row)/size:][:len(row)/size] {
				row[i*size+size-1-k] = b
			}
		}
	}
}

// unpackBitFields reads one band of bit-packed samples. The highest bit comes first, and each row starts on a byte boundary.
func (l *layout) unpackBitFields(out []float32, data []byte, band int) {
	for i := range out {
		row, first := data[i/l.block.X*l.rowBytes():], (i%l.block.X*l.bandsPerBlock()+band)*l.bits
		var value uint32
		for bit := first; bit < first+l.bits; bit++ {
			value = value<<1 | uint32(row[bit/8]>>(7-bit%8)&1)
		}
		out[i] = float32(value)
	}
}

// applyMask sets the samples of an area to nodata wherever the image's transparency mask is 0.
func (l *layout) applyMask(ctx context.Context, area image.Rectangle, values []float32) error {
	if l.mask == nil {
		return nil
	}
	return l.mask.eachBlock(area.Intersect(image.Rectangle{Max: l.size}), func(at image.Point) error {
		opaque, err := l.mask.decodeBands(ctx, at, 0)
		block := l.mask.area(at)
		shared := block.Intersect(area)
		for y := shared.Min.Y; y < shared.Max.Y && err == nil; y++ {
			row := raster.Row(values, area, shared, y)
			for x := range row {
				if opaque == nil || raster.Row(opaque[0], block, shared, y)[x] == 0 {
					row[x] = raster.Nodata
				}
			}
		}
		return err
	})
}
