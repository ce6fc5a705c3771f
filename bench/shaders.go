//go:build linux && (amd64 || arm64)

package main

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"strconv"

	"github.com/scarp3d/scarp/bench/internal/gl"
)

//go:embed shaders
var shaders embed.FS

var shaderStages = map[string]uintptr{
	".vert": gl.VertexShader, ".tesc": gl.TessControlShader, ".tese": gl.TessEvaluationShader, ".frag": gl.FragmentShader, ".comp": gl.ComputeShader,
}

// define returns a line that gives a macro a bool, an int or a float64.
func define(name string, value any) string {
	switch v := value.(type) {
	case bool:
		value = map[bool]int{true: 1}[v]
	case float64:
		value = strconv.FormatFloat(v, 'e', 8, 64)
	}
	return fmt.Sprintf("#define %s %v\n", name, value)
}

func (s *stage) source(name string) string {
	text, err := shaders.ReadFile("shaders/" + name)
	s.err = cmp.Or(s.err, err)
	return string(text)
}

// program returns the program of some files, each a stage, with the trial's surface in front of it.
func (s *stage) program(mips, odd bool, files ...string) uintptr {
	key := fmt.Sprint(mips, odd, files)
	if program, known := s.programs[key]; known {
		return program
	}
	r := s.Relief
	head := "#version 450 core\n" + define("MIPS", mips) + define("ODD", odd) + define("CHUNK", chunkSegments) +
		define("HAS_RELIEF", r.Side > 0) + define("TILE", r.TileSize) + define("RELIEF_TEXEL", s.reliefTexel()) +
		define("RELIEF_DEPTH", r.Relief) + define("MIDLEVEL", r.Midlevel) + define("TRIPLANAR_OFFSET", r.Triplanar.Offset) +
		define("TRIPLANAR_EXPONENT", r.Triplanar.Exponent) + define("HEIGHT_STRENGTH", r.Triplanar.HeightStrength) +
		define("TERRAIN", s.ground != nil) + s.source("frame.glsl")
	surface := s.source("relief.glsl")
	if g := s.ground; g != nil {
		surface += define("COLUMNS", g.columns) + define("ROWS", g.rows) + define("CELL", g.cell) + s.source("ground.glsl")
	} else {
		surface += s.source("face.glsl")
	}
	sources := map[uintptr]string{}
	for _, file := range files {
		kind := shaderStages[path.Ext(file)]
		if sources[kind] = head; kind != gl.VertexShader && kind != gl.FragmentShader {
			sources[kind] += surface
		}
		sources[kind] += s.source(file)
	}
	program, err := gl.NewProgram(sources)
	if err != nil {
		s.err = cmp.Or(s.err, fmt.Errorf("%s: %w", files, err))
	}
	s.programs[key] = program
	return program
}
