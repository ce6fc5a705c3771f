package scrub

import (
	"encoding/binary"
	"errors"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian

	errDamaged = errors.New("the file is truncated or damaged")
)

// decodeInteger decodes an unsigned integer of up to eight bytes.
func decodeInteger(data []byte, bigEndian bool) uint64 {
	var wide [8]byte
	if bigEndian {
		copy(wide[8-len(data):], data)
		return be.Uint64(wide[:])
	}
	copy(wide[:], data)
	return le.Uint64(wide[:])
}
