package scrub

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"hash/crc32"
	"io"
	"slices"
	"strings"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// scrubPNG keeps the chunks that decoding needs (PNG specification, section 11).
func scrubPNG(data []byte) ([]byte, error) {
	const framing = 12 // a chunk's length, type and checksum
	out := append(make([]byte, 0, len(data)), pngSignature...)
	var notices imageNotices
	afterHeader := 0
	for rest, kind := data[len(pngSignature):], ""; kind != "IEND"; {
		if len(rest) < framing || int(be.Uint32(rest)) > len(rest)-framing {
			return nil, errDamaged
		}
		chunk := rest[:framing+int(be.Uint32(rest))]
		body := chunk[8 : len(chunk)-4]
		kind, rest = string(chunk[4:8]), rest[len(chunk):]
		switch kind {
		case "IHDR":
			out = append(out, chunk...)
			afterHeader = len(out)
		case "PLTE", "tRNS", "IDAT", "IEND":
			out = append(out, chunk...)
		case "eXIf":
			notices.addExif(body)
		case "tEXt", "zTXt", "iTXt":
			notices.addPNGText(pngText(kind, body))
		}
	}
	if notices.rights == nil {
		return out, nil
	}
	text := strings.Join(notices.lines(), "\n")
	chunk := "tEXtCopyright\x00" + text
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) { // only iTXt holds UTF-8
		chunk = "iTXtCopyright\x00\x00\x00\x00\x00" + text
	}
	framed := be.AppendUint32(append(be.AppendUint32(nil, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE([]byte(chunk)))
	return slices.Insert(out, afterHeader, framed...), nil
}

func (n *imageNotices) addPNGText(keyword string, text []byte) {
	profile, isRaw := strings.CutPrefix(keyword, "Raw profile type ")
	switch words := strings.Fields(string(text)); {
	case keyword == "XML:com.adobe.xmp":
		n.addXMP(text)
	case !isRaw:
		n.addField(keyword, string(text))
	case len(words) > 2: // ImageMagick's: a name, a length, and lines of hexadecimal
		data, _ := hex.DecodeString(strings.Join(words[2:], "")) // keep the bytes before any error
		if add := map[string]func([]byte){"xmp": n.addXMP, "iptc": n.addIPTC, "8bim": n.addIPTC, "exif": n.addExif, "app1": n.addExif}[strings.ToLower(profile)]; add != nil {
			add(data)
		}
	}
}

// pngText decodes a text chunk. A damaged one gives the text up to the damage.
func pngText(kind string, body []byte) (keyword string, text []byte) {
	name, text, _ := bytes.Cut(body, []byte{0})
	compressed := false
	switch {
	case len(text) < 2:
	case kind == "zTXt":
		text, compressed = text[1:], true
	case kind == "iTXt":
		fields := bytes.SplitN(text[2:], []byte{0}, 3) // the language, the translated keyword and the text
		text, compressed = fields[len(fields)-1], text[0] == 1
	}
	if compressed {
		const maxTextBytes = 1 << 20
		r, err := zlib.NewReader(bytes.NewReader(text))
		if err != nil {
			return "", nil
		}
		text, _ = io.ReadAll(io.LimitReader(r, maxTextBytes))
	}
	return string(name), text
}
