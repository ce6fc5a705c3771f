package scrub

import "slices"

// scrubWebP keeps the chunks of a still image, as defined by Google's WebP Container Specification.
func scrubWebP(data []byte) ([]byte, error) {
	const fileHeader, chunkHeader, alphaFlag, exifFlag = 12, 8, 0x10, 0x08
	if len(data) < fileHeader {
		return nil, errDamaged
	}
	out := slices.Clone(data[:fileHeader])
	add := func(kind string, body []byte) {
		out = append(append(le.AppendUint32(append(out, kind...), uint32(len(body))), body...), make([]byte, len(body)%2)...)
	}
	var notices imageNotices
	flagsAt := 0 // only a file with a VP8X chunk has flags, or may have metadata
	end := max(min(len(data), chunkHeader+int(le.Uint32(data[4:]))), fileHeader)
	for rest := data[fileHeader:end]; len(rest) >= chunkHeader; {
		kind, length := string(rest[:4]), min(int(le.Uint32(rest[4:])), len(rest)-chunkHeader)
		body := rest[chunkHeader:][:length]
		rest = rest[min(chunkHeader+length+length%2, len(rest)):]
		switch {
		case kind == "VP8X" && length > 0:
			flagsAt = len(out) + chunkHeader
			add(kind, body)
			out[flagsAt] &= alphaFlag
		case kind == "ALPH", kind == "VP8 ", kind == "VP8L":
			add(kind, body)
		case kind == "EXIF":
			notices.addExif(body)
		case kind == "XMP ":
			notices.addXMP(body)
		}
	}
	if notices.rights != nil {
		if flagsAt > 0 {
			out[flagsAt] |= exifFlag
		}
		add("EXIF", exifOf(notices.lines()))
	}
	le.PutUint32(out[4:], uint32(len(out)-chunkHeader))
	return out, nil
}
