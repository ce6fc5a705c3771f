// Package zipfile opens zip files as file systems, within limits that are checked before anything is unpacked.
// Nothing is written to disk. No name leads outside the archive, and a symbolic link in it is a file that holds a path.
package zipfile

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxUnpacked is the most bytes that a zip file may unpack to.
const MaxUnpacked = 8 << 30

// DeflateRatio is the most that deflate can shrink anything by.
const DeflateRatio = 1032

// ErrOverLimit is in the error of a file that unpacks to too much.
var ErrOverLimit = errors.New("over the limit")

// CheckUnpacked returns an error if a file's length, unpacked, is over a limit.
func CheckUnpacked(length, most int64) error {
	if length > most || length < 0 {
		return fmt.Errorf("it unpacks to %d MB, %w of %d MB; unpack it first", uint64(length)>>20, ErrOverLimit, most>>20)
	}
	return nil
}

// Open reads the directory of a zip file, whose files may unpack to so many bytes together.
// Reading one fails if it is longer than the directory says.
func Open(r io.ReaderAt, size, most int64) (*zip.Reader, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, fmt.Errorf("the zip file is truncated or damaged: %w", err)
	}
	var total int64
	for _, file := range archive.File {
		if file.UncompressedSize64/DeflateRatio > min(file.CompressedSize64, uint64(size)) && file.Method <= zip.Deflate {
			return nil, fmt.Errorf("the zip file is truncated or damaged: it cannot hold the %d bytes of %q", file.UncompressedSize64, file.Name)
		}
		total += int64(min(file.UncompressedSize64, 1<<40))
		if err := CheckUnpacked(total, most); err != nil {
			return nil, err
		}
		// Windows writes backslashes, and accents in a code page that it does not name. A file system takes neither.
		file.Name = strings.ToValidUTF8(strings.ReplaceAll(file.Name, `\`, "/"), "_")
	}
	return archive, nil
}
