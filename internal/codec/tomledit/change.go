package tomledit

import (
	"slices"
	"strconv"
	"strings"
)

// find returns the nodes with a key. A quoted name with a dot in it can make them several.
func (f *File) find(key string) (found []*node) {
	for _, n := range f.byKey[key] {
		if !n.removed {
			found = append(found, n)
		}
	}
	return found
}

// HasValue reports whether a key has a value other than a table.
func (f *File) HasValue(key string) bool {
	found := f.find(key)
	return found != nil && found[0].kind < inline
}

// Set gives the key with a path a value: a scalar or an array of numbers, as TOML with ", " between elements.
// A new key goes after the keys that share the most of its path, and is written in their style.
func (f *File) Set(path []string, literal string) {
	found := f.find(keyOf(path))
	if found == nil {
		f.addPair(path).value = requote(literal, f.quote)
	}
	for _, n := range found {
		f.replace(n, literal)
	}
}

func (f *File) replace(n *node, literal string) {
	if numbers := strings.Split(strings.Trim(literal, "[]"), ", "); literal[0] == '[' && n.kind == array && len(numbers) == len(n.children) {
		for i, element := range n.children {
			if !sameNumber(element.value, numbers[i]) {
				element.value = numbers[i]
			}
		}
		return
	}
	f.hoist(n, n.innerComments())
	n.kind, n.value, n.children, n.closing = scalar, requote(literal, n.value[0]), nil, ""
}

func sameNumber(a, b string) bool {
	x, errA := strconv.ParseFloat(strings.ReplaceAll(a, "_", ""), 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x == y
}

// requote puts a string between double quotes, if those are wanted and it needs no escapes.
func requote(literal string, quote byte) string {
	if quote == '"' && literal[0] == '\'' && !strings.ContainsAny(literal, `"\`) {
		return `"` + literal[1:len(literal)-1] + `"`
	}
	return literal
}

// Nest moves a key's value down to a name under it, as from a = 1 to a.name = 1, so that other keys can join it.
func (f *File) Nest(key, name string) {
	for _, n := range f.find(key) {
		written := strings.TrimRight(n.head, " \t=")
		n.head, n.path = written+"."+Quote(name)+n.head[len(written):], append(n.path, name)
		f.index(n)
	}
	delete(f.byKey, key)
}

// Delete removes a key and its value. Comments on it stay.
func (f *File) Delete(key string) {
	for _, n := range f.find(key) {
		f.remove(n)
	}
}

// DeleteIfEmpty removes a table's header if there is no key or comment on it or under it.
func (f *File) DeleteIfEmpty(key string) {
	for _, n := range f.find(key) {
		at := slices.Index(f.sections, n)
		if at < 0 || n.lastChild() != nil {
			continue
		}
		var below strings.Builder
		n.writeChildren(&below)
		if at+1 < len(f.sections) {
			below.WriteString(f.sections[at+1].lead)
		} else {
			below.WriteString(f.tail)
		}
		if !strings.Contains(n.trail+below.String(), "#") {
			f.remove(n)
		}
	}
}

// DeleteTable removes a table or a list's member with all its keys. Comments stay, and other members keep their index.
func (f *File) DeleteTable(key string) {
	for _, n := range f.under(key) {
		if !n.removed {
			f.remove(n)
		}
	}
}

// under lists a key's nodes and those of all the keys in it, each before its children.
func (f *File) under(key string) (found []*node) {
	var visit func(nodes []*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if !n.removed && strings.HasPrefix(keyOf(n.path)+".", key+".") {
				found = append(found, n)
			}
			visit(n.children)
		}
	}
	visit(f.sections)
	return found
}

func (f *File) remove(n *node) {
	if n.kind == section {
		n.lead = strings.TrimRight(n.lead, " \t") + f.lines(n.indent(), commentsIn(n.trail))
		if !strings.Contains(n.lead, "#") { // the blank line before it goes too
			n.lead = ""
		}
		n.head, n.trail, n.removed = "", "", true
		return
	}
	comments := append(n.innerComments(), commentsIn(n.gap)...)
	switch {
	case n.startsLine && n.endsLine():
		n.lead = strings.TrimRight(n.lead, " \t") + f.lines(n.indent(), append(comments, commentsIn(n.trail)...))
	case n.endsLine():
		f.hoist(n, comments)
		n.lead = n.trail
	default: // the next on the line moves up
		f.hoist(n, comments)
		later := n.parent.children[slices.Index(n.parent.children, n)+1:]
		if i := slices.IndexFunc(later, func(next *node) bool { return !next.removed || next.lead != "" }); i >= 0 && !later[i].removed {
			later[i].lead, later[i].startsLine, n.lead = n.lead, n.startsLine, ""
		}
		n.lead = strings.TrimRight(n.lead, " \t")
	}
	n.discard()
}

func (n *node) discard() {
	for _, child := range n.children {
		child.discard()
	}
	n.removed, n.children = true, nil
}

// hoist puts comments on lines of their own, above the line that a node is on.
func (f *File) hoist(n *node, comments []string) {
	for !n.startsLine {
		n = n.parent
	}
	n.lead = strings.TrimRight(n.lead, " \t") + f.lines(n.indent(), comments) + n.indent()
}

func (f *File) lines(indent string, comments []string) (text string) {
	for _, comment := range comments {
		text += indent + comment + f.newline
	}
	return text
}

// innerComments returns the comments between a value's brackets.
func (n *node) innerComments() []string {
	if n.kind == scalar {
		return nil
	}
	comments := commentsIn(n.value)
	for _, child := range n.children {
		comments = append(comments, commentsIn(child.lead)...)
		if !child.removed {
			comments = append(append(comments, child.innerComments()...), commentsIn(child.gap+child.trail)...)
		}
	}
	return append(comments, commentsIn(n.closing)...)
}

// commentsIn returns the comments in a text, which must contain no strings.
func commentsIn(text string) (comments []string) {
	for _, line := range strings.Split(text, "\n") {
		if at := strings.IndexByte(line, '#'); at >= 0 {
			comments = append(comments, strings.TrimSuffix(line[at:], "\r"))
		}
	}
	return comments
}
