// Package diskcache keeps slow results in the user's cache folder, under hashes of what they were made from.
//
// Whatever goes wrong with the cache only costs the time to make a result again, so it reports no errors.
// An entry may be damaged in any way, and whoever reads it must check it.
package diskcache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"

	"github.com/scarp3d/scarp/internal/parallel"
)

// keyLength is in hexadecimal digits.
const keyLength = 32

// Key names a result by a description, which includes its version and its settings, and by its large inputs.
//
// It is a SHA-256 of two different CRCs of each block of the inputs, which processors compute ten times as fast as the hash.
// So it tells inputs apart, but does not resist one that is made to collide.
func Key(description string, inputs ...[]byte) string {
	const blockBytes = 1 << 18
	var blocks [][]byte
	var lengths []byte
	for _, data := range inputs {
		lengths = binary.LittleEndian.AppendUint64(lengths, uint64(len(data)))
		for ; len(data) > 0; data = data[min(len(data), blockBytes):] {
			blocks = append(blocks, data[:min(len(data), blockBytes)])
		}
	}
	sums, castagnoli := make([]byte, 8*len(blocks)), crc32.MakeTable(crc32.Castagnoli)
	parallel.For(len(blocks), func(i int) {
		binary.LittleEndian.PutUint32(sums[8*i:], crc32.Checksum(blocks[i], castagnoli))
		binary.LittleEndian.PutUint32(sums[8*i+4:], crc32.ChecksumIEEE(blocks[i]))
	})
	sum := sha256.Sum256(append(append(sums, lengths...), description...))
	return hex.EncodeToString(sum[:keyLength/2])
}
