package sky

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// readRadiance reads RGBE pixels, flat or run-length encoded, in any orientation.
func readRadiance(r io.Reader) (*Image, error) {
	const longestHeaderLine = 1 << 16
	in := bufio.NewReaderSize(r, longestHeaderLine)
	m, err := readRadianceHeader(in)
	if err != nil {
		return nil, err
	}
	count, length := m.height, m.width
	if m.order.columns {
		count, length = length, count
	}
	// Allocate line by line, so that a header with no data behind it costs no memory.
	for i := range count {
		line := make([]rgbe, length)
		if err := readLine(in, line); isEOF(err) {
			return nil, fmt.Errorf("the file ends in scan line %d of %d", i+1, count)
		} else if err != nil {
			return nil, fmt.Errorf("scan line %d: %w", i+1, err)
		}
		m.lines = append(m.lines, line)
	}
	return m, nil
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

var errRun = errors.New("a run does not fit the line")

func readLine(r *bufio.Reader, line []rgbe) error {
	start, err := r.Peek(4)
	if err != nil {
		return err
	}
	// A run-length encoded line starts with 2, 2 and its length. No real pixel looks like that, since one mantissa is always at
	// least 128.
	if len(line) < 8 || len(line) >= 1<<15 || start[0] != 2 || start[1] != 2 || start[2] >= 128 {
		return readPixels(r, line)
	}
	if length := int(start[2])<<8 | int(start[3]); length != len(line) {
		return fmt.Errorf("it has %d pixels, and the header says %d", length, len(line))
	}
	_, _ = r.Discard(len(start))
	for channel := range len(rgbe{}) {
		if err := readChannel(r, line, channel); err != nil {
			return err
		}
	}
	return nil
}

// readChannel decodes one run-length encoded channel. A code above 128 repeats the next byte code-128 times; any other is followed
// by that many literal bytes.
func readChannel(r *bufio.Reader, line []rgbe, channel int) error {
	for len(line) > 0 {
		code, err := r.ReadByte()
		if err != nil {
			return err
		}
		count, stored := int(code), int(code)
		if code > 128 {
			count, stored = count-128, 1
		}
		if count == 0 || count > len(line) {
			return errRun
		}
		values, err := r.Peek(stored)
		if err != nil {
			return err
		}
		for i := range count {
			line[i][channel] = values[min(i, stored-1)]
		}
		_, _ = r.Discard(stored)
		line = line[count:]
	}
	return nil
}

// readPixels reads flat pixels, or the old run-length encoding. In that, the pixel 1, 1, 1, n repeats the previous one n times,
// and each consecutive such pixel holds the next higher byte of the count.
func readPixels(r *bufio.Reader, line []rgbe) error {
	for x, shift := 0, 0; x < len(line); {
		if _, err := io.ReadFull(r, line[x][:]); err != nil {
			return err
		}
		if p := line[x]; p[0] != 1 || p[1] != 1 || p[2] != 1 {
			x, shift = x+1, 0
			continue
		}
		count := int(line[x][3]) << shift
		if x == 0 || shift > 8 || count > len(line)-x {
			return errRun
		}
		for range count {
			line[x] = line[x-1]
			x++
		}
		shift += 8
	}
	return nil
}
