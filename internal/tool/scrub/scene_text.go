package scrub

import (
	"bytes"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
)

// WGSL returns a shader without its comments, except for notices.
func WGSL(data []byte) []byte {
	var comments []string
	code := wgslcomment.Replace(string(bytes.TrimPrefix(data, []byte("\ufeff"))), func(comment string) string {
		for _, line := range splitLines(comment) {
			comments = append(comments, strings.TrimSuffix(strings.TrimLeft(line, "/* \t"), "*/"))
		}
		return " "
	})
	out := asComments("//", Notices(comments))
	for line := range strings.Lines(code) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			out = append(out, line+"\n"...)
		}
	}
	return out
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
