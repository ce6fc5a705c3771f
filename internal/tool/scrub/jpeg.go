package scrub

import (
	"bytes"
	"slices"
)

// Markers of ITU-T T.81, table B.1.
const (
	markerRST0  = 0xd0
	markerRST7  = 0xd7
	markerEOI   = 0xd9
	markerSOS   = 0xda
	markerAPP0  = 0xe0 // JFIF
	markerAPP1  = 0xe1 // Exif or XMP
	markerAPP13 = 0xed // Photoshop's, which holds IPTC
	markerAPP14 = 0xee // Adobe's colour transform
	markerCOM   = 0xfe
)

// scrubJPEG drops comments and application segments, except the fixed fields of JFIF and Adobe, which give the colour space.
func scrubJPEG(data []byte) ([]byte, error) {
	const jfifFields, adobeFields = 12, 12 // bytes, before JFIF's thumbnail
	out := append(make([]byte, 0, len(data)), data[:2]...)
	var notices imageNotices
	exifAt := len(out)
	for rest := data[2:]; ; {
		rest = rest[nextMarker(rest):]
		if len(rest) >= 2 && rest[1] == markerEOI {
			break
		}
		if len(rest) < 4 || be.Uint16(rest[2:]) < 2 || int(be.Uint16(rest[2:])) > len(rest)-2 {
			return nil, errDamaged
		}
		marker, body := rest[1], rest[4:2+int(be.Uint16(rest[2:]))]
		rest = rest[4+len(body):]
		switch {
		case marker == markerAPP0 && bytes.HasPrefix(body, []byte("JFIF\x00")):
			first := len(out) == exifAt
			out = append(out, jpegSegment(marker, slices.Concat(body[:min(len(body), jfifFields)], []byte{0, 0}))...)
			if first {
				exifAt = len(out)
			}
		case marker == markerAPP14 && bytes.HasPrefix(body, []byte("Adobe")):
			out = append(out, jpegSegment(marker, body[:min(len(body), adobeFields)])...)
		case marker == markerAPP1 && bytes.HasPrefix(body, []byte(exifPrefix)):
			notices.addExif(body)
		case marker == markerAPP1:
			_, packet, _ := bytes.Cut(body, []byte{0})
			notices.addXMP(packet)
		case marker == markerAPP13:
			notices.addIPTC(body)
		case marker == markerCOM:
			notices.addField("", string(body))
		case marker == markerSOS:
			scan := nextMarker(rest)
			out, rest = append(append(out, jpegSegment(marker, body)...), rest[:scan]...), rest[scan:]
		case marker < markerAPP0:
			out = append(out, jpegSegment(marker, body)...)
		}
	}
	if notices.rights != nil {
		out = slices.Insert(out, exifAt, jpegSegment(markerAPP1, append([]byte(exifPrefix), exifOf(notices.lines())...))...)
	}
	return append(out, 0xff, markerEOI), nil
}

// nextMarker returns the offset of the next marker that is not part of entropy-coded data, or else the data's length.
func nextMarker(data []byte) int {
	for i := 0; i+1 < len(data); i++ {
		if code := data[i+1]; data[i] == 0xff && code != 0 && code != 0xff && (code < markerRST0 || code > markerRST7) {
			return i
		}
	}
	return len(data)
}

func jpegSegment(marker byte, body []byte) []byte {
	return append(be.AppendUint16([]byte{0xff, marker}, uint16(len(body)+2)), body...)
}
