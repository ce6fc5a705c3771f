package gpumaterial

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// functionKind describes a function that users may write in WGSL.
type functionKind struct {
	name      string
	signature string         // what follows the name, for messages
	pattern   *regexp.Regexp // matches that signature with any parameter names
	maxCount  int            // in a scene
}

var (
	displacementKind = functionKind{
		"displacement", "(position: vec3f, normal: vec3f, uv: vec2f) -> f32",
		regexp.MustCompile(`^\s*\((\s*\w+\s*:\s*vec3(f|<f32>)\s*,){2}\s*\w+\s*:\s*vec2(f|<f32>)[\s,]*\)\s*->\s*f32\b`), MaxFunctions,
	}
	surfaceKind = functionKind{
		"surface", "(at: SurfacePoint) -> Surface",
		regexp.MustCompile(`^\s*\(\s*\w+\s*:\s*SurfacePoint[\s,]*\)\s*->\s*Surface\b`), maxSurfaceFunctions,
	}
)

// userFunctions is a scene's different functions of one kind, numbered, and rewritten so that they can share a shader.
type userFunctions struct {
	kind     *functionKind
	files    []userFile
	previous []userFile // before the last reset, so that a change of settings rewrites nothing
}

type userFile struct {
	source      wgsl.File
	expressions map[string]string // the replacement for each parameters.NAME and textures.NAME; nil for a displacement function
	rewritten   wgsl.File
}

func (u *userFunctions) reset() { u.previous, u.files = u.files, nil }

// add returns a function's number. Functions with the same source and expressions share one.
func (u *userFunctions) add(source wgsl.File, expressions map[string]string) (int, error) {
	same := func(f userFile) bool { return f.source == source && maps.Equal(f.expressions, expressions) }
	if number := slices.IndexFunc(u.files, same); number >= 0 {
		return number, nil
	}
	number := len(u.files)
	if number == u.kind.maxCount {
		return 0, fmt.Errorf("%s: a scene can have %d different %s functions", source.Path, u.kind.maxCount, u.kind.name)
	}
	if number < len(u.previous) && same(u.previous[number]) {
		u.files = append(u.files, u.previous[number])
		return number, nil
	}
	text, err := u.kind.rewrite(source, number, expressions)
	if err != nil {
		return 0, err
	}
	u.files = append(u.files, userFile{source, expressions, wgsl.File{Path: source.Path, Text: text}})
	return number, nil
}

// program has a module for each function, such as user/surface_0, and a flag for each possible one, such as SURFACE_0.
func (u *userFunctions) program() wgsl.Program {
	program := wgsl.Program{Files: map[string]wgsl.File{}, Constants: map[string]any{}}
	for i := range u.kind.maxCount {
		name := u.kind.name + "_" + strconv.Itoa(i)
		program.Constants[strings.ToUpper(name)] = i < len(u.files)
		if i < len(u.files) {
			program.Files["user/"+name] = u.files[i].rewritten
		}
	}
	return program
}

// parametersOf returns the values of a surface function's parameters and textures, and the WGSL expression that reads each.
func (t *Table) parametersOf(f *material.SurfaceFunction) (expressions map[string]string, values [][4]float32, err error) {
	expressions = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f.Parameters)) {
		numbers, value := f.Parameters[name], [4]float32{}
		if len(numbers) < 1 || len(numbers) > len(value) {
			return nil, nil, fmt.Errorf("%s: parameter %s has %d numbers, not one to four", f.File.Path, name, len(numbers))
		}
		for i, number := range numbers {
			if !(math.Abs(number) <= math.MaxFloat32) { // NaN too
				return nil, nil, fmt.Errorf("%s: parameter %s is %g", f.File.Path, name, number)
			}
			value[i] = float32(number)
		}
		expressions["parameters."+name] = fmt.Sprintf("user_parameter(%du).%s", len(values), "xyzw"[:len(numbers)])
		values = append(values, value)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Textures)) {
		value := [4]float32{float32(t.layerNumber(layer{texture: f.Textures[name]}))}
		if f.Textures[name].Linear {
			value[1] = 1
		}
		expressions["textures."+name] = fmt.Sprintf("user_texture(%du)", len(values))
		values = append(values, value)
	}
	return expressions, values, nil
}
