// Package text splits the text formats into lines, words and numbers, without copying.
package text

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Lines walks over text with Unix, Windows or classic Mac line ends.
type Lines struct {
	Rest   []byte // What has not been read.
	Number int    // Of the line last returned, from 1.
}

// NewLines starts at the first line, after any byte-order mark.
func NewLines(data []byte) *Lines {
	return &Lines{Rest: bytes.TrimPrefix(data, []byte("\ufeff"))}
}

// Next returns the next line that is not blank, without the space around it, or nil at the end.
func (l *Lines) Next() []byte {
	for len(l.Rest) > 0 {
		end := 0
		for end < len(l.Rest) && l.Rest[end] != '\n' && l.Rest[end] != '\r' {
			end++
		}
		line := bytes.TrimSpace(l.Rest[:end])
		if bytes.HasPrefix(l.Rest[end:], []byte("\r\n")) {
			end++
		}
		l.Rest = l.Rest[min(end+1, len(l.Rest)):]
		l.Number++
		if len(line) > 0 {
			return line
		}
	}
	return nil
}

// Wrap adds the current line's number to an error.
func (l *Lines) Wrap(err error) error { return fmt.Errorf("line %d: %w", l.Number, err) }

// Word splits off the first word of a line. The rest starts at the next word.
func Word(line []byte) (word, rest []byte) {
	line = skipSpace(line)
	end := 0
	for end < len(line) && !isSpace(line[end]) {
		end++
	}
	return line[:end], skipSpace(line[end:])
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func skipSpace(line []byte) []byte {
	for len(line) > 0 && isSpace(line[0]) {
		line = line[1:]
	}
	return line
}

// Float parses a number, NaN and infinities included.
func Float(word []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(word), 64)
	if err == nil {
		return x, nil
	}
	// C libraries spell NaN in ways that Go does not: -nan, -nan(ind), 1.#QNAN, -1.#IND.
	if lower := bytes.ToLower(word); bytes.Contains(lower, []byte("nan")) || bytes.Contains(lower, []byte("#ind")) {
		return math.NaN(), nil
	}
	return 0, fmt.Errorf("%.40q is not a number", word)
}

// Floats parses the words of a line, up to any comment, into values, and returns their number. That must be from minCount to
// len(values).
func Floats(line []byte, values []float64, minCount int) (int, error) {
	n := 0
	for word, rest := Word(line); len(word) > 0 && word[0] != '#'; word, rest = Word(rest) {
		if n == len(values) {
			return 0, fmt.Errorf("more than %d numbers", n)
		}
		var err error
		values[n], err = Float(word)
		if err != nil {
			return 0, err
		}
		n++
	}
	if n < minCount {
		return 0, fmt.Errorf("%d numbers where %d are needed", n, minCount)
	}
	return n, nil
}

// Position returns three numbers as a position, which must be finite in single precision.
func Position(values []float64) ([3]float64, error) {
	p := [3]float64(values)
	for _, value := range p {
		if x := float64(float32(value)); math.IsNaN(x) || math.IsInf(x, 0) {
			return p, fmt.Errorf("position %v is not finite in single precision", p)
		}
	}
	return p, nil
}
