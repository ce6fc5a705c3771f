package diskcache

import "io"

// Enabled is false in a browser, which has no disk.
func Enabled() bool { return false }

// Load finds nothing in a browser.
func Load(string, func(io.ReaderAt, int64)) {}

// Store keeps nothing in a browser.
func Store(string, func(io.Writer) error) {}
