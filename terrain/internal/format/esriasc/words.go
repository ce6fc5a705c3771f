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

// words splits text at spaces and control characters, and counts its lines.
type words struct {
	*bufio.Scanner
	line int
}

func newWords(r io.Reader) *words {
	w := &words{bufio.NewScanner(r), 1}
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

// next returns a word that is good until the next call, or nil at the end.
func (w *words) next() []byte {
	for w.Scan() {
		if word := bytes.TrimPrefix(w.Bytes(), []byte("\ufeff")); len(word) > 0 {
			return word
		}
	}
	return nil
}

func (w *words) number(word []byte) (float64, error) {
	if value, err := strconv.ParseFloat(string(word), 64); err == nil || math.IsInf(value, 0) {
		return value, nil
	}
	switch string(bytes.ToLower(word)) {
	case "null", "-nan", "na", "*", "-1.#ind", "1.#qnan":
		return math.NaN(), nil
	case "":
		return 0, cmp.Or(w.Err(), fmt.Errorf("line %d: the file is truncated", w.line))
	}
	// ArcGIS writes the decimal comma of its user's country, and never groups thousands.
	value, err := strconv.ParseFloat(string(bytes.Replace(word, []byte(","), []byte("."), 1)), 64)
	if err != nil {
		return 0, fmt.Errorf("line %d: %.30q is not a number; a grid has keywords, then heights with spaces between them", w.line, word)
	}
	return value, nil
}
