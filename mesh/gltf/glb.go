package gltf

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// The lengths of a GLB file's headers, in bytes.
const fileHeader, chunkHeader = 12, 8

// readJSON returns all of a .gltf file, or the JSON chunk of a .glb file. The binary chunk can be far larger, and is not read
// until the limits have been checked.
func readJSON(f *source.File) (text []byte, isGLB bool, err error) {
	head, err := f.Head(fileHeader + chunkHeader)
	switch {
	case err != nil:
		return nil, false, err
	case !bytes.HasPrefix(head, []byte("glTF")):
		text, err = f.All()
		return text, false, err
	case len(head) < fileHeader+chunkHeader:
		return nil, true, errors.New("truncated: the file ends inside its header")
	}
	version, length, size := le.Uint32(head[4:]), int(le.Uint32(head[8:])), int(le.Uint32(head[fileHeader:]))
	switch {
	case version != 2:
		err = fmt.Errorf("GLB version %d is not supported, only 2", version)
	case length > f.Size:
		err = fmt.Errorf("truncated: the header counts %d bytes, but the file has %d", length, f.Size)
	case !bytes.HasSuffix(head, []byte("JSON")):
		err = errors.New("the file does not start with a JSON chunk")
	case size > length-len(head):
		err = fmt.Errorf("truncated: the JSON chunk counts %d bytes, but the file counts %d", size, length)
	default:
		text, err = f.Head(len(head) + size)
		if err == nil {
			text = text[len(head):]
		}
	}
	return text, true, err
}

// readBinary returns the binary chunk, if any, of a file that readJSON has accepted.
func readBinary(f *source.File) ([]byte, error) {
	data, err := f.All()
	if err != nil {
		return nil, err
	}
	for rest := data[fileHeader:max(min(int(le.Uint32(data[8:])), len(data)), fileHeader)]; len(rest) >= chunkHeader; {
		size, kind := int(le.Uint32(rest)), string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if size > len(rest) {
			return nil, fmt.Errorf("truncated: chunk %q counts %d bytes, but %d are left", kind, size, len(rest))
		}
		if kind == "BIN\x00" {
			return rest[:size], nil
		}
		rest = rest[size:]
	}
	return nil, nil
}
