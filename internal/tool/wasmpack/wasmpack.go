// Package wasmpack makes a WebAssembly module from Go's linker compress better, without changing what it does.
//
// The linker leaves out each run of zeros in a program's data, which splits it into as many as 100,000 segments. Their
// addresses and lengths hardly compress, whereas the zeros cost next to nothing, so the segments are joined again.
// The format is that of the WebAssembly Core Specification, chapter 5.
package wasmpack

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	magic      = "\x00asm"
	headerSize = 8 // the magic and the version

	dataSection, dataCountSection = 11, 12
	activeSegment                 = 0 // of memory 0
	i32Const, end                 = 0x41, 0x0b

	longestGap = 256 // bytes; longer runs of zeros stay out, for hosts that do not compress
)

var errMalformed = errors.New("not a WebAssembly file as Go's linker writes them")

// segment is bytes that a module's memory starts with. Everywhere else it starts with zeros.
type segment struct {
	address int
	data    []byte
}

// Pack returns a module with its data segments joined.
func Pack(module []byte) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(magic)) {
		return nil, errMalformed
	}
	r := reader{rest: module}
	packed := slices.Clone(r.take(min(headerSize, len(module))))
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		body := r.take(r.number())
		switch id {
		case dataCountSection: // code that names segments by index
			return nil, errMalformed
		case dataSection:
			segments, err := readSegments(body)
			if err != nil {
				return nil, err
			}
			body = writeSegments(join(segments))
		}
		packed = append(binary.AppendUvarint(append(packed, byte(id)), uint64(len(body))), body...)
	}
	if r.failed {
		return nil, errMalformed
	}
	return packed, nil
}

// readSegments returns a data section's segments by rising address.
func readSegments(section []byte) (segments []segment, err error) {
	r := reader{rest: section}
	for range r.number() {
		kind, opcode, address, last := r.number(), r.number(), r.number(), r.number() // an address is signed, but never negative
		segments = append(segments, segment{address, r.take(r.number())})
		if r.failed || kind != activeSegment || opcode != i32Const || last != end {
			return nil, errMalformed
		}
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	for i := 1; i < len(segments); i++ {
		if before := segments[i-1]; before.address+len(before.data) > segments[i].address {
			return nil, errMalformed
		}
	}
	if r.failed {
		return nil, errMalformed
	}
	return segments, nil
}

func join(segments []segment) (joined []segment) {
	for _, s := range segments {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := s.address - last.address - len(last.data); gap <= longestGap {
				last.data = append(append(last.data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		joined = append(joined, segment{s.address, slices.Clone(s.data)})
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, activeSegment, i32Const), uint64(s.address))
		if last := &section[len(section)-1]; *last&0x40 != 0 { // that bit would be read as a sign
			*last |= 0x80
			section = append(section, 0)
		}
		section = append(binary.AppendUvarint(append(section, end), uint64(len(s.data))), s.data...)
	}
	return section
}

// reader remembers having run out, and gives zeros from then on.
type reader struct {
	rest   []byte
	failed bool
}

// number reads an unsigned LEB128 number, or a byte under 128.
func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value >= 1<<31 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) take(size int) (data []byte) {
	if size > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	data, r.rest = r.rest[:size], r.rest[size:]
	return data
}
