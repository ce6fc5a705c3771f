// Package wasmpack makes a WebAssembly module from Go's linker compress better, without changing what it does.
//
// [Pack] changes only the data section, in two ways:
//
//   - It joins data segments. The linker leaves out each run of zeros, which splits the data into as many as 100,000
//     segments. Their addresses and lengths hardly compress, whereas the zeros cost almost nothing.
//   - It removes the comments and indentation of embedded WGSL files.
//
// [Strip] also removes the files and line numbers of tracebacks.
//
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

	// producers starts the custom section that names the compiler, up to the length of Go's version.
	producers = "\x09producers\x02\x08language\x01\x02Go"

	dataSection, dataCountSection = 11, 12
	activeSegment                 = 0 // of memory 0
	i32Const, end                 = 0x41, 0x0b

	maxGap    = 256     // bytes; longer runs of zeros stay out, for hosts that do not compress
	maxMemory = 1 << 28 // bytes of initialised memory; bounds what a damaged file can make Pack allocate
)

var errMalformed = errors.New("not a WebAssembly file as Go's linker writes them")

// segment is a run of a module's initial memory. Memory outside all segments starts as zeros.
type segment struct {
	address int
	data    []byte
}

// Pack returns a module with its data segments joined and its embedded shaders minified.
func Pack(module []byte) ([]byte, error) { return pack(module, false) }

// Strip is [Pack], but a traceback of the result, as after a panic, names only the functions.
func Strip(module []byte) ([]byte, error) {
	_, compiler, _ := bytes.Cut(module, []byte(producers))
	return pack(module, len(compiler) > 0 && bytes.HasPrefix(compiler[1:], []byte(knownRelease)))
}

func pack(module []byte, strip bool) ([]byte, error) {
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
			memory := initialMemory(segments)
			minifyEmbeddedShaders(memory)
			if strip {
				memory = shortenTracebacks(memory)
			}
			body = writeSegments(split(memory))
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
		if r.failed || kind != activeSegment || opcode != i32Const || last != end || address > maxMemory {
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

// initialMemory lays out segments, which are sorted by address, up to the end of the last.
func initialMemory(segments []segment) (memory []byte) {
	for _, s := range segments {
		memory = append(append(memory, make([]byte, s.address-len(memory))...), s.data...)
	}
	return memory
}

// split returns the segments of a memory, leaving out the runs of zeros that are longer than maxGap.
func split(memory []byte) (segments []segment) {
	lastNonZero := -maxGap - 2 // far enough back for the first byte to start a segment
	for address, value := range memory {
		if value == 0 {
			continue
		}
		if address-lastNonZero-1 > maxGap {
			segments = append(segments, segment{address: address})
		}
		last := &segments[len(segments)-1]
		last.data, lastNonZero = memory[last.address:address+1], address
	}
	return segments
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

// reader consumes a module's bytes. After a read past the end it sets failed, and returns zero values.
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
