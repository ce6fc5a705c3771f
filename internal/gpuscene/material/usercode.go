package gpumaterial

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// codeKind is a function that users may write.
type codeKind struct {
	name, flag, signature string
	pattern               *regexp.Regexp // of what follows the name
	most                  int
}

var (
	displacementKind = codeKind{
		"displacement", "FUNCTION_", "(position: vec3f, normal: vec3f, uv: vec2f) -> f32",
		regexp.MustCompile(`^\s*\((\s*\w+\s*:\s*vec3(f|<f32>)\s*,){2}\s*\w+\s*:\s*vec2(f|<f32>)[\s,]*\)\s*->\s*f32\b`), MaxFunctions,
	}
	surfaceKind = codeKind{
		"surface", "SURFACE_", "(at: SurfacePoint) -> Surface",
		regexp.MustCompile(`^\s*\(\s*\w+\s*:\s*SurfacePoint[\s,]*\)\s*->\s*Surface\b`), MaxSurfaces,
	}
)

// userCode is a scene's functions of one kind, each rewritten to stand in one shader with the others.
type userCode struct {
	kind  *codeKind
	files []userFile
	last  []userFile // of the update before, so that a frame rewrites nothing
}

type userFile struct {
	source, rewritten wgsl.File
	names             map[string]string
}

func (u *userCode) restart() { u.last, u.files = u.files, nil }

// add returns a function's number. `names` gives what stands for each parameters.NAME and textures.NAME.
func (u *userCode) add(source wgsl.File, names map[string]string) (int, error) {
	same := func(f userFile) bool { return f.source == source && maps.Equal(f.names, names) }
	if number := slices.IndexFunc(u.files, same); number >= 0 {
		return number, nil
	}
	number := len(u.files)
	if number == u.kind.most {
		return 0, fmt.Errorf("%s: a scene can have %d different %s functions", source.Path, u.kind.most, u.kind.name)
	}
	if number < len(u.last) && same(u.last[number]) {
		u.files = append(u.files, u.last[number])
		return number, nil
	}
	text, err := u.kind.rewrite(source, number, names)
	if err != nil {
		return 0, err
	}
	u.files = append(u.files, userFile{source, wgsl.File{Path: source.Path, Text: text}, names})
	return number, nil
}

func (u *userCode) program() wgsl.Program {
	program := wgsl.Program{Files: map[string]wgsl.File{}, Constants: map[string]any{}}
	for i := range u.kind.most {
		number := strconv.Itoa(i)
		program.Constants[u.kind.flag+number] = i < len(u.files)
		if i < len(u.files) {
			program.Files["user/"+u.kind.name+"_"+number] = u.files[i].rewritten
		}
	}
	return program
}

// parametersOf returns a function's parameters and then its textures, with the expression that reads each.
func (p *Table) parametersOf(f *material.SurfaceFunction) (names map[string]string, values [][4]float32, err error) {
	names = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f.Parameters)) {
		numbers, value := f.Parameters[name], [4]float32{}
		if len(numbers) < 1 || len(numbers) > len(value) {
			return nil, nil, fmt.Errorf("%s: parameter %s has %d numbers, not one to four", f.File.Path, name, len(numbers))
		}
		for i, number := range numbers {
			if value[i] = float32(number); !(math.Abs(number) <= math.MaxFloat32) {
				return nil, nil, fmt.Errorf("%s: parameter %s is %g", f.File.Path, name, number)
			}
		}
		names["parameters."+name] = fmt.Sprintf("user_parameter(%du).%s", len(values), "xyzw"[:len(numbers)])
		values = append(values, value)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Textures)) {
		value := [4]float32{float32(p.layers[layer{texture: f.Textures[name]}])}
		if f.Textures[name].Linear {
			value[1] = 1
		}
		names["textures."+name] = fmt.Sprintf("user_texture(%du)", len(values))
		values = append(values, value)
	}
	return names, values, nil
}

var (
	// A directive, a named input, a member, a word or a brace.
	wgslToken       = regexp.MustCompile(`(?m)^[ \t]*#.*|(?:parameters|textures)\.[\pL\d_]+|\.?[\pL\d_]+|[{}]`)
	wgslDeclaration = regexp.MustCompile(`\b(?:fn|const|struct|alias|var\s*<[^>]*>)\s*$`)
)

// rewrite makes a file's own names unlike any other's, and puts in the expressions for its inputs. Lines stay where they are.
// It finds the mistakes that the compiler would report in Scarp's code instead of the user's.
func (k *codeKind) rewrite(file wgsl.File, number int, inputs map[string]string) (string, error) {
	text := wgslcomment.Replace(strings.TrimPrefix(file.Text, "\ufeff"), func(c string) string { return " " + strings.Repeat("\n", strings.Count(c, "\n")) })
	mistake := func(at int, format string, args ...any) error {
		return &wgsl.Error{Path: file.Path, Line: 1 + strings.Count(text[:at], "\n"), Message: fmt.Sprintf(format, args...)}
	}
	tokens, renamed := wgslToken.FindAllStringIndex(text, -1), map[string]string{}
	var open []int            // braces
	members := map[int]bool{} // where the names of the members of structs start
	keyword := ""             // of the declaration that is being read
	for _, t := range tokens {
		switch word, before := text[t[0]:t[1]], text[max(t[0]-64, 0):t[0]]; {
		case word == "{":
			open = append(open, t[0])
		case word == "}" && len(open) == 0:
			return "", mistake(t[0], "this } closes nothing")
		case word == "}":
			open = open[:len(open)-1]
		case len(open) > 0:
			members[t[0]] = strings.HasPrefix(keyword, "struct") && strings.HasPrefix(strings.TrimLeft(text[t[1]:], " \t"), ":")
		case wgslDeclaration.MatchString(before):
			keyword = wgslDeclaration.FindString(before)
			renamed[word] = fmt.Sprintf("%s_in_%s_%d", word, k.name, number)
			if word == k.name && !k.pattern.MatchString(text[t[1]:]) {
				return "", mistake(t[0], "this must be fn %s%s", k.name, k.signature)
			}
		}
	}
	if len(open) > 0 {
		return "", mistake(open[len(open)-1], "this { is never closed")
	}
	if renamed[k.name] == "" {
		return "", mistake(0, "there is no fn %s%s", k.name, k.signature)
	}
	if rest := strings.TrimSpace(text); !strings.HasSuffix(rest, "}") && !strings.HasSuffix(rest, ";") {
		return "", mistake(len(strings.TrimRight(text, " \t\r\n")), "the file ends in the middle of a declaration")
	}
	renamed[k.name] = k.name + "_" + strconv.Itoa(number)

	var out strings.Builder
	last := 0
	for _, t := range tokens {
		word := text[t[0]:t[1]]
		replacement, known := renamed[word]
		if group, _, dotted := strings.Cut(word, "."); dotted && inputs != nil && (group == "parameters" || group == "textures") {
			if replacement, known = inputs[word]; !known {
				return "", mistake(t[0], "the material has no %s; it has %s", word, listOf(inputs))
			}
		}
		if known && !members[t[0]] {
			out.WriteString(text[last:t[0]] + replacement)
			last = t[1]
		}
	}
	return out.String() + text[last:], nil
}

func listOf(inputs map[string]string) string {
	if len(inputs) == 0 {
		return "no parameters or textures"
	}
	return strings.Join(slices.Sorted(maps.Keys(inputs)), ", ")
}
