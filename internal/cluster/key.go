package cluster

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/mesh"
)

// keyLength is in hexadecimal digits.
const keyLength = 32

// Key names a mesh's hierarchy by all that it depends on, in hexadecimal digits. It is the same natively and in a browser.
//
// It is a SHA-256 of two different CRCs of each block of the mesh. Processors compute those ten times as fast as the hash.
// So it tells meshes apart, but does not resist one that is made to collide.
func Key(m *mesh.Mesh) string {
	const blockBytes = 1 << 18
	var blocks [][]byte
	for _, data := range [][]byte{bytesOf(m.Vertices), bytesOf(m.Faces)} {
		for ; len(data) > 0; data = data[min(len(data), blockBytes):] {
			blocks = append(blocks, data[:min(len(data), blockBytes)])
		}
	}
	sums, castagnoli := make([]byte, 8*len(blocks)), crc32.MakeTable(crc32.Castagnoli)
	parallel.For(len(blocks), func(i int) {
		binary.LittleEndian.PutUint32(sums[8*i:], crc32.Checksum(blocks[i], castagnoli))
		binary.LittleEndian.PutUint32(sums[8*i+4:], crc32.ChecksumIEEE(blocks[i]))
	})
	for _, value := range []uint64{version, uint64(len(m.Vertices)), uint64(len(m.Faces)), math.Float64bits(m.WeldLimit)} {
		sums = binary.LittleEndian.AppendUint64(sums, value)
	}
	if m.HasUV {
		sums = append(sums, 1)
	}
	sum := sha256.Sum256(sums)
	return hex.EncodeToString(sum[:keyLength/2])
}
