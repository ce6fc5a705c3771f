package mesh

// disjointSets is a union-find forest: each element holds its parent, which is never greater.
type disjointSets []uint32

func newDisjointSets(n int) disjointSets {
	s := make(disjointSets, n)
	for i := range s {
		s[i] = uint32(i)
	}
	return s
}

func (s disjointSets) root(i uint32) uint32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b uint32) {
	a, b = s.root(a), s.root(b)
	s[max(a, b)] = min(a, b)
}

// number replaces each parent with the number of its set, from 0, and returns how many there are.
// The sets cannot be joined afterwards.
func (s disjointSets) number() int {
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
