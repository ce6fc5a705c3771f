//go:build cgo

package driver

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"
)

func (d *Device) compile(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	if d.info.Software && d.info.Backend == wgpu.BackendTypeVulkan.String() {
		inverted := wgpu.ShaderModuleWGSLDescriptor{Code: invertLoops(desc.WGSLDescriptor.Code)}
		if module, err := d.raw.CreateShaderModule(&wgpu.ShaderModuleDescriptor{Label: desc.Label, WGSLDescriptor: &inverted}); err == nil {
			return module, nil
		}
		// The error must be reported in the source as it was written.
	}
	module, err := d.raw.CreateShaderModule(desc)
	if err != nil {
		return nil, parseDiagnostic(err.Error())
	}
	return module, nil
}

// The native compiler, naga, reports an error only as formatted text: a title, "┌─ label:line:column", an excerpt
// of the source with carets under the error, and, for a validation error, a chain of causes.
var (
	diagnosticPosition = regexp.MustCompile(`┌─ .*:(\d+):(\d+)`)
	diagnosticTitle    = regexp.MustCompile(`(?m)parsing error: (.+)$`)
	diagnosticLine     = regexp.MustCompile(`^\s*(\d+) │`)
	diagnosticExcerpt  = regexp.MustCompile(`(?s)^.*[│╰]─*[^\n]*\n`)
	diagnosticFunction = regexp.MustCompile(`^(?:Function \[\d+\] '(\w+)'|Entry point (\w+) at \w+) is invalid ?`)
)

// handleRewrites remove naga's handles, such as [12], from the causes. They index its internal tables and mean nothing to the user.
var handleRewrites = []struct {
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

// parseDiagnostic reduces one of naga's reports to a position and a message of one line.
func parseDiagnostic(report string) *CompileError {
	e := &CompileError{}
	if position := diagnosticPosition.FindStringSubmatch(report); position != nil {
		e.Line, _ = strconv.Atoi(position[1])
		e.Column, _ = strconv.Atoi(position[2])
	}
	if title := diagnosticTitle.FindStringSubmatch(report); title != nil {
		e.Message = title[1]
		return e
	}

	var context []string
	e.Message = strings.Join(strings.Fields(diagnosticExcerpt.ReplaceAllString(report, "")), " ")
	if function := diagnosticFunction.FindStringSubmatch(e.Message); function != nil {
		context, e.Message = append(context, "in "+function[1]+function[2]), e.Message[len(function[0]):]
	}
	for _, rewrite := range handleRewrites {
		e.Message = rewrite.pattern.ReplaceAllString(e.Message, rewrite.with)
	}
	if line, source := lastUnderlined(report); line > 0 {
		context, e.Line, e.Column = append(context, "at `"+source+"`"), line, 1
	}
	if context != nil {
		e.Message = strings.Join(context, ", ") + ": " + e.Message
	}
	return e
}

// lastUnderlined returns the last span of source in a validation report that has carets under it, and its line.
// The report's own position is only the start of the enclosing function.
func lastUnderlined(report string) (line int, source string) {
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
