package memory

import (
	"syscall"
	"unsafe"
)

// adviseHugePages marks the whole huge pages within some memory. It is only a hint, so it does not matter if the kernel declines.
func adviseHugePages(data []byte) {
	const hugePage, leastPages = 2 << 20, 4
	if len(data) >= leastPages*hugePage {
		data = data[-uintptr(unsafe.Pointer(&data[0]))%hugePage:]
		_ = syscall.Madvise(data[:len(data)/hugePage*hugePage], syscall.MADV_HUGEPAGE)
	}
}
