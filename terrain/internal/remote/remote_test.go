package remote

import (
	"bytes"
	"testing"
)

// FuzzContentRange requires that an answer is refused, or else gives the first of the bytes that were asked for, within the file.
func FuzzContentRange(f *testing.F) {
	f.Add("bytes 0-3/10", []byte("0123"), uint16(0), uint8(4))
	f.Add("bytes 8-9/10", []byte("89"), uint16(8), uint8(4))
	f.Add("bytes 2-5/*", []byte("23"), uint16(2), uint8(4))
	f.Fuzz(func(t *testing.T, answer string, body []byte, offset uint16, length uint8) {
		file := &File{Size: -1}
		header := func(name string) string { return map[string]string{"Content-Range": answer}[name] }
		data, err := file.readPart(header, bytes.NewReader(body), int64(offset), int64(length))
		if err == nil && (!bytes.HasPrefix(body, data) || len(data) == 0 && length > 0 || int64(len(data)) > min(int64(length), file.Size-int64(offset))) {
			t.Errorf("%q of a file of %d bytes", data, file.Size)
		}
	})
}
