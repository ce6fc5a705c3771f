package export

import (
	"encoding/binary"
	"math"
)

// AppendFloats appends values in little-endian order.
func AppendFloats(b []byte, values ...float32) []byte {
	for _, x := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(x))
	}
	return b
}
