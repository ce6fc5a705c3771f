package scrub

import (
	"cmp"
	"slices"
	"sort"
)

// span is a range of a file's bytes.
type span struct{ start, end uint64 }

// packing is the parts of a file that are in use, laid end to end in their order. Parts that shared bytes still do.
type packing struct {
	spans  []span
	places []uint64 // of each span, from the start of the first
}

func pack(used []span) (p packing) {
	var length uint64
	for _, s := range slices.SortedFunc(slices.Values(used), func(a, b span) int { return cmp.Compare(a.start, b.start) }) {
		if n := len(p.spans); n == 0 || s.start > p.spans[n-1].end {
			p.spans, p.places = append(p.spans, span{s.start, s.start}), append(p.places, length)
		}
		if last := &p.spans[len(p.spans)-1]; s.end > last.end {
			length, last.end = length+s.end-last.end, s.end
		}
	}
	return p
}

// place returns where a byte of one of the parts now is.
func (p packing) place(offset uint64) uint64 {
	i := sort.Search(len(p.spans), func(i int) bool { return p.spans[i].end >= offset })
	return p.places[i] + offset - p.spans[i].start
}
