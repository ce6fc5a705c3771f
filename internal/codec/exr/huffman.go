package exr

const (
	maxCodeBits = 58 // bits
	tableBits   = 11 // codes up to this long are decoded by one table lookup
)

// bitReader reads from the top bit of each byte down, and gives zeros past the end.
type bitReader struct {
	data     []byte
	position int64
}

// peek returns up to 16 bits.
func (r *bitReader) peek(count int) int {
	var window int
	for i := r.position >> 3; i < r.position>>3+3; i++ {
		window <<= 8
		if i < int64(len(r.data)) {
			window |= int(r.data[i])
		}
	}
	return window >> (24 - int(r.position&7) - count) & (1<<count - 1)
}

func (r *bitReader) take(count int) int {
	bits := r.peek(count)
	r.position += int64(count)
	return bits
}

// huffman is a canonical code in which longer codes have lower values.
type huffman struct {
	symbols [maxCodeBits + 1][]int32 // by length of code, in order
	first   [maxCodeBits + 1]uint64  // for each length, the code of its first symbol
	table   [1 << tableBits]struct{ symbol, length int32 }
}

func readHuffman(r *bitReader, lowest, highest int32) (*huffman, error) {
	h := new(huffman)
	for symbol := lowest; symbol <= highest; symbol++ {
		switch length := r.take(6); {
		case length == 63: // lengths that no code has stand for runs of unused symbols
			symbol += int32(r.take(8)) + 5
		case length > maxCodeBits:
			symbol += int32(length - maxCodeBits)
		case length > 0:
			h.symbols[length] = append(h.symbols[length], symbol)
		}
	}
	r.position = (r.position + 7) &^ 7
	var code uint64
	for length := maxCodeBits; length > 0; length-- {
		end := code + uint64(len(h.symbols[length]))
		if end > 1<<length {
			return nil, errDamaged
		}
		h.first[length] = code
		if length <= tableBits {
			spare := tableBits - length
			for i := code << spare; i < end<<spare; i++ {
				h.table[i].symbol, h.table[i].length = h.symbols[length][i>>spare-code], int32(length)
			}
		}
		code = end / 2
	}
	return h, nil
}

// next decodes one symbol, or returns -1 for an invalid code.
func (h *huffman) next(r *bitReader) int32 {
	if entry := h.table[r.peek(tableBits)]; entry.length > 0 {
		r.position += int64(entry.length)
		return entry.symbol
	}
	code := uint64(r.take(tableBits))
	for length := tableBits + 1; length <= maxCodeBits; length++ {
		code = code<<1 | uint64(r.take(1))
		if i := code - h.first[length]; i < uint64(len(h.symbols[length])) {
			return h.symbols[length][i]
		}
	}
	return -1
}

// decodeHuffman returns exactly count words.
func decodeHuffman(data []byte, count int) ([]uint16, error) {
	const header = 20
	if len(data) < header || le.Uint32(data) > 1<<16 || le.Uint32(data[4:]) > 1<<16 {
		return nil, errDamaged
	}
	repeat := int32(le.Uint32(data[4:])) // the highest symbol repeats the word before it
	r := &bitReader{data: data[header:]}
	h, err := readHuffman(r, int32(le.Uint32(data)), repeat)
	end := r.position + int64(le.Uint32(data[12:]))
	if err != nil || end > 8*int64(len(r.data)) {
		return nil, errDamaged
	}
	words := make([]uint16, 0, count)
	for r.position < end && len(words) < count {
		switch symbol := h.next(r); {
		case symbol < 0, symbol == repeat && len(words) == 0:
			return nil, errDamaged
		case symbol == repeat:
			for range r.take(8) {
				words = append(words, words[len(words)-1])
			}
		default:
			words = append(words, uint16(symbol))
		}
	}
	if len(words) != count || r.position != end {
		return nil, errDamaged
	}
	return words, nil
}
