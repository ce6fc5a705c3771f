package sky

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const maxHeader = 1 << 20 // bytes

// readRadianceHeader reads up to the first pixel, and returns an image that lacks only its lines.
func readRadianceHeader(r *bufio.Reader) (*Image, error) {
	if magic, err := r.Peek(2); string(magic) != "#?" {
		if err != nil && !isEOF(err) {
			return nil, err
		}
		return nil, errors.New("it is neither a Radiance .hdr nor an OpenEXR file")
	}
	exposure, complete := 1.0, false // exposure is the factor by which the stored values were multiplied
	for size := 0; size < maxHeader; {
		text, err := r.ReadSlice('\n')
		if isEOF(err) {
			return nil, errors.New("the file ends within its header")
		} else if err != nil {
			return nil, fmt.Errorf("a line of the header: %w", err)
		}
		size += len(text)
		line := strings.TrimSpace(string(text))
		if complete {
			return parseResolution(line, exposure)
		}
		complete = line == ""
		name, value, _ := strings.Cut(line, "=")
		value = strings.TrimSpace(value)
		switch name {
		case "FORMAT":
			if value != "32-bit_rle_rgbe" {
				return nil, fmt.Errorf("the format is %.40q, and only 32-bit_rle_rgbe is read", value)
			}
		case "EXPOSURE":
			factor, err := strconv.ParseFloat(value, 64)
			exposure *= factor
			if err != nil || !(exposure > 1e-20 && exposure < 1e20) {
				return nil, fmt.Errorf("EXPOSURE=%.40q is not a usable positive number", value)
			}
		}
	}
	return nil, fmt.Errorf("the header is longer than %d bytes", maxHeader)
}

var resolution = regexp.MustCompile(`^([-+])([XY])\s+(\d{1,9})\s+([-+])([XY])\s+(\d{1,9})$`)

// parseResolution parses a resolution line. Its first axis is the one along which the lines follow each other.
func parseResolution(line string, exposure float64) (*Image, error) {
	found := resolution.FindStringSubmatch(line)
	if found == nil || found[2] == found[5] {
		return nil, fmt.Errorf("%.40q is not a size such as -Y 512 +X 1024", line)
	}
	m := &Image{order: scanOrder{columns: found[2] == "X"}}
	for _, axis := range [][]string{found[1:4], found[4:7]} {
		count, _ := strconv.Atoi(axis[2])
		if axis[1] == "X" {
			m.width, m.order.leftward = count, axis[0] == "-"
		} else {
			m.height, m.order.upward = count, axis[0] == "+"
		}
	}
	if err := checkSize(m.width, m.height); err != nil {
		return nil, err
	}
	const bias = 128 + 8 // the exponent's bias, plus the mantissa's bits
	for exponent := 1; exponent < len(m.scales); exponent++ {
		m.scales[exponent] = float32(min(math.Ldexp(1/exposure, exponent-bias), math.MaxFloat32/256))
	}
	return m, nil
}
