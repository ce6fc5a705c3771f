// Package disjoint implements disjoint sets (union-find).
package disjoint

// Sets is a union-find forest. Each element holds the index of its parent, which is never greater than its own.
type Sets []uint32

// New returns n sets of one element each.
func New(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = uint32(i)
	}
	return s
}

func (s Sets) root(i uint32) uint32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges the sets of two elements.
func (s Sets) Join(a, b uint32) {
	a, b = s.root(a), s.root(b)
	s[max(a, b)] = min(a, b)
}

// Number replaces each parent with the number of its set, from 0, and returns how many there are.
// The sets cannot be joined afterwards.
func (s Sets) Number() int {
	var count uint32
	for i, parent := range s {
		if parent == uint32(i) {
			s[i] = count
			count++
		} else {
			s[i] = s[parent]
		}
	}
	return int(count)
}
