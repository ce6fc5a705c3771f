package gpumaterial

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
	"github.com/scarp3d/scarp/wgsl"
)

var (
	// wgslToken matches a directive's line, parameters.NAME or textures.NAME, a word with or without a leading dot, or a brace.
	wgslToken = regexp.MustCompile(`(?m)^[ \t]*#.*|(?:parameters|textures)\.[\pL\d_]+|\.?[\pL\d_]+|[{}]`)
	// wgslDeclaration matches the end of the text that comes before a declared name.
	wgslDeclaration = regexp.MustCompile(`\b(?:fn|const|struct|alias|var\s*<[^>]*>)\s*$`)
)

// maxKeywordBytes is how far before a name wgslDeclaration looks.
const maxKeywordBytes = 64

// userSource is a user's WGSL without its comments. Every line is where it was in the file.
type userSource struct {
	path, text string
	tokens     [][]int // the start and the end of each
}

// rewrite returns a user's file as a module that can share a shader with Scarp's code and with other users' files.
// It gives every top-level declaration a unique name, and replaces parameters and textures with some expressions.
//
// Lines stay where they are, so the compiler's errors point into the user's file. It reports the mistakes
// that the compiler would blame on Scarp's code, such as an unclosed brace or a wrong signature.
func (k *functionKind) rewrite(file wgsl.File, number int, expressions map[string]string) (string, error) {
	text := wgslcomment.Replace(strings.TrimPrefix(file.Text, "\ufeff"), func(c string) string { return " " + strings.Repeat("\n", strings.Count(c, "\n")) })
	source := userSource{file.Path, text, wgslToken.FindAllStringIndex(text, -1)}
	declared, isMember, err := source.declarations(k)
	if err != nil {
		return "", err
	}

	var out strings.Builder
	copied := 0
	for _, token := range source.tokens {
		start, word := token[0], text[token[0]:token[1]]
		var replacement string
		switch {
		case expressions != nil && (strings.HasPrefix(word, "parameters.") || strings.HasPrefix(word, "textures.")):
			replacement = expressions[word]
			if replacement == "" {
				return "", source.errorf(start, "the material has no %s; it has %s", word, listNames(expressions))
			}
		case word == k.name:
			replacement = k.name + "_" + strconv.Itoa(number)
		case declared[word]:
			replacement = fmt.Sprintf("%s_in_%s_%d", word, k.name, number)
		}
		if replacement != "" && !isMember[start] {
			out.WriteString(text[copied:start] + replacement)
			copied = token[1]
		}
	}
	return out.String() + text[copied:], nil
}

// declarations returns the names that are declared at the top level, and the offsets at which structs' members are declared.
// It checks that the file is complete, and has a function of some kind.
func (s *userSource) declarations(k *functionKind) (names map[string]bool, isMember map[int]bool, err error) {
	names, isMember = map[string]bool{}, map[int]bool{}
	var openBraces []int
	keyword := "" // of the declaration that is being read
	for _, token := range s.tokens {
		start, end := token[0], token[1]
		word, before := s.text[start:end], s.text[max(start-maxKeywordBytes, 0):start]
		switch {
		case word == "{":
			openBraces = append(openBraces, start)
		case word == "}" && len(openBraces) == 0:
			return nil, nil, s.errorf(start, "this } closes nothing")
		case word == "}":
			openBraces = openBraces[:len(openBraces)-1]
		case len(openBraces) > 0:
			isMember[start] = strings.HasPrefix(keyword, "struct") && strings.HasPrefix(strings.TrimLeft(s.text[end:], " \t"), ":")
		case wgslDeclaration.MatchString(before):
			keyword, names[word] = wgslDeclaration.FindString(before), true
			if word == k.name && !k.pattern.MatchString(s.text[end:]) {
				return nil, nil, s.errorf(start, "this must be fn %s%s", k.name, k.signature)
			}
		}
	}
	if len(openBraces) > 0 {
		return nil, nil, s.errorf(openBraces[len(openBraces)-1], "this { is never closed")
	}
	if !names[k.name] {
		return nil, nil, s.errorf(0, "there is no fn %s%s", k.name, k.signature)
	}
	if trimmed := strings.TrimSpace(s.text); !strings.HasSuffix(trimmed, "}") && !strings.HasSuffix(trimmed, ";") {
		return nil, nil, s.errorf(len(strings.TrimRight(s.text, " \t\r\n")), "the file ends in the middle of a declaration")
	}
	return names, isMember, nil
}

// errorf returns an error at the line of a byte offset.
func (s *userSource) errorf(offset int, format string, args ...any) error {
	return &wgsl.Error{Path: s.path, Line: 1 + strings.Count(s.text[:offset], "\n"), Message: fmt.Sprintf(format, args...)}
}

func listNames(expressions map[string]string) string {
	if len(expressions) == 0 {
		return "no parameters or textures"
	}
	return strings.Join(slices.Sorted(maps.Keys(expressions)), ", ")
}
