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

// define returns a #define line for a bool, an int or a float64.
func define(name string, value any) string {
	switch v := value.(type) {
	case bool:
		value = map[bool]int{true: 1}[v]
	case float64:
		value = strconv.FormatFloat(v, 'e', 8, 64)
	}
	return fmt.Sprintf("#define %s %v\n", name, value)
}

func (h *harness) source(name string) string {
	text, err := shaders.ReadFile("shaders/" + name)
	h.err = cmp.Or(h.err, err)
	return string(text)
}

// program compiles and caches a program with one file for each shader stage.
// The trial's constants and surface functions are prepended to the files.
func (h *harness) program(mips, odd bool, files ...string) uintptr {
	key := fmt.Sprint(mips, odd, files)
	if program, known := h.programs[key]; known {
		return program
	}
	r := h.Relief
	head := "#version 450 core\n" + define("MIPS", mips) + define("ODD", odd) + define("CHUNK", chunkSegments) +
		define("WORKGROUP_SIZE", workgroupSize) + define("MAX_FACTOR", float64(maxFactor)) +
		define("HAS_RELIEF", r.Side > 0) + define("TILE", r.TileSize) + define("RELIEF_TEXEL", h.reliefTexel()) +
		define("RELIEF_DEPTH", r.Relief) + define("MIDLEVEL", r.Midlevel) + define("TRIPLANAR_OFFSET", r.Triplanar.Offset) +
		define("TRIPLANAR_EXPONENT", r.Triplanar.Exponent) + define("HEIGHT_STRENGTH", r.Triplanar.HeightStrength) +
		define("TERRAIN", h.heightfield != nil) + h.source("frame.glsl")
	surface := h.source("relief.glsl")
	if g := h.heightfield; g != nil {
		surface += define("COLUMNS", g.columns) + define("ROWS", g.rows) + define("CELL", g.cell) + h.source("heightfield.glsl")
	} else {
		surface += h.source("face.glsl")
	}
	sources := map[uintptr]string{}
	for _, file := range files {
		kind := shaderStages[path.Ext(file)]
		sources[kind] = head
		if kind != gl.VertexShader && kind != gl.FragmentShader {
			sources[kind] += surface
		}
		sources[kind] += h.source(file)
	}
	program, err := gl.NewProgram(sources)
	if err != nil {
		h.err = cmp.Or(h.err, fmt.Errorf("%s: %w", files, err))
	}
	h.programs[key] = program
	return program
}
