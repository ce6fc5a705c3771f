package scrub

import (
	"bytes"
	"slices"
	"strings"
)

// exrRequired are the attributes that every header must have, by "OpenEXR File Layout".
var exrRequired = []string{
	"channels", "compression", "dataWindow", "displayWindow", "lineOrder", "pixelAspectRatio", "screenWindowCenter", "screenWindowWidth",
}

// exrChunkRows is the number of rows in a chunk, by compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB.
var exrChunkRows = []int{1, 1, 1, 16, 32, 16, 32, 32, 32, 256}

// scrubEXR keeps the required attributes of a single-part scanline image. Notices go in the standard attribute "owner".
func scrubEXR(data []byte) ([]byte, error) {
	const magicAndVersion = 8
	if len(data) <= magicAndVersion {
		return nil, errDamaged
	}
	out, rest := slices.Clone(data[:magicAndVersion]), data[magicAndVersion:]
	add := func(name, kind string, value []byte) {
		out = append(le.AppendUint32(append(out, name+"\x00"+kind+"\x00"...), uint32(len(value))), value...)
	}
	var notices []string
	values := map[string][]byte{}
	for rest[0] != 0 {
		fields := bytes.SplitN(rest, []byte{0}, 3)
		if len(fields) < 3 || len(fields[2]) < 4 || int(le.Uint32(fields[2])) >= len(fields[2])-4 {
			return nil, errDamaged
		}
		name, kind, value := string(fields[0]), string(fields[1]), fields[2][4:][:le.Uint32(fields[2])]
		rest = fields[2][4+len(value):]
		switch {
		case slices.Contains(exrRequired, name):
			values[name] = value
			add(name, kind, value)
		case name == "owner":
			notices = addNotice(notices, string(value))
		case kind == "string":
			notices = addField(notices, name, string(value))
		}
	}
	if notices != nil {
		add("owner", "string", []byte(strings.Join(notices, "\n")))
	}
	window, compression := values["dataWindow"], values["compression"]
	if len(window) != 16 || len(compression) != 1 || int(compression[0]) >= len(exrChunkRows) {
		return nil, errDamaged
	}
	lastRow := int(int32(le.Uint32(window[12:]))) - int(int32(le.Uint32(window[4:])))
	return appendEXRChunks(append(out, 0), data, rest[1:], lastRow/exrChunkRows[compression[0]]+1)
}

// appendEXRChunks appends a new offset table, and then the chunks that the original table points to, in file order.
func appendEXRChunks(out, data, table []byte, count int) ([]byte, error) {
	const chunkHeader = 8 // bytes: the chunk's first row and its length
	if count < 1 || count > len(table)/8 {
		return nil, errDamaged
	}
	chunks := make([]byteRange, count)
	for i := range chunks {
		offset := le.Uint64(table[8*i:])
		if offset > uint64(len(data)-chunkHeader) {
			return nil, errDamaged
		}
		chunks[i] = (byteRange{offset, offset + chunkHeader + uint64(le.Uint32(data[offset+4:]))})
		if chunks[i].end > uint64(len(data)) {
			return nil, errDamaged
		}
	}
	packed, start := packRanges(chunks), uint64(len(out)+8*count)
	for _, chunk := range chunks {
		out = le.AppendUint64(out, start+packed.newOffset(chunk.start))
	}
	for _, s := range packed.ranges {
		out = append(out, data[s.start:s.end]...)
	}
	return out, nil
}
