package scrub

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
)

const exifPrefix = "Exif\x00\x00"

// imageNotices collects the rights statements and the authors in an image's metadata.
type imageNotices struct{ rights, authors []string }

// lines returns the notices to keep. They name the authors only if the licence requires that.
func (n *imageNotices) lines() []string {
	lines := slices.Clone(n.rights)
	if slices.ContainsFunc(lines, attribution.MatchString) {
		for _, author := range n.authors {
			lines = addNotice(lines, "Author: "+author)
		}
	}
	return lines
}

// addField reads a named text field, such as a PNG tEXt chunk.
func (n *imageNotices) addField(name, value string) {
	if strings.EqualFold(name, "author") || strings.EqualFold(name, "exif:artist") {
		n.authors = addNotice(n.authors, value)
	} else {
		n.rights = addField(n.rights, name, value)
	}
}

// addExif reads an Exif block, which is a TIFF file with no pixels.
func (n *imageNotices) addExif(block []byte) {
	block = bytes.TrimPrefix(block, []byte(exifPrefix))
	f, err := openTIFF(bytes.NewReader(block), int64(len(block)))
	if err == nil {
		first, _, _ := f.directory(f.first) // a damaged one has no notices
		n.addTags(first)
	}
}

var noticeTags = map[uint16]bool{tagCopyright: true, tagArtist: true, tagDescription: true, tagXMP: true, tagIPTC: true}

func (n *imageNotices) addTags(d tiffDirectory) {
	n.rights = addNotice(n.rights, string(d[tagCopyright].data))
	n.authors = addNotice(n.authors, string(d[tagArtist].data))
	n.addField("", string(d[tagDescription].data))
	n.addXMP(d[tagXMP].data)
	n.addIPTC(d[tagIPTC].data)
}

// exifOf returns an Exif block whose only tag is Copyright.
func exifOf(notices []string) []byte {
	const maxTextBytes, textOffset = 60_000, 26 // a JPEG segment holds 64 kB; the text follows the header and a directory of one entry
	text := strings.Join(notices, "\n")
	text = text[:min(len(text), maxTextBytes)] + "\x00"
	block := le.AppendUint16(le.AppendUint16([]byte("II*\x00\x08\x00\x00\x00\x01\x00"), tagCopyright), typeASCII)
	block = le.AppendUint32(block, uint32(len(text)))
	if len(text) <= 4 { // TIFF stores a short value in the offset field
		return append(append(block, text...), make([]byte, 8-len(text))...)
	}
	return append(le.AppendUint32(le.AppendUint32(block, textOffset), 0), text...)
}

// addXMP reads an XMP packet's dc:rights, xmpRights:UsageTerms and WebStatement, and cc:license; and its dc:creator and cc:attributionName.
func (n *imageNotices) addXMP(packet []byte) {
	lists := map[string]*[]string{
		"rights": &n.rights, "UsageTerms": &n.rights, "WebStatement": &n.rights, "license": &n.rights, "Copyright": &n.rights,
		"creator": &n.authors, "attributionName": &n.authors,
	}
	var list *[]string // of the property that is open
	depth := 0         // of elements inside that property
	for decoder := xml.NewDecoder(bytes.NewReader(packet)); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth == 0 {
				list = lists[token.Name.Local]
			}
			if list != nil {
				depth++
			}
			for _, attribute := range token.Attr {
				if own := lists[attribute.Name.Local]; own != nil {
					*own = addNotice(*own, attribute.Value)
				} else if depth > 0 && attribute.Name.Local == "resource" {
					*list = addNotice(*list, attribute.Value)
				}
			}
		case xml.EndElement:
			depth = max(depth-1, 0)
		case xml.CharData:
			if depth > 0 {
				*list = addNotice(*list, string(token))
			}
		}
	}
}

// addIPTC reads two datasets of an IPTC-IIM record: 2:116, Copyright Notice, and 2:80, By-line.
func (n *imageNotices) addIPTC(record []byte) {
	for dataset, list := range map[byte]*[]string{116: &n.rights, 80: &n.authors} {
		if _, rest, _ := bytes.Cut(record, []byte{0x1c, 2, dataset}); len(rest) >= 2 && int(be.Uint16(rest)) <= len(rest)-2 {
			*list = addNotice(*list, string(rest[2:][:be.Uint16(rest)]))
		}
	}
}
