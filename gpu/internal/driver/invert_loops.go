//go:build cgo

package driver

import (
	"regexp"
	"strings"
)

var (
	wgslComment     = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)`)
	loopKeyword     = regexp.MustCompile(`\b(?:for|while)\b`)
	continueKeyword = regexp.MustCompile(`\bcontinue\b`)
	functionHead    = regexp.MustCompile(`\bfn\s+([\pL\d_]+)[^{]*\{`)
	identifier      = regexp.MustCompile(`[\pL\d_]+`)
)

// invertLoops rewrites the `for` and `while` loops of WGSL to test their conditions at the end too, which does not change
// what they do. Mesa's software adapter leaves a loop only at the end of its body. After a test at the start has failed, it runs
// the whole body once more with all SIMD lanes masked, and nested loops multiply that waste.
//
//	for (init; condition; step) { body }
//	{ init; loop { if !(condition) { break; } { body } step; if !(condition) { break; } } }
//
// The first test must stay inside the loop. With one exit at the end, Mesa 22.3 gives the lanes that left early
// the values of the last iteration that any lane ran.
//
// A loop stays as it is if its condition may have an effect, or if it has a `continue`. That would need a `continuing` block,
// which Mesa moves back to the start.
func invertLoops(source string) string {
	source = wgslComment.ReplaceAllString(source, " ")
	inverted, _ := functionsOf(source).invertBlock(source)
	return inverted
}

// functions holds the text of a shader's functions, from the start of each one's body.
type functions map[string]string

func functionsOf(source string) functions {
	found := functions{}
	for _, at := range functionHead.FindAllStringSubmatchIndex(source, -1) {
		found[source[at[2]:at[3]]] = source[at[1]:]
	}
	return found
}

// hasNoEffect reports whether an expression calls only built-in functions without effects, and functions that return such an expression.
func (f functions) hasNoEffect(expression string, depth int) bool {
	const maxDepth = 8 // which also ends the recursion that an invalid shader could have
	for _, name := range identifier.FindAllString(expression, -1) {
		body, declared := f[name]
		statement, _, _ := strings.Cut(body, ";")
		returned, returns := strings.CutPrefix(strings.TrimSpace(statement), "return ")
		if strings.HasPrefix(name, "atomic") || name == "workgroupUniformLoad" || declared && (!returns || depth >= maxDepth || !f.hasNoEffect(returned, depth+1)) {
			return false
		}
	}
	return true
}

// invertBlock also reports whether the text has a `continue` outside its `for` and `while` loops.
func (f functions) invertBlock(text string) (inverted string, continues bool) {
	var out strings.Builder
	for keyword := loopKeyword.FindStringIndex(text); keyword != nil; keyword = loopKeyword.FindStringIndex(text) {
		header, rest, _ := strings.Cut(text[keyword[1]:], "{") // no expression contains a brace
		end := closingBrace(rest)
		if end < 0 {
			break
		}
		before := text[:keyword[0]]
		continues = continues || continueKeyword.MatchString(before)
		body, bodyContinues := f.invertBlock(rest[:end])
		if initialiser, condition, step := loopClauses(header); bodyContinues || condition == "" || !f.hasNoEffect(condition, 0) {
			out.WriteString(text[:keyword[1]] + header + "{" + body + "}")
		} else {
			exit := "if !(" + condition + ") { break; }"
			out.WriteString(before + "{ " + initialiser + "; loop { " + exit + " {" + body + "} " + step + "; " + exit + " } }")
		}
		text = rest[end+1:]
	}
	return out.String() + text, continues || continueKeyword.MatchString(text)
}

// loopClauses splits what stands between a loop's keyword and its body.
func loopClauses(header string) (initialiser, condition, step string) {
	header = strings.TrimSpace(header)
	clauses := strings.Split(strings.TrimSuffix(strings.TrimPrefix(header, "("), ")"), ";")
	if len(clauses) != 3 {
		return "", header, ""
	}
	return clauses[0], strings.TrimSpace(clauses[1]), clauses[2]
}

// closingBrace returns the index of the brace that ends the block that a text starts in, or -1.
func closingBrace(text string) int {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}
