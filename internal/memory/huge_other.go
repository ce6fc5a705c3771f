//go:build !linux

package memory

// adviseHugePages has nothing to ask of other systems.
func adviseHugePages([]byte) {}
