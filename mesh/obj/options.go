package obj

import (
	"fmt"
	"strings"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

// mapStatement is a parsed map line: an image's file name and its options.
type mapStatement struct {
	file          string
	offset, scale [3]float64 // In OBJ's UVs, whose origin is the bottom left.
	remap         [2]float64 // Base and gain. Zeros where not given.
	strength      float64    // The bump multiplier, from -bm.
	clamp         bool
	channel       string
}

// parseMap takes the words that are neither options nor their arguments as the file's name.
func parseMap(line []byte) (mapStatement, error) {
	s := mapStatement{scale: [3]float64{1, 1, 1}, strength: 1}
	var done, nameStart, nameEnd int // Offsets into line.
	for word, rest := text.Word(line); len(word) > 0 && string(word) != "#"; word, rest = text.Word(rest) {
		var argument []byte
		var one [1]float64
		var err error
		switch strings.ToLower(string(word)) {
		case "-o":
			rest, err = optionNumbers(rest, s.offset[:])
		case "-s":
			rest, err = optionNumbers(rest, s.scale[:])
		case "-t":
			rest, err = optionNumbers(rest, make([]float64, 3))
		case "-mm":
			s.remap[1] = 1
			rest, err = optionNumbers(rest, s.remap[:])
		case "-bm":
			rest, err = optionNumbers(rest, one[:])
			s.strength = one[0]
		case "-clamp":
			argument, rest = text.Word(rest)
			s.clamp = strings.EqualFold(string(argument), "on")
		case "-imfchan":
			argument, rest = text.Word(rest)
			s.channel = strings.ToLower(string(argument))
		case "-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type":
			_, rest = text.Word(rest)
		default:
			if nameEnd == 0 {
				nameStart = done
			}
			nameEnd = len(line) - len(rest)
		}
		if err != nil {
			return s, fmt.Errorf("option %s: %w", word, err)
		}
		done = len(line) - len(rest)
	}
	s.file = nameIn(line[nameStart:nameEnd])
	return s, nil
}

// optionNumbers reads at least one number and as many more as there are and fit.
func optionNumbers(line []byte, values []float64) ([]byte, error) {
	for i := range values {
		word, rest := text.Word(line)
		x, err := text.Float(word)
		if err != nil || !finite(x) {
			if i == 0 {
				return nil, fmt.Errorf("%.40q is not a finite number", word)
			}
			break
		}
		values[i], line = x, rest
	}
	return line, nil
}

// applyTo sets a texture's UV transform and wrapping from the options.
func (s mapStatement) applyTo(t *mesh.Texture) {
	t.Scale = [2]float64{s.scale[0], s.scale[1]}
	t.Offset = [2]float64{s.offset[0], flipOffset(s.offset[1], s.scale[1])}
	if s.clamp {
		t.WrapU, t.WrapV = mesh.WrapClamp, mesh.WrapClamp
	}
}

// flipOffset converts a V offset between origins at the top and the bottom of the image, either
// way: 1 - (scale*(1-v) + offset) = scale*v + (1 - scale - offset).
func flipOffset(offset, scale float64) float64 { return 1 - scale - offset }
