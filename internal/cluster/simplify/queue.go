package simplify

import "math"

// queue is a binary min-heap of points. An entry has a key above the point's number, so ties break the same way on every run.
// Entries are never changed: one whose key is no longer its point's is skipped.
type queue []uint64

const notQueued = math.MaxUint32

// keyOf returns bits that sort as a priority does, which is not negative.
func keyOf(priority float64) uint32 { return math.Float32bits(float32(min(priority, math.MaxFloat32))) }

func (q *queue) push(key uint32, point int32) {
	entry := uint64(key)<<32 | uint64(point)
	*q = append(*q, entry)
	q.rise(len(*q)-1, entry)
}

func (q queue) rise(i int, entry uint64) {
	for ; i > 0 && q[(i-1)/2] > entry; i = (i - 1) / 2 {
		q[i] = q[(i-1)/2]
	}
	q[i] = entry
}

// pop sinks the gap to a leaf and raises the last entry from there, which takes half the comparisons of sinking that entry (Floyd 1964).
func (q *queue) pop() (key uint32, point int32) {
	heap := *q
	top, n, gap := heap[0], len(heap)-1, 0
	for child := 1; child < n; child = 2*gap + 1 {
		right := 0
		if heap[child+1] < heap[child] {
			right = 1
		}
		heap[gap], gap = heap[child+right], child+right
	}
	heap.rise(gap, heap[n])
	*q = heap[:n]
	return uint32(top >> 32), int32(uint32(top))
}

func (q queue) least() uint32 {
	if len(q) == 0 {
		return notQueued
	}
	return uint32(q[0] >> 32)
}
