// Package zipfile opens zip files as file systems, within limits that are checked before anything is unpacked. Nothing is written
// to disk. No name can lead outside the archive, and a symbolic link is read as a plain file that contains a path.
package zipfile

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxUnpacked is the maximum total size of a zip file's contents, in bytes.
const MaxUnpacked = 8 << 30

// DeflateRatio is the highest compression ratio that deflate can reach.
const DeflateRatio = 1032

// ErrOverLimit is wrapped by the error for a file whose unpacked size is too large.
var ErrOverLimit = errors.New("over the limit")

// CheckUnpacked returns an error if a file's length, unpacked, is over a limit.
func CheckUnpacked(length, limit int64) error {
	if length > limit || length < 0 {
		return fmt.Errorf("it unpacks to %d MB, %w of %d MB; unpack it first", uint64(length)>>20, ErrOverLimit, limit>>20)
	}
	return nil
}

// Open reads the directory of a zip file whose contents may total at most limit bytes. Reading a member fails if it is longer than
// the directory says.
func Open(r io.ReaderAt, size, limit int64) (*zip.Reader, error) {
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
		if err := CheckUnpacked(total, limit); err != nil {
			return nil, err
		}
		// Windows writes backslashes, and accents in an unspecified code page. Neither is valid in an fs.FS.
		file.Name = strings.ToValidUTF8(strings.ReplaceAll(file.Name, `\`, "/"), "_")
	}
	return archive, nil
}
