package wasmpack

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
)

// The compiler writes an embed.FS as a slice header, followed at once by the slice's entries: see WriteEmbed in
// cmd/compile/internal/staticdata. Sizes are in bytes.
const (
	wordSize        = 8               // a pointer or a length
	sliceHeaderSize = 3 * wordSize    // pointer, length and capacity
	embedEntrySize  = 4*wordSize + 16 // the name and the content, as strings, and a hash that nothing reads
)

// embeddedFile is an entry of an embed.FS. Its content is a part of the module's memory, not a copy.
type embeddedFile struct {
	name    string
	content []byte
}

// minifyEmbeddedShaders minifies, in place, each .wgsl file of each embed.FS in a module's initial memory.
//
// The files are found through the module's own tables, so the packer needs no source and may be of another build.
// If a later Go lays the tables out differently, none is found and the module is only larger; the tests then fail.
func minifyEmbeddedShaders(memory []byte) {
	for address := 0; address+sliceHeaderSize <= len(memory); address += wordSize {
		for _, file := range embedTableAt(memory, address) {
			if strings.HasSuffix(file.name, ".wgsl") {
				copy(file.content, minifyWGSL(string(file.content)))
			}
		}
	}
}

// embedTableAt returns the files of the embed.FS whose table is at an address, or nil if there is none.
func embedTableAt(memory []byte, address int) (files []embeddedFile) {
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(memory[at:]) }
	stringAt := func(at int) (data []byte, ok bool) {
		pointer, length := word(at), word(at+wordSize)
		if pointer > uint64(len(memory)) || length > uint64(len(memory))-pointer {
			return nil, false
		}
		return memory[pointer:][:length], true
	}
	entries := address + sliceHeaderSize
	pointer, count, capacity := word(address), word(address+wordSize), word(address+2*wordSize)
	if pointer != uint64(entries) || count != capacity || count > uint64((len(memory)-entries)/embedEntrySize) {
		return nil
	}
	for i := range int(count) {
		name, hasName := stringAt(entries + i*embedEntrySize)
		content, hasContent := stringAt(entries + i*embedEntrySize + 2*wordSize)
		if !hasName || !hasContent {
			return nil
		}
		files = append(files, embeddedFile{string(name), content})
	}
	return files
}

// minifyWGSL returns a text of the same length without comments or indentation. Each line keeps its number, so
// compile errors still point into the source. The padding is one run of spaces at the end, which compresses to almost nothing.
func minifyWGSL(source string) []byte {
	code := wgslcomment.Replace(source, func(comment string) string {
		return " " + strings.Repeat("\n", strings.Count(comment, "\n")) // a comment separates tokens
	})
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		lines[i] = strings.Trim(line, " \t\r")
	}
	minified := bytes.Repeat([]byte(" "), len(source))
	copy(minified, strings.Join(lines, "\n"))
	return minified
}
