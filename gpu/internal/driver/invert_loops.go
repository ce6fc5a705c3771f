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
)

// invertLoops rewrites the `for` and `while` loops of WGSL to test their conditions at the end, which does not change
// what they do. Mesa's software adapter leaves a loop only at the end of its body. After a test at the start has failed, it runs
// the whole body once more with all SIMD lanes masked, and nested loops multiply that waste.
//
//	for (init; condition; step) { body }
//	{ init; if (condition) { loop { { body } step; if !(condition) { break; } } } }
//
// A loop with a `continue` stays as it is. That would need a `continuing` block, which Mesa moves back to the start.
func invertLoops(source string) string {
	inverted, _ := invertBlock(wgslComment.ReplaceAllString(source, " "))
	return inverted
}

// invertBlock also reports whether the text has a `continue` outside its `for` and `while` loops.
func invertBlock(text string) (inverted string, continues bool) {
	var out strings.Builder
	for keyword := loopKeyword.FindStringIndex(text); keyword != nil; keyword = loopKeyword.FindStringIndex(text) {
		header, rest, _ := strings.Cut(text[keyword[1]:], "{") // no expression contains a brace
		end := closingBrace(rest)
		if end < 0 {
			break
		}
		before := text[:keyword[0]]
		continues = continues || continueKeyword.MatchString(before)
		body, bodyContinues := invertBlock(rest[:end])
		if initialiser, condition, step := loopClauses(header); bodyContinues || condition == "" {
			out.WriteString(text[:keyword[1]] + header + "{" + body + "}")
		} else {
			out.WriteString(before + "{ " + initialiser + "; if (" + condition + ") { loop { {" + body + "} " + step + "; if !(" + condition + ") { break; } } } }")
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
