package gputest

// #include <malloc.h>
import "C"

// TrimHeap gives the C heap's free pages back to the system, as debug.FreeOSMemory does for Go's.
func TrimHeap() { C.malloc_trim(0) }
