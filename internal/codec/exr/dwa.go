package exr

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// dwaHeader starts a chunk. The rules follow it, and then the packed streams in the order of their sizes here.
type dwaHeader struct {
	Version                              uint64
	PlainSize                            uint64
	PlainPacked, ACPacked, DCPacked      uint64
	RunsPacked, RunsSize, RunsExpanded   uint64
	ACCount, DCCount, ACDeflatedNotCoded uint64
}

// Ways in which DWA stores a channel.
const (
	dwaPlain = iota
	dwaLossy
	dwaRuns
)

// dwaChannelRule is how one channel is coded, according to a chunk's rules.
type dwaChannelRule struct {
	scheme byte
	colour int // 1 to 3 for red, green and blue, or 0
}

// dwaStreams holds the unread parts of a chunk's decompressed streams. ac and dc are DCT coefficients, as half floats.
type dwaStreams struct {
	plain, runs []byte
	ac, dc      []uint16
}

// unpackDWA decodes DreamWorks Animation's lossy compression, which Poly Haven's textures use. Colour channels are coded with a
// discrete cosine transform much as in JPEG, alpha is run-length coded, and other channels are deflated.
func unpackDWA(data []byte, b block) ([]byte, error) {
	var h dwaHeader
	n, err := binary.Decode(data, le, &h)
	if err != nil || len(data) < n+2 {
		return nil, errDamaged
	}
	if h.Version != 2 {
		return nil, unsupported("OpenEXR with this version of DWA compression", "")
	}
	end := n + int(le.Uint16(data[n:]))
	if end < n+2 || end > len(data) {
		return nil, errDamaged
	}
	roles := parseDWARules(data[n+2:end], b.channels)
	s, err := h.streams(data[end:], b)
	if err != nil {
		return nil, err
	}
	raw := make([]byte, b.size())
	for _, group := range lossyGroups(roles, b.channels) {
		if err := s.decodeLossy(raw, b, group); err != nil {
			return nil, err
		}
	}
	for i, c := range b.channels {
		if roles[i].scheme == dwaLossy {
			continue
		}
		stream, pixels := &s.plain, b.width*b.height
		pixelStep, byteStep := c.bytes(), 1
		if roles[i].scheme == dwaRuns { // all the first bytes, then all the second
			stream, pixelStep, byteStep = &s.runs, 1, pixels
		}
		if len(*stream) < pixels*c.bytes() {
			return nil, errDamaged
		}
		for y := range b.height {
			row := b.row(raw, i, y)
			for j := range row {
				row[j] = (*stream)[(y*b.width+j/c.bytes())*pixelStep+j%c.bytes()*byteStep]
			}
		}
		*stream = (*stream)[pixels*c.bytes():]
	}
	return raw, nil
}

func parseDWARules(rules []byte, channels []channel) []dwaChannelRule {
	roles := make([]dwaChannelRule, len(channels))
	for {
		suffix, rest, _ := bytes.Cut(rules, []byte{0})
		if len(rest) < 2 {
			return roles
		}
		for i, c := range channels {
			_, last := splitName(c.name)
			anyCase := rest[0]&1 != 0
			if uint32(rest[1]) == c.kind && (last == string(suffix) || anyCase && strings.EqualFold(last, string(suffix))) {
				roles[i] = dwaChannelRule{scheme: rest[0] >> 2 & 3, colour: int(rest[0] >> 4)}
			}
		}
		rules = rest[2:]
	}
}

// lossyGroups lists the channels that are coded together: each layer's red, green and blue, and then the rest alone.
func lossyGroups(roles []dwaChannelRule, channels []channel) [][]int {
	var triples, singles [][]int
	for i, role := range roles {
		if role.scheme != dwaLossy {
			continue
		}
		layer, _ := splitName(channels[i].name)
		triple := []int{-1, -1, -1}
		for j, other := range roles {
			if l, _ := splitName(channels[j].name); l == layer && other.colour >= 1 && other.colour <= 3 {
				triple[other.colour-1] = j
			}
		}
		if role.colour == 0 || slices.Contains(triple, -1) {
			singles = append(singles, []int{i})
		} else if role.colour == 1 {
			triples = append(triples, triple)
		}
	}
	return append(triples, singles...)
}

func (h *dwaHeader) streams(data []byte, b block) (s dwaStreams, err error) {
	padded := uint64(block{b.channels, b.width + 7, b.height + 7}.size())
	if max(h.PlainSize, h.RunsSize/2, h.RunsExpanded, h.ACCount, h.DCCount) > padded {
		return s, errDamaged
	}
	var packed [4][]byte
	for i, size := range []uint64{h.PlainPacked, h.ACPacked, h.DCPacked, h.RunsPacked} {
		if size > uint64(len(data)) {
			return s, errDamaged
		}
		packed[i], data = data[:size], data[size:]
	}
	var errs [5]error
	var bytes []byte
	s.plain, errs[0] = inflate(packed[0], int(h.PlainSize))
	if h.ACDeflatedNotCoded != 0 || h.ACCount == 0 {
		bytes, errs[1] = inflate(packed[1], 2*int(h.ACCount))
		s.ac = toUint16s(bytes)
	} else {
		s.ac, errs[1] = decodeHuffman(packed[1], int(h.ACCount))
	}
	bytes, errs[2] = inflate(packed[2], 2*int(h.DCCount))
	s.dc = toUint16s(undoPredictor(bytes))
	bytes, errs[3] = inflate(packed[3], int(h.RunsSize))
	s.runs, errs[4] = expandRuns(bytes, int(h.RunsExpanded))
	return s, cmp.Or(errs[:]...)
}

func toUint16s(data []byte) []uint16 {
	words := make([]uint16, len(data)/2)
	for i := range words {
		words[i] = le.Uint16(data[2*i:])
	}
	return words
}
