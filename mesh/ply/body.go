package ply

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp/mesh/internal/text"
)

var errTruncated = errors.New("truncated: the file ends here")

// record holds the numbers of one element, by property.
type record [][]float64

// body reads the records after the header.
type body struct {
	order binary.ByteOrder // Nil for ASCII.
	lines *text.Lines
	line  []byte // What is left of an ASCII record.
}

// each calls visit with every record of an element. The record is valid only during the call.
func (b *body) each(e *element, visit func(record) error) error {
	if len(e.properties) == 0 {
		return nil
	}
	r := make(record, len(e.properties))
	for i := range e.count {
		err := b.read(e, r)
		if err == nil {
			err = visit(r)
		}
		if err != nil {
			err = fmt.Errorf("%.40s %d of %d: %w", e.name, i, e.count, err)
			if b.order == nil {
				return b.lines.Wrap(err)
			}
			return err
		}
	}
	return nil
}

func (b *body) read(e *element, r record) error {
	if b.order == nil {
		b.line = b.lines.Next()
		if b.line == nil {
			return errTruncated
		}
	}
	for i, p := range e.properties {
		count := 1.0
		if p.isList() {
			var err error
			count, err = b.number(p.count)
			if err != nil {
				return err
			}
			if !isIndex(count, math.MaxInt32) {
				return fmt.Errorf("%v is not the length of a list", count)
			}
		}
		r[i] = r[i][:0]
		for range int(count) {
			x, err := b.number(p.value)
			if err != nil {
				return err
			}
			r[i] = append(r[i], x)
		}
	}
	if len(b.line) > 0 {
		return errors.New("more numbers than the header declares")
	}
	return nil
}

func (b *body) number(s scalar) (float64, error) {
	if b.order == nil {
		var word []byte
		word, b.line = text.Word(b.line)
		if len(word) > 0 {
			return text.Float(word)
		}
		if len(b.lines.Rest) == 0 {
			return 0, errTruncated
		}
		return 0, errors.New("fewer numbers than the header declares")
	}
	data := b.lines.Rest
	if len(data) < s.size {
		return 0, errTruncated
	}
	b.lines.Rest = data[s.size:]
	return s.decode(data, b.order == binary.BigEndian), nil
}

// decode returns the number that binary data starts with.
func (s scalar) decode(data []byte, bigEndian bool) float64 {
	var word uint32
	switch {
	case s.size == 1:
		word = uint32(data[0])
	case s.size == 4:
		word = uint32At(data, bigEndian)
	case s.size == 2 && bigEndian:
		word = uint32(binary.BigEndian.Uint16(data))
	case s.size == 2:
		word = uint32(binary.LittleEndian.Uint16(data))
	case bigEndian:
		return math.Float64frombits(binary.BigEndian.Uint64(data))
	default:
		return math.Float64frombits(binary.LittleEndian.Uint64(data))
	}
	switch s.kind {
	case float:
		return float64(math.Float32frombits(word))
	case signed:
		spare := 32 - 8*s.size
		return float64(int32(word<<spare) >> spare)
	}
	return float64(word)
}

func uint32At(data []byte, bigEndian bool) uint32 {
	if bigEndian {
		return binary.BigEndian.Uint32(data)
	}
	return binary.LittleEndian.Uint32(data)
}

// checkEnd refuses data after the last element, which means that a count or a type was wrong.
func (b *body) checkEnd() error {
	if rest := bytes.Trim(b.lines.Rest, " \t\r\n\x00"); len(rest) > 0 {
		return fmt.Errorf("%d bytes follow the elements that the header declares", len(b.lines.Rest))
	}
	return nil
}

// isIndex reports whether x is a whole number from 0 up to but not including limit.
func isIndex(x float64, limit int) bool { return x >= 0 && x < float64(limit) && x == math.Trunc(x) }
