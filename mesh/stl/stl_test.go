package stl_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/stl"
)

var reader = meshtest.Reader(stl.Read)

// tetrahedron has one corner off by rounding.
var tetrahedron = [][3][3]float32{
	{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
	{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {{1, 1e-7, 0}, {0, 1, 0}, {0, 0, 1}},
}

func ascii() string {
	file := "solid a part\n"
	for _, t := range tetrahedron {
		file += " facet normal 0 0 0\n  outer loop\n"
		for _, p := range t {
			file += fmt.Sprintf("   vertex %e %e\t%e\n", p[0], p[1], p[2])
		}
		file += "  endloop\n endfacet\n"
	}
	return file + "endsolid a part\n"
}

func packed(comment string, count uint32, triangles [][3][3]float32) string {
	file := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", comment), count)
	for _, t := range triangles {
		file, _ = binary.Append(append(file, make([]byte, 12)...), binary.LittleEndian, t)
		file = append(file, 0, 0)
	}
	return string(file)
}

func TestRead(t *testing.T) {
	for name, file := range map[string]string{
		"ASCII":               ascii(),
		"Windows capitals":    "\ufeff" + strings.ToUpper(strings.ReplaceAll(ascii(), "\n", "\r\n")),
		"two solids":          strings.Replace(ascii(), "endfacet\n", "endfacet\nendsolid\nsolid\n", 1),
		"binary":              packed("part", 4, tetrahedron),
		"binary called solid": packed("solid part", 4, tetrahedron),
		"binary with padding": packed("solid part", 4, tetrahedron) + "\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			m := reader.Read(t, "a.stl", file)
			_, volume := meshtest.Measure(m)
			meshtest.Near(t, "volume", []float64{volume}, 1e-9, 1.0/6)
			if open, hard := meshtest.OpenEdges(m.Meshes[0]), meshtest.HardPoints(m.Meshes[0]); open != 0 || hard != 4 {
				t.Errorf("%d open edges and %d hard points", open, hard)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for cause, file := range map[string]string{
		"counts 4000000000 triangles": packed("", 4e9, tetrahedron),
		"room for 3":                  packed("solid part", 4, tetrahedron)[:250],
		"the file holds 4":            packed("", 0, tetrahedron),
		"triangle 0: position [NaN":   packed("", 1, [][3][3]float32{{{float32(math.NaN())}}}),
		"no faces":                    packed("", 0, nil),
		"before endsolid":             strings.TrimSuffix(ascii(), "endsolid a part\n"),
		"line 4: position [NaN":       strings.Replace(ascii(), "0.000000e+00", "-nan", 1),
		`"0,000000e+00" is not`:       strings.ReplaceAll(ascii(), ".", ","),
		`unexpected "endfacet"`:       strings.Replace(ascii(), "endloop", "", 1),
		"empty":                       "",
	} {
		reader.WantError(t, cause, "a.stl", file)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ascii())
	f.Add(packed("solid", 4, tetrahedron))
	f.Fuzz(func(t *testing.T, file string) { reader.WantErrorOrValid(t, "a.stl", file) })
}
