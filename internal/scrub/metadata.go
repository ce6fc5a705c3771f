package scrub

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
)

const exifPrefix = "Exif\x00\x00"

// addExif adds the notices of an Exif block, which is a TIFF file with no pixels.
func addExif(notices []string, block []byte) []string {
	block = bytes.TrimPrefix(block, []byte(exifPrefix))
	f, err := openTIFF(bytes.NewReader(block), int64(len(block)))
	if err != nil {
		return notices
	}
	first, _, _ := f.directory(f.first) // a damaged one has no notices
	return f.addNotices(notices, first)
}

// exifOf returns an Exif block whose only tag is Copyright.
func exifOf(notices []string) []byte {
	const longest, textOffset = 60_000, 26 // a JPEG segment holds 64 kB
	text := strings.Join(notices, "\n")
	text = text[:min(len(text), longest)] + "\x00"
	block := le.AppendUint16(le.AppendUint16([]byte("II*\x00\x08\x00\x00\x00\x01\x00"), tagCopyright), typeASCII)
	block = le.AppendUint32(block, uint32(len(text)))
	if len(text) <= 4 { // it stands in place of its offset
		return append(append(block, text...), make([]byte, 8-len(text))...)
	}
	return append(le.AppendUint32(le.AppendUint32(block, textOffset), 0), text...)
}

// addXMP adds the rights statements of an XMP packet: dc:rights, xmpRights:UsageTerms and WebStatement, and cc:license.
func addXMP(notices []string, packet []byte) []string {
	isRights := func(name xml.Name) bool {
		return slices.Contains([]string{"rights", "UsageTerms", "WebStatement", "license", "Copyright"}, name.Local)
	}
	depth := 0 // within a statement
	for decoder := xml.NewDecoder(bytes.NewReader(packet)); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return notices
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth > 0 || isRights(token.Name) {
				depth++
			}
			for _, attribute := range token.Attr {
				if isRights(attribute.Name) || depth > 0 && attribute.Name.Local == "resource" {
					notices = addNotice(notices, attribute.Value)
				}
			}
		case xml.EndElement:
			depth = max(depth-1, 0)
		case xml.CharData:
			if depth > 0 {
				notices = addNotice(notices, string(token))
			}
		}
	}
}

// addIPTC adds dataset 2:116, Copyright Notice, of an IPTC-IIM record.
func addIPTC(notices []string, record []byte) []string {
	if _, rest, _ := bytes.Cut(record, []byte{0x1c, 2, 116}); len(rest) >= 2 && int(be.Uint16(rest)) <= len(rest)-2 {
		return addNotice(notices, string(rest[2:][:be.Uint16(rest)]))
	}
	return notices
}
