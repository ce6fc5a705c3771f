// Package wgslcomment finds the comments in WGSL source. Block comments nest (WGSL specification, "Comments").
package wgslcomment

import "strings"

const lineBreaks = "\n\v\f\r\u0085\u2028\u2029"

// Replace returns source with each comment, markers included, replaced by the result of calling with on it.
func Replace(source string, with func(comment string) string) string {
	var out strings.Builder
	for source != "" {
		length := commentLength(source)
		if length == 0 {
			out.WriteByte(source[0])
		} else {
			out.WriteString(with(source[:length]))
		}
		source = source[max(length, 1):]
	}
	return out.String()
}

// commentLength returns the length of the comment that a text starts with, or 0.
func commentLength(text string) (length int) {
	if strings.HasPrefix(text, "//") {
		if end := strings.IndexAny(text, lineBreaks); end >= 0 {
			return end
		}
		return len(text)
	}
	for depth := 0; length < len(text); {
		switch rest := text[length:]; {
		case strings.HasPrefix(rest, "/*"):
			depth, length = depth+1, length+2
		case depth == 0:
			return 0
		case strings.HasPrefix(rest, "*/"):
			depth, length = depth-1, length+2
			if depth == 0 {
				return length
			}
		default:
			length++
		}
	}
	return length
}
