package scrub

import (
	"bytes"
	"iter"
	"strings"
)

// cutLine splits off a line that ends in LF, CRLF or CR, and trims it.
func cutLine(data []byte) (line string, rest []byte) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		return string(bytes.TrimSpace(data)), nil
	} else if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		end++
	}
	return string(bytes.TrimSpace(data[:end])), data[end+1:]
}

// nextLine is [cutLine] for the next line that is not blank. It is empty at the end.
func nextLine(data []byte) (line string, rest []byte) {
	for rest = data; line == "" && len(rest) > 0; {
		line, rest = cutLine(rest)
	}
	return line, rest
}

// cutWord splits off the first word of a line. The rest starts at the next word.
func cutWord(line string) (word, rest string) {
	line = strings.TrimLeft(line, " \t")
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		return line[:end], strings.TrimLeft(line[end:], " \t")
	}
	return line, ""
}

// cutComment splits a line at the first word that starts with #. If the line is a name, the # must be a word of its own,
// since 3ds Max has names such as "Material #25".
func cutComment(line string, isName bool) (before, comment string) {
	if !strings.Contains(line, "#") {
		return line, ""
	}
	for rest := line; rest != ""; {
		word, next := cutWord(rest)
		if word == "#" || !isName && strings.HasPrefix(word, "#") {
			return strings.TrimRight(line[:len(line)-len(rest)], " \t"), strings.TrimLeft(rest, "# \t")
		}
		rest = next
	}
	return line, ""
}

// statements yields the keyword and the rest of each statement of an OBJ or MTL file, with continued lines joined.
// A comment's keyword is #.
func statements(data []byte) iter.Seq2[string, string] {
	return func(yield func(keyword, rest string) bool) {
		for line, rest := nextLine(bytes.TrimPrefix(data, []byte("\ufeff"))); line != ""; line, rest = nextLine(rest) {
			if line[0] == '#' {
				line = "# " + strings.TrimLeft(line, "#")
			} else if strings.HasSuffix(line, `\`) {
				var joined strings.Builder
				for ; strings.HasSuffix(line, `\`); line, rest = nextLine(rest) {
					joined.WriteString(line[:len(line)-1] + " ")
				}
				line = joined.String() + line
			}
			if !yield(cutWord(line)) {
				return
			}
		}
	}
}
