package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// view returns a buffer view's bytes and stride.
func (r *reader) view(i int) (data []byte, stride int, err error) {
	v, err := item(r.doc.BufferViews, i, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	data, err = r.buffer(v.Buffer)
	if err != nil {
		return nil, 0, err
	}
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d lies outside its buffer of %d bytes", i, len(data))
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

func (r *reader) buffer(i int) ([]byte, error) {
	if data, ok := r.buffers[i]; ok {
		return data, nil
	}
	b, err := item(r.doc.Buffers, i, "buffer")
	if err != nil {
		return nil, err
	}
	var data []byte
	if b.URI != "" {
		data, err = r.load(b.URI)
		if err != nil {
			return nil, fmt.Errorf("buffer %s: %w", label(i, b.URI), err)
		}
	} else if i == 0 && r.isGLB {
		data, err = readBinary(r.file)
		if err != nil {
			return nil, err
		}
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		return nil, fmt.Errorf("buffer %s is truncated: it has %d of %d bytes", label(i, b.URI), len(data), b.ByteLength)
	}
	r.buffers[i] = data[:b.ByteLength]
	return r.buffers[i], nil
}

// load returns the content of a data URI, or of the file at a relative URI.
func (r *reader) load(uri string) ([]byte, error) {
	if isData(uri) {
		_, encoded, ok := strings.Cut(uri, ";base64,")
		if !ok {
			return nil, errors.New("its data URI is not base64")
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	name, err := r.fileOf(uri)
	if err != nil {
		return nil, err
	}
	data, ok := r.files[name]
	if !ok {
		data, err = r.file.Read(name)
		if err != nil {
			return nil, err
		}
		r.files[name] = data
		r.file.Uses(name)
	}
	return data, nil
}

// fileOf returns the name of the file that a URI refers to.
func (r *reader) fileOf(uri string) (string, error) {
	reference, err := url.PathUnescape(uri)
	if err != nil {
		return "", err
	}
	return r.file.Resolve(r.file.Name, reference)
}

func isData(uri string) bool { return strings.HasPrefix(uri, "data:") }

// label names a buffer or image by its file if it has one, and otherwise by its index.
func label(i int, uri string) string {
	if uri == "" || isData(uri) {
		return fmt.Sprint(i)
	}
	return fmt.Sprintf("%q", uri)
}
