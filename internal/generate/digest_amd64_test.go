//go:build !amd64.v3

package generate

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/slow"
)

// Bakes hold hashes of the output. Processors that fuse multiplications and additions round it differently.
func TestOutputIsAsReleased(t *testing.T) {
	slow.SkipIfShort(t)
	sum := crc32.NewIEEE()
	if err := binary.Write(sum, binary.LittleEndian, Mountains(1025)); err != nil {
		t.Fatal(err)
	}
	for _, maps := range []func(int) Maps{Rock, Stones, Grass, Snow} {
		m := maps(1024)
		for _, pix := range [][]byte{m.Albedo.Pix, m.Normal.Pix, m.Height.Pix, m.Occlusion.Pix, m.Roughness.Pix} {
			_, _ = sum.Write(pix) // a hash takes everything
		}
	}
	if got := sum.Sum32(); got != 0xcb3145e8 {
		t.Errorf("the output's checksum is %#x", got)
	}
}
