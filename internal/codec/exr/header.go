// Package exr reads scanline OpenEXR images: half, float and uint channels that are uncompressed or
// compressed by RLE, ZIPS, ZIP, PIZ, DWAA or DWAB. Other variants are refused by name.
package exr

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Limits on what a header can make the reader allocate.
const (
	maxPixels     = 1 << 28
	maxChunkBytes = 1 << 28
	maxAttribute  = 1 << 16 // bytes in an attribute that is parsed
)

var (
	le         = binary.LittleEndian
	errDamaged = errors.New("the OpenEXR file is truncated or damaged")
)

// Is reports whether a file's first four bytes are OpenEXR's.
func Is(head []byte) bool { return bytes.HasPrefix(head, []byte("v/1\x01")) }

// File is an image whose header has been read.
type File struct {
	Width, Height int      // of the data window
	Channels      []string // in the file's order, which is alphabetical

	r        io.ReaderAt
	size     int64
	channels []channel
	codec    codec
	top      int   // the y coordinate of the first row
	table    int64 // the file offset of the chunk offset table
}

// Flags in the version field.
const (
	flagTiled     = 0x200
	flagDeep      = 0x800
	flagMultiPart = 0x1000
)

// Types of sample.
const (
	typeUint = iota
	typeHalf
	typeFloat
)

type channel struct {
	name       string
	kind       uint32
	perceptual bool // the pLinear flag: DWA applies no perceptual curve to the channel
}

func (c channel) bytes() int {
	if c.kind == typeHalf {
		return 2
	}
	return 4
}

func unsupported(what, options string) error {
	return fmt.Errorf("%s is not supported; convert it with: oiiotool in.exr %s--scanline --compression zip -o out.exr", what, options)
}

// Open reads the header, and allocates nothing that grows with the image.
func Open(r io.ReaderAt, size int64) (*File, error) {
	section := io.NewSectionReader(r, 0, size)
	in := bufio.NewReader(section)
	var head [8]byte
	if _, err := io.ReadFull(in, head[:]); !Is(head[:]) {
		return nil, errors.New("not an OpenEXR file")
	} else if err != nil {
		return nil, errDamaged
	}
	switch flags := le.Uint32(head[4:]); {
	case head[4] != 2:
		return nil, fmt.Errorf("version %d of OpenEXR is not supported", head[4])
	case flags&flagDeep != 0:
		return nil, unsupported("deep OpenEXR", "--flatten ")
	case flags&flagMultiPart != 0:
		return nil, unsupported("multi-part OpenEXR", "--subimage 0 ")
	case flags&flagTiled != 0:
		return nil, unsupported("tiled OpenEXR", "")
	}
	attributes, err := readAttributes(in)
	window, compression := attributes["dataWindow"], attributes["compression"]
	if err != nil || len(window) != 16 || len(compression) != 1 {
		return nil, errDamaged
	}
	position, _ := section.Seek(0, io.SeekCurrent)
	f := &File{r: r, size: size, table: position - int64(in.Buffered())}
	f.codec, err = codecOf(compression[0])
	if err != nil {
		return nil, err
	}
	if err := f.parseChannels(attributes["channels"]); err != nil {
		return nil, err
	}
	if err := f.parseWindow(window); err != nil {
		return nil, err
	}
	return f, nil
}

// readAttributes returns the attributes that decoding needs, and passes over the others.
func readAttributes(in *bufio.Reader) (map[string][]byte, error) {
	attributes := map[string][]byte{}
	for {
		text, err := in.ReadSlice(0)
		if err != nil || len(text) == 1 {
			return attributes, err
		}
		name := string(text[:len(text)-1])
		if _, err := in.ReadSlice(0); err != nil { // its type
			return nil, err
		}
		var size int32
		if err := binary.Read(in, le, &size); err != nil || size < 0 {
			return nil, errDamaged
		}
		if size <= maxAttribute && slices.Contains([]string{"channels", "compression", "dataWindow"}, name) {
			attributes[name] = make([]byte, size)
			_, err = io.ReadFull(in, attributes[name])
		} else {
			_, err = in.Discard(int(size))
		}
		if err != nil {
			return nil, err
		}
	}
}

func (f *File) parseChannels(list []byte) error {
	for len(list) > 1 {
		name, rest, _ := bytes.Cut(list, []byte{0})
		if len(rest) < 16 || le.Uint32(rest) > typeFloat {
			return errDamaged
		}
		if le.Uint32(rest[8:]) != 1 || le.Uint32(rest[12:]) != 1 {
			return unsupported(fmt.Sprintf("OpenEXR with the subsampled channel %q", name), "")
		}
		f.channels = append(f.channels, channel{string(name), le.Uint32(rest), rest[4] != 0})
		f.Channels, list = append(f.Channels, string(name)), rest[16:]
	}
	if f.channels == nil {
		return errDamaged
	}
	return nil
}

func (f *File) parseWindow(box []byte) error {
	at := func(i int) int64 { return int64(int32(le.Uint32(box[4*i:]))) }
	width, height := at(2)-at(0)+1, at(3)-at(1)+1
	if width < 1 || height < 1 {
		return errDamaged
	}
	pixel := int64(pixelBytes(f.channels))
	if width > maxPixels/height {
		return fmt.Errorf("an OpenEXR image of %dx%d is too large: over the limit of %d pixels", width, height, maxPixels)
	}
	if width*pixel*min(height, int64(f.codec.rows)) > maxChunkBytes {
		return fmt.Errorf("the rows that are compressed together unpack to over the limit of %d MB", maxChunkBytes>>20)
	}
	f.Width, f.Height, f.top = int(width), int(height), int(at(1))
	return nil
}

func pixelBytes(channels []channel) (sum int) {
	for _, c := range channels {
		sum += c.bytes()
	}
	return sum
}

// splitName divides a channel's name, such as diffuse.R, into its layer and the rest.
func splitName(name string) (layer, last string) {
	dot := strings.LastIndex(name, ".") + 1
	return name[:dot], name[dot:]
}

// find returns the full name of the first of some channels that exists, preferring the main layer, or "".
func (f *File) find(names ...string) string {
	for _, mainOnly := range []bool{true, false} {
		for _, name := range names {
			for _, full := range f.Channels {
				if layer, last := splitName(full); strings.EqualFold(last, name) && (layer == "" || !mainOnly) {
					return full
				}
			}
		}
	}
	return ""
}

// Gray returns the channel to use as a greyscale image: Y, else R, else the first that is not alpha.
func (f *File) Gray() string {
	if name := f.find("Y", "R"); name != "" {
		return name
	}
	alpha := f.Alpha()
	return f.Channels[max(slices.IndexFunc(f.Channels, func(name string) bool { return name != alpha }), 0)]
}

// RGB returns the channels of red, green and blue. In a grey image all three are [File.Gray].
func (f *File) RGB() [3]string {
	if rgb := [3]string{f.find("R"), f.find("G"), f.find("B")}; !slices.Contains(rgb[:], "") {
		return rgb
	}
	return [3]string{f.Gray(), f.Gray(), f.Gray()}
}

// Alpha returns the channel of alpha, or "".
func (f *File) Alpha() string { return f.find("A") }
