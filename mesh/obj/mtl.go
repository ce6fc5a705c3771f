package obj

import (
	"fmt"
	"math"
	"strings"

	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

// mtlMaterial is a material as an MTL library states it. The map keys are keywords in lower case.
type mtlMaterial struct {
	library     string
	fromBlender bool                  // The library was written by Blender.
	values      map[string][3]float64 // A single number fills all three.
	maps        map[string]mapStatement
}

// mapKeywords maps each accepted map keyword to its canonical spelling.
var mapKeywords = map[string]string{
	"map_kd": "map_kd", "map_ke": "map_ke", "map_d": "map_d", "map_pr": "map_pr", "map_pm": "map_pm",
	"map_ao": "map_ao", "bump": "bump", "map_bump": "bump", "disp": "disp", "map_disp": "disp",
	"norm": "norm", "map_norm": "norm", "map_kn": "norm",
}

// readLibraries returns the definitions in the libraries that can be found, by name.
func readLibraries(f *source.File, references []string) (map[string]*mtlMaterial, error) {
	definitions := map[string]*mtlMaterial{}
	seen := map[string]bool{}
	for _, reference := range references {
		name, err := f.Locate(f.Name, reference)
		var data []byte
		if err == nil && !seen[name] {
			seen[name] = true
			data, err = f.Read(name)
		}
		if err != nil {
			f.Notef("material library %.200q skipped: %v", reference, err)
			continue
		}
		var current *mtlMaterial
		fromBlender := isFromBlender(data)
		err = eachStatement(data, func(word, rest []byte) error {
			keyword := strings.ToLower(string(word))
			if keyword == "newmtl" {
				current = &mtlMaterial{library: name, fromBlender: fromBlender, values: map[string][3]float64{}, maps: map[string]mapStatement{}}
				definitions[nameIn(rest)] = current
				f.Uses(name)
			} else if current != nil {
				return current.statement(f, keyword, rest)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("material library %q: %w", name, err)
		}
	}
	return definitions, nil
}

func (d *mtlMaterial) statement(f *source.File, keyword string, line []byte) error {
	keywords := mapKeywords
	if d.fromBlender {
		keywords = blenderKeywords
	}
	if usual, ok := keywords[keyword]; ok {
		s, err := parseMap(line)
		if s.file != "" {
			d.maps[usual] = s
		}
		return err
	}
	switch keyword {
	case "ka", "illum":
		if !d.fromBlender { // These matter only in Blender's libraries; see metallic.
			return nil
		}
		fallthrough
	case "kd", "ke", "ns", "d", "tr", "pr", "pm":
		switch word, rest := text.Word(line); string(word) {
		case "spectral", "xyz":
			f.Notef("%s colours skipped", word)
			return nil
		case "-halo":
			line = rest
		}
		var values [4]float64 // Some writers add an alpha to colours.
		n, err := text.Floats(line, values[:], 1)
		if err != nil {
			return err
		}
		if n == 1 {
			values[1], values[2] = values[0], values[0]
		}
		if n == 2 || !finite(values[0]+values[1]+values[2]) {
			return fmt.Errorf("%.60q is not one or three finite numbers", line)
		}
		d.values[keyword] = [3]float64(values[:3])
	default:
		if strings.HasPrefix(keyword, "map_") || keyword == "refl" || keyword == "decal" {
			f.Notef("%.20q maps skipped: metallic-roughness materials have no such map", keyword)
		}
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
