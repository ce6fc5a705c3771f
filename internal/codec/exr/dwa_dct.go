package exr

import (
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/half"
)

// tile is 8x8 values, or their DCT coefficients.
type tile [64]float32

// zigzag is the order of a tile's coefficients in the stream, as in JPEG.
var zigzag = func() (order []int) {
	for diagonal := range 15 {
		for i := max(diagonal-7, 0); i <= min(diagonal, 7); i++ {
			if x, y := i, diagonal-i; diagonal%2 == 0 {
				order = append(order, 8*y+x)
			} else {
				order = append(order, 8*x+y)
			}
		}
	}
	return order
}()

// dctBasis is the orthonormal basis, by position and then frequency.
var dctBasis = func() (basis [8][8]float32) {
	for x := range 8 {
		basis[x][0] = float32(math.Sqrt(0.125))
		for k := 1; k < 8; k++ {
			basis[x][k] = float32(0.5 * math.Cos(float64((2*x+1)*k)*math.Pi/16))
		}
	}
	return basis
}()

// toLinear tabulates, for every half float, the inverse of DWA's perceptual curve, which is a gamma up to 1 and a logarithm above.
var toLinear = sync.OnceValue(func() []uint16 {
	const gamma = 2.2
	table := make([]uint16, 1<<16)
	for h := range table {
		if x := float64(half.To(uint16(h))); math.Abs(x) <= 1 {
			table[h] = half.From(float32(math.Copysign(math.Pow(math.Abs(x), gamma), x)))
		} else if !math.IsNaN(x) {
			table[h] = half.From(float32(math.Copysign(math.Exp(gamma*(math.Abs(x)-1)), x)))
		}
	}
	return table
})

// inverseDCTRows applies the inverse DCT to each row and transposes the tile, so two calls give the 2D transform.
func (t *tile) inverseDCTRows() {
	in := *t
	for y := range 8 {
		f := (*[8]float32)(in[8*y:])
		for x := range dctBasis {
			c := &dctBasis[x]
			t[8*x+y] = f[0]*c[0] + f[1]*c[1] + f[2]*c[2] + f[3]*c[3] + f[4]*c[4] + f[5]*c[5] + f[6]*c[6] + f[7]*c[7]
		}
	}
}

func (s *dwaStreams) readTile(t *tile, mean uint16) error {
	const endOfTile = 0xff00 // NaNs above it are runs of zeros
	*t = tile{half.To(mean)}
	for i := 1; i < len(t); {
		if len(s.ac) == 0 {
			return errDamaged
		}
		switch word := s.ac[0]; {
		case word == endOfTile:
			i = len(t)
		case word > endOfTile:
			i += int(word - endOfTile)
		default:
			t[zigzag[i]] = half.To(word)
			i++
		}
		s.ac = s.ac[1:]
	}
	t.inverseDCTRows()
	t.inverseDCTRows()
	return nil
}

// decodeLossy fills in one channel, or red, green and blue, which are stored as Rec. 709's Y, Cb and Cr.
func (s *dwaStreams) decodeLossy(raw []byte, b block, group []int) error {
	across := (b.width + 7) / 8
	count := across * ((b.height + 7) / 8)
	if len(s.dc) < count*len(group) {
		return errDamaged
	}
	tiles, linear := make([]tile, len(group)), toLinear()
	for n := range count {
		for i := range tiles {
			if err := s.readTile(&tiles[i], s.dc[i*count+n]); err != nil {
				return err
			}
		}
		for j := 0; len(tiles) == 3 && j < 64; j++ {
			y, cb, cr := tiles[0][j], tiles[1][j], tiles[2][j]
			tiles[0][j], tiles[1][j], tiles[2][j] = y+1.5747*cr, y-0.1873*cb-0.4682*cr, y+1.8556*cb
		}
		left, top := n%across*8, n/across*8
		for i, index := range group {
			c := b.channels[index]
			for y := range min(8, b.height-top) {
				row := b.row(raw, index, top+y)[left*c.bytes():]
				for x := range min(8, b.width-left) {
					h := half.From(tiles[i][8*y+x])
					if len(group) == 3 || !c.perceptual {
						h = linear[h]
					}
					if c.kind == typeHalf {
						le.PutUint16(row[2*x:], h)
					} else {
						le.PutUint32(row[4*x:], math.Float32bits(half.To(h)))
					}
				}
			}
		}
	}
	s.dc = s.dc[count*len(group):]
	return nil
}
