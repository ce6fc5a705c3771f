package exr

import "math/bits"

// unpackPIZ reverses PIZ's three steps: each 16-bit word is replaced by its rank among the values that occur, each channel goes
// through a Haar wavelet transform, and the result is Huffman coded.
func unpackPIZ(data []byte, b block) ([]byte, error) {
	if len(data) < 4 {
		return nil, errDamaged
	}
	first := int(le.Uint16(data))
	length := max(int(le.Uint16(data[2:]))-first+1, 0)
	data = data[4:]
	if len(data) < length+4 {
		return nil, errDamaged
	}
	byRank := []uint16{0}
	for i := range 8 * length {
		if word := 8*first + i; word > 0 && data[i/8]>>(i%8)&1 != 0 {
			byRank = append(byRank, uint16(word))
		}
	}
	words, err := decodeHuffman(data[length+4:], b.size()/2)
	if err != nil {
		return nil, err
	}
	merge := merge14
	if len(byRank) > 1<<14 {
		merge = merge16
	}
	raw := make([]byte, b.size())
	for i, c := range b.channels {
		step := c.bytes() / 2
		for part := range step {
			inverseWavelet(words[part:], b.width, b.height, step, merge)
		}
		for y := range b.height {
			row := b.row(raw, i, y)
			for x, rank := range words[:len(row)/2] {
				if int(rank) >= len(byRank) {
					return nil, errDamaged
				}
				le.PutUint16(row[2*x:], byRank[rank])
			}
			words = words[len(row)/2:]
		}
	}
	return raw, nil
}

// merge14 turns a mean and a difference into the two values that they came from.
func merge14(mean, difference uint16) (a, b uint16) {
	a = mean + difference&1 + uint16(int16(difference)>>1)
	return a, a - difference
}

// merge16 is merge14 in modular arithmetic, for values that need more than 14 bits.
func merge16(mean, difference uint16) (a, b uint16) {
	b = mean - difference>>1
	return b + difference - 0x8000, b
}

// inverseWavelet works in place on every step'th word, from the coarsest squares of 2x2 to the finest.
func inverseWavelet(w []uint16, width, height, step int, merge func(mean, difference uint16) (a, b uint16)) {
	for half := 1 << bits.Len(uint(min(width, height))) / 4; half > 0; half /= 2 {
		right, down := half*step, half*step*width
		for y := 0; y+half <= height; y += 2 * half {
			for x := 0; x+half <= width; x += 2 * half {
				i, wide, tall := (y*width+x)*step, x+2*half <= width, y+2*half <= height
				if tall {
					w[i], w[i+down] = merge(w[i], w[i+down])
				}
				if tall && wide {
					w[i+right], w[i+down+right] = merge(w[i+right], w[i+down+right])
					w[i+down], w[i+down+right] = merge(w[i+down], w[i+down+right])
				}
				if wide {
					w[i], w[i+right] = merge(w[i], w[i+right])
				}
			}
		}
	}
}
