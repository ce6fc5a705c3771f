package esriasc

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
)

// tokenizer splits text at spaces and control characters, and counts its lines.
type tokenizer struct {
	*bufio.Scanner
	line int
}

func newTokenizer(r io.Reader) *tokenizer {
	w := &tokenizer{bufio.NewScanner(r), 1}
	w.Buffer(make([]byte, 1<<16), 1<<16)
	w.Split(func(data []byte, atEOF bool) (advance int, word []byte, err error) {
		start := 0
		for ; start < len(data) && data[start] <= ' '; start++ {
			if data[start] == '\n' {
				w.line++
			}
		}
		end := start
		for end < len(data) && data[end] > ' ' {
			end++
		}
		if end == start || (end == len(data) && !atEOF) {
			return start, nil, nil
		}
		return end, data[start:end], nil
	})
	return w
}

// next returns the next word, which is valid until the following call, or nil at the end.
func (w *tokenizer) next() []byte {
	for w.Scan() {
		if word := bytes.TrimPrefix(w.Bytes(), []byte("\ufeff")); len(word) > 0 {
			return word
		}
	}
	return nil
}

// number parses a word, accepting the ways in which GIS programs spell NaN.
func (w *tokenizer) number(word []byte) (float64, error) {
	if value, err := strconv.ParseFloat(string(word), 64); err == nil || math.IsInf(value, 0) {
		return value, nil
	}
	switch string(bytes.ToLower(word)) {
	case "null", "-nan", "na", "*", "-1.#ind", "1.#qnan":
		return math.NaN(), nil
	case "":
		return 0, cmp.Or(w.Err(), fmt.Errorf("line %d: the file is truncated", w.line))
	}
	// ArcGIS writes a decimal comma in some locales, and never groups thousands.
	value, err := strconv.ParseFloat(string(bytes.Replace(word, []byte(","), []byte("."), 1)), 64)
	if err != nil {
		return 0, fmt.Errorf("line %d: %.30q is not a number; a grid has keywords, then heights with spaces between them", w.line, word)
	}
	return value, nil
}
