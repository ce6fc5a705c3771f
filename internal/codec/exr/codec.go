package exr

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
)

// codec is a method of compression.
type codec struct {
	name     string
	rows     int                                 // scan lines per chunk
	maxRatio int64                               // the highest possible compression ratio, which bounds the image that a file can hold
	unpack   func([]byte, block) ([]byte, error) // returns exactly the block's size; nil if not supported
}

const deflateRatio = 1032 // the highest compression ratio of deflate

var codecs = []codec{
	{"no", 1, 1, func([]byte, block) ([]byte, error) { return nil, errDamaged }},
	{"RLE", 1, 64, unpackRLE},
	{"ZIPS", 1, deflateRatio, unpackZIP},
	{"ZIP", 16, deflateRatio, unpackZIP},
	{"PIZ", 32, 512, unpackPIZ},
	{name: "PXR24"}, {name: "B44"}, {name: "B44A"},
	{"DWAA", 32, 64 * deflateRatio, unpackDWA},
	{"DWAB", 256, 64 * deflateRatio, unpackDWA},
	{name: "HTJ2K256"}, {name: "HTJ2K32"},
}

func codecOf(id byte) (codec, error) {
	c := codec{name: fmt.Sprint("type ", id)}
	if int(id) < len(codecs) {
		c = codecs[id]
	}
	if c.unpack == nil {
		return c, unsupported("OpenEXR with "+c.name+" compression", "")
	}
	return c, nil
}

func unpackZIP(data []byte, b block) ([]byte, error) {
	deltas, err := inflate(data, b.size())
	return undoPredictor(deltas), err
}

func unpackRLE(data []byte, b block) ([]byte, error) {
	deltas, err := expandRuns(data, b.size())
	return undoPredictor(deltas), err
}

func inflate(data []byte, size int) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	out := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	// Reading past the end checks the sum.
	if _, err := out.ReadFrom(io.LimitReader(r, int64(size)+1)); err != nil || out.Len() != size {
		return nil, errDamaged
	}
	return out.Bytes(), nil
}

func expandRuns(data []byte, size int) ([]byte, error) {
	out := make([]byte, 0, size)
	for len(data) >= 2 && len(out) < size {
		switch count := int(int8(data[0])); {
		case count >= 0:
			for range count + 1 {
				out = append(out, data[1])
			}
			data = data[2:]
		case -count < len(data):
			out, data = append(out, data[1:1-count]...), data[1-count:]
		default:
			return nil, errDamaged
		}
	}
	if len(out) != size {
		return nil, errDamaged
	}
	return out, nil
}

// undoPredictor reverses the preprocessing of ZIP and RLE. It sums the byte deltas, and interleaves the first half (even bytes)
// with the second (odd bytes).
func undoPredictor(deltas []byte) []byte {
	out, evens, sum := make([]byte, len(deltas)), (len(deltas)+1)/2, byte(128)
	for i, delta := range deltas {
		sum += delta - 128
		if i < evens {
			out[2*i] = sum
		} else {
			out[2*(i-evens)+1] = sum
		}
	}
	return out
}
