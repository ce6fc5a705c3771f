// Package memory has helpers for large slices whose elements hold no pointers.
package memory

import "unsafe"

// Bytes returns the memory of a slice.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// Large makes a slice that will be filled at once. Where it can, it asks for huge pages, which are several times as quick to touch first.
func Large[T any](length int) []T {
	values := make([]T, length)
	adviseHugePages(Bytes(values))
	return values
}
