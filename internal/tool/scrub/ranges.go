package scrub

import (
	"cmp"
	"slices"
	"sort"
)

// byteRange is a range of a file's bytes.
type byteRange struct{ start, end uint64 }

// packedRanges is the used parts of a file, laid end to end in file order. Parts that overlap are merged.
type packedRanges struct {
	ranges  []byteRange
	offsets []uint64 // of each range in the packed data
}

func packRanges(used []byteRange) (p packedRanges) {
	var length uint64
	for _, s := range slices.SortedFunc(slices.Values(used), func(a, b byteRange) int { return cmp.Compare(a.start, b.start) }) {
		if n := len(p.ranges); n == 0 || s.start > p.ranges[n-1].end {
			p.ranges, p.offsets = append(p.ranges, byteRange{s.start, s.start}), append(p.offsets, length)
		}
		if last := &p.ranges[len(p.ranges)-1]; s.end > last.end {
			length, last.end = length+s.end-last.end, s.end
		}
	}
	return p
}

// newOffset maps an offset in the original file, which must lie in a used range, to one in the packed data.
func (p packedRanges) newOffset(offset uint64) uint64 {
	i := sort.Search(len(p.ranges), func(i int) bool { return p.ranges[i].end >= offset })
	return p.offsets[i] + offset - p.ranges[i].start
}
