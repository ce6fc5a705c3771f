package scrub

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// scrubRadiance drops the header's comments and its history of commands, and whatever follows the last scan line.
func scrubRadiance(data []byte) ([]byte, error) {
	var variables []byte
	var comments []string
	nextLine := func() string {
		line, rest, _ := bytes.Cut(data, []byte("\n"))
		data = rest
		return strings.TrimSpace(string(line))
	}
	for line := nextLine(); line != ""; line = nextLine() {
		if name, _, _ := strings.Cut(line, "="); name == "FORMAT" || name == "EXPOSURE" {
			variables = append(variables, line+"\n"...)
		} else {
			comments = append(comments, strings.TrimLeft(line, "#"))
		}
	}
	size := strings.Fields(nextLine()) // as in -Y 512 +X 1024
	if len(size) != 4 {
		return nil, errDamaged
	}
	lines, _ := strconv.Atoi(size[1])
	width, _ := strconv.Atoi(size[3])
	end := 0
	for range lines {
		length := scanLineLength(data[end:], width)
		end += length
		if length == 0 || end > len(data) {
			return nil, errDamaged
		}
	}
	return slices.Concat([]byte("#?RADIANCE\n"), asComments("#", Notices(comments)), variables, []byte("\n"+strings.Join(size, " ")+"\n"), data[:end]), nil
}

// scanLineLength returns the bytes of a scan line, or 0 for a damaged one. It knows the three encodings that package sky
// reads: run lengths by channel (marked 2, 2), run lengths by pixel (marked 1, 1, 1), and flat pixels.
func scanLineLength(data []byte, width int) (length int) {
	const pixelBytes, runFlag = 4, 128
	if len(data) >= pixelBytes && width >= 8 && width < 1<<15 && data[0] == 2 && data[1] == 2 && data[2] < runFlag {
		length = pixelBytes
		for left := pixelBytes * width; left > 0; {
			if length >= len(data) {
				return 0
			} else if count := int(data[length]); count > runFlag {
				length, left = length+2, left-(count-runFlag)
			} else {
				length, left = length+1+count, left-count
			}
		}
		return length
	}
	for x, shift := 0, 0; x < width; length += pixelBytes {
		if length+pixelBytes > len(data) || shift > 16 {
			return 0
		}
		if bytes.HasPrefix(data[length:], []byte{1, 1, 1}) {
			x, shift = x+int(data[length+3])<<shift, shift+8
		} else {
			x, shift = x+1, 0
		}
	}
	return length
}
