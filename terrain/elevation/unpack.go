package elevation

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Files are unpacked into memory, and only to the length that their headers state.

// withBytes returns the input with its content replaced.
func (in input) withBytes(content []byte) input {
	in.r, in.size, in.remote = bytes.NewReader(content), int64(len(content)), false
	return in
}

// withStream returns the input with its content read from r, which must give exactly length bytes.
func (in input) withStream(r io.Reader, length int64) (input, error) {
	if err := zipfile.CheckUnpacked(length, min(limits.Unpacked, in.unpackBudget)); err != nil {
		return in, err
	}
	data := make([]byte, length)
	if _, err := io.ReadFull(r, data); err != nil {
		return in, fmt.Errorf("it is truncated or damaged: %w", err)
	}
	// Read on to the end of the stream, where the decompressor verifies its checksum.
	if _, err := io.ReadFull(r, make([]byte, 1)); err != io.EOF {
		return in, cmp.Or(err, errors.New("it is longer than it says; unpack it first"))
	}
	return in.withBytes(data), nil
}

// unzipped returns a zip file as a folder.
func (in input) unzipped() (input, error) {
	archive, err := zipfile.Open(in.r, in.size, in.unpackBudget)
	if err != nil {
		return in, err
	}
	return input{fsys: archive, name: ".", depth: in.depth, unpackBudget: in.unpackBudget}, nil
}

// gunzipped returns the content of a gzip file, whose last four bytes are its length.
func (in input) gunzipped(ctx context.Context) (input, error) {
	unpacker, err := gzip.NewReader(in.stream())
	if err != nil {
		return in, err
	}
	var tail [4]byte
	if err := raster.ReadAt(ctx, in.r, tail[:], in.size-4); err != nil {
		return in, err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if length/zipfile.DeflateRatio > in.size {
		return in, raster.ErrTruncated
	}
	if in.extension() == ".gz" {
		in.name = strings.TrimSuffix(in.name, path.Ext(in.name))
	}
	return in.withStream(unpacker, length)
}
