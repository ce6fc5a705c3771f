package scrub

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// obj keeps vertices, faces, smoothing groups and the choice of materials. It drops the names of objects and groups.
func (c *modelCopy) obj(data []byte) ([]byte, error) {
	renamed := map[string]string{}
	for i, m := range c.model.Materials {
		renamed[m.Name] = c.names[i]
	}
	var body bytes.Buffer
	var comments, libraries []string
	chosen, written := "", "" // a material is named only once a face uses it
	for keyword, rest := range statements(data) {
		rest, comment := cutComment(rest, keyword == "usemtl" || keyword == "mtllib" || keyword == "#")
		switch keyword {
		case "#":
			comments = append(comments, rest)
		case "mtllib":
			for _, reference := range libraryName.FindAllString(rest, -1) {
				if name := c.locate(c.name, unquote(reference)); name != "" && !slices.Contains(libraries, name) {
					libraries = append(libraries, name)
				}
			}
		case "usemtl":
			chosen = renamed[unquote(rest)]
		case "s":
			rest, _ = cutWord(rest)
			fallthrough
		case "v", "vt", "vn", "f":
			if keyword == "f" && chosen != written {
				written = chosen
				fmt.Fprintf(&body, "usemtl %s\n", quote(chosen))
			}
			body.WriteString(keyword + " " + rest + "\n")
		}
		if comment != "" {
			comments = append(comments, comment)
		}
	}
	head := asComments("#", Notices(comments))
	libraries, err := c.addLibraries(libraries)
	for _, name := range libraries {
		head = fmt.Appendf(head, "mtllib %s\n", name)
	}
	return append(head, body.Bytes()...), err
}

// libraryName matches one of a list of files whose names may hold spaces, by its extension.
var libraryName = regexp.MustCompile(`(?i)\S.*?(\.mtl"*([ \t]|$)|$)`)

func unquote(name string) string { return strings.Trim(name, " \t\"") }

// quote formats a material's name so that it reads back the same. No material is written as Blender does, "(null)".
func quote(name string) string {
	if name == "" {
		return "(null)"
	} else if strings.HasSuffix(name, `\`) || strings.HasSuffix(name, "#") || strings.HasPrefix(name, "#") {
		return `"` + name + `"`
	}
	return name
}
