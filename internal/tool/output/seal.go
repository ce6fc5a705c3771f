package output

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Seal returns a file's content with a checksum of that content, inserted where readers of the format ignore it.
// The checksum survives a copy or a checkout, and needs no separate list. It detects edits; it is not a signature.
//
// The path's extension gives the format: PNG, JPEG, PFM, a world file, XML, MTL or TOML. Other content is returned as it is.
func Seal(path string, data []byte) []byte {
	s, known := sealFormats[strings.ToLower(filepath.Ext(path))]
	if !known {
		return data
	}
	at := s.offset(data, 0)
	if at < 0 {
		return data
	}
	return slices.Concat(data[:at], s.encode(fmt.Sprintf("%0*d", checksumDigits, crc32.ChecksumIEEE(data))), data[at:])
}

// Sealed reports whether a file is exactly as [Seal] made it.
func Sealed(path string) bool {
	data, err := os.ReadFile(path)
	return err == nil && hasSeal(path, data)
}

func hasSeal(path string, data []byte) bool {
	s, known := sealFormats[strings.ToLower(filepath.Ext(path))]
	if !known {
		return false
	}
	size := len(s.encode(strings.Repeat("0", checksumDigits)))
	at := s.offset(data, size)
	return at >= 0 && at+size <= len(data) && bytes.Equal(Seal(path, slices.Concat(data[:at], data[at+size:])), data)
}

const (
	checksumDigits = 10 // a CRC-32 in decimal
	sealText       = "Scarp replaces this file only while it matches the checksum "
)

// sealFormat says where a file format's seal goes, and how it is encoded.
type sealFormat struct {
	// offset returns where the seal starts in data that holds a seal of size bytes, or none if size is 0.
	// It is negative if the data has no place for a seal.
	offset func(data []byte, size int) int
	encode func(checksum string) []byte
}

var sealFormats = map[string]sealFormat{
	".mtl": lastLine("# ", ""), ".toml": lastLine("# ", ""), ".xml": lastLine("<!-- ", " -->"),
	".png": {afterPNGHeader, pngText},
	".jpg": {afterJPEGHeaders, jpegComment}, ".jpeg": {afterJPEGHeaders, jpegComment},
	".pgw": lastDigits(0), ".jgw": lastDigits(0), ".pmw": lastDigits(0), // the pixel's width
	".pfm": lastDigits(2), // the scale
}

// lastLine puts the seal in a comment at the end of the file.
func lastLine(before, after string) sealFormat {
	return sealFormat{
		offset: func(data []byte, size int) int { return len(data) - size },
		encode: func(checksum string) []byte { return []byte(before + sealText + checksum + after + "\n") },
	}
}

// lastDigits is for formats with no comments. It appends digits to the number that ends a line, counted from 0. The number
// must have a decimal point. The digits follow 18 zeros, beyond the precision of a float64, so its value is unchanged.
func lastDigits(line int) sealFormat {
	return sealFormat{
		offset: func(data []byte, size int) int {
			lines := bytes.SplitN(data, []byte("\n"), line+2)
			if len(lines) < line+2 || !bytes.Contains(lines[line], []byte(".")) {
				return -1
			}
			return len(data) - len(lines[line+1]) - 1 - size
		},
		encode: func(checksum string) []byte { return []byte(strings.Repeat("0", 18) + checksum) },
	}
}

// afterPNGHeader skips the signature and the IHDR chunk, which must come first (PNG specification, 5.6).
func afterPNGHeader(data []byte, _ int) int {
	const end = 8 + 25 // bytes of the signature and the chunk
	if len(data) < end {
		return -1
	}
	return end
}

func pngText(checksum string) []byte {
	body := []byte("tEXtComment\x00" + sealText + checksum)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt"))), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}

// afterJPEGHeaders skips the start marker and the APPn segments, since JFIF and Exif each require their segment to come first.
func afterJPEGHeaders(data []byte, _ int) int {
	at := 2
	for at+4 <= len(data) && data[at] == 0xff && data[at+1]&0xf0 == 0xe0 {
		at += 2 + int(binary.BigEndian.Uint16(data[at+2:]))
	}
	if at > len(data) {
		return -1
	}
	return at
}

// jpegComment is a COM segment, whose length counts its own two bytes.
func jpegComment(checksum string) []byte {
	text := sealText + checksum
	return append(binary.BigEndian.AppendUint16([]byte{0xff, 0xfe}, uint16(2+len(text))), text...)
}
