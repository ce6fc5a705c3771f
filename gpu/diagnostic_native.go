//go:build !js

package gpu

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The native compiler draws its diagnostics: a headline, "┌─ label:line:column", the source
// with carets under what is at fault, and after a failed validation a chain of causes.
var (
	diagnosticPlace    = regexp.MustCompile(`┌─ .*:(\d+):(\d+)`)
	diagnosticTitle    = regexp.MustCompile(`(?m)parsing error: (.+)$`)
	diagnosticLine     = regexp.MustCompile(`^\s*(\d+) │`)
	diagnosticArt      = regexp.MustCompile(`(?s)^.*[│╰]─*[^\n]*\n`)
	diagnosticFunction = regexp.MustCompile(`^(?:Function \[\d+\] '(\w+)'|Entry point (\w+) at \w+) is invalid ?`)
)

// handleWordings replace the numbers by which the causes refer to the compiler's own tables.
var handleWordings = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(Expression|Call to) \[\d+\] is invalid `), ""},
	{regexp.MustCompile(`with \[\d+\] and \[\d+\]`), "with these operands"},
	{regexp.MustCompile(`\[(\d+)\] (to \w+) as expression \[\d+\]`), "$1 $2"},
	{regexp.MustCompile(`value \[\d+\] doesn't match the type \[\d+\]`), "doesn't match its parameter's type"},
	{regexp.MustCompile(`type of \[\d+\]`), "type of the value"},
	{regexp.MustCompile(`stored in \[\d+\]`), "stored in the variable"},
	{regexp.MustCompile(` Some\(\[\d+\]\)| \[\d+\]`), ""},
}

func parseDiagnostic(report string) *CompileError {
	e := &CompileError{}
	if place := diagnosticPlace.FindStringSubmatch(report); place != nil {
		e.Line, _ = strconv.Atoi(place[1])
		e.Column, _ = strconv.Atoi(place[2])
	}
	if title := diagnosticTitle.FindStringSubmatch(report); title != nil {
		e.Message = title[1]
		return e
	}

	var context []string
	e.Message = strings.Join(strings.Fields(diagnosticArt.ReplaceAllString(report, "")), " ")
	if function := diagnosticFunction.FindStringSubmatch(e.Message); function != nil {
		context, e.Message = append(context, "in "+function[1]+function[2]), e.Message[len(function[0]):]
	}
	for _, wording := range handleWordings {
		e.Message = wording.pattern.ReplaceAllString(e.Message, wording.with)
	}
	if line, source := lastMarked(report); line > 0 {
		context, e.Line, e.Column = append(context, "at `"+source+"`"), line, 1
	}
	if context != nil {
		e.Message = strings.Join(context, ", ") + ": " + e.Message
	}
	return e
}

// lastMarked returns the last piece of source in a validation report that has carets under it, and its line.
// The report's own place is only the start of the function at fault.
func lastMarked(report string) (line int, source string) {
	var above []rune
	current := 0
	for text := range strings.Lines(report) {
		runes := []rune(text)
		if number := diagnosticLine.FindStringSubmatch(text); number != nil {
			current, _ = strconv.Atoi(number[1])
			above = runes
		} else if start := slices.Index(runes, '^'); strings.Contains(text, " ^") && start < len(above) {
			line, source = current, string(above[start:min(start+strings.Count(text, "^"), len(above))])
		}
	}
	return line, source
}
