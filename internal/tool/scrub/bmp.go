package scrub

import "slices"

// scrubBMP truncates an uncompressed bitmap after its rows, which removes any colour profile or path to one.
func scrubBMP(data []byte) ([]byte, error) {
	// Byte offsets of fields in the file's header and in BITMAPV5HEADER.
	const fileSize, pixelOffset, infoSize, width, height, depth, colourSpace, profile, v5End = 2, 10, 14, 18, 22, 28, 70, 126, 138
	if len(data) < depth+2 {
		return nil, errDamaged
	}
	rowBytes := (int64(le.Uint32(data[width:]))*int64(le.Uint16(data[depth:])) + 31) / 32 * 4
	rows := int64(int32(le.Uint32(data[height:]))) // negative if the top row is first
	start, rows := int64(le.Uint32(data[pixelOffset:])), max(rows, -rows)
	if start < depth+2 || rowBytes == 0 || start > int64(len(data)) || rows > (int64(len(data))-start)/rowBytes {
		return nil, errDamaged
	}
	out := slices.Clone(data[:start+rows*rowBytes])
	le.PutUint32(out[fileSize:], uint32(len(out)))
	if le.Uint32(out[infoSize:]) == v5End-infoSize && len(out) >= v5End {
		copy(out[colourSpace:], "BGRs") // LCS_sRGB, little-endian
		clear(out[profile:v5End])
	}
	return out, nil
}
