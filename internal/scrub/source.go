package scrub

import (
	"bytes"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// WGSL returns a shader without its comments. Block comments nest (WGSL specification, "Comments").
func WGSL(data []byte) []byte {
	const lineBreaks = "\n\v\f\r\u0085\u2028\u2029"
	var code strings.Builder
	var comments []string
	for text := strings.TrimPrefix(string(data), "\ufeff"); text != ""; {
		length := 1
		switch {
		case strings.HasPrefix(text, "//"):
			if length = strings.IndexAny(text, lineBreaks); length < 0 {
				length = len(text)
			}
		case strings.HasPrefix(text, "/*"):
			length = blockCommentLength(text)
			code.WriteByte(' ')
		default:
			code.WriteByte(text[0])
		}
		if length > 1 {
			for _, line := range splitLines(text[:length]) {
				comments = append(comments, strings.TrimSuffix(strings.TrimLeft(line, "/* \t"), "*/"))
			}
		}
		text = text[length:]
	}
	out := asComments("//", Notices(comments))
	for line := range strings.Lines(code.String()) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			out = append(out, line+"\n"...)
		}
	}
	return out
}

func blockCommentLength(text string) (length int) {
	for depth := 0; length < len(text); {
		switch rest := text[length:]; {
		case strings.HasPrefix(rest, "/*"):
			depth, length = depth+1, length+2
		case strings.HasPrefix(rest, "*/"):
			if depth, length = depth-1, length+2; depth == 0 {
				return length
			}
		default:
			length++
		}
	}
	return length
}

// TOMLNotices returns the notices among a scene file's comments, as comments.
func TOMLNotices(data []byte) []byte {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(bytes.TrimPrefix(data, []byte("\ufeff")))
	var comments []string
	for parser.NextExpression() {
		for node := parser.Expression(); node != nil; node = node.Next() { // a comment may follow on the same line
			if node.Kind == unstable.Comment {
				comments = append(comments, strings.TrimLeft(string(node.Data), "#"))
			}
		}
	}
	return asComments("#", Notices(comments))
}
