package tomledit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Literal returns a bool, a number, a string or a list of those as TOML.
func Literal(value any) string {
	text, _ := toml.Marshal(map[string]any{"v": value}) // TOML can hold them all
	return strings.TrimSpace(strings.TrimPrefix(string(text), "v = "))
}

// Quote returns a name as it is written in a key.
func Quote(name string) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if name != "" && strings.Trim(name, bare) == "" {
		return name
	}
	return Literal(name)
}

// AddTable adds an empty table, unless the text has that table or a key in it.
func (f *File) AddTable(path []string) {
	switch {
	case f.find(keyOf(path)) != nil, f.under(keyOf(path)) != nil:
	case f.tableFor(path).kind == inline:
		f.addPair(path).open(inline)
	default:
		f.addSection(path, f.afterRelatives(path))
	}
}

// AddMember adds an empty table to a list, before the member with an index or else at the end. Like the members that
// follow it, it can be found by its index only once the text has been parsed again.
func (f *File) AddMember(list []string, before int) {
	next := f.find(keyOf(list) + "." + strconv.Itoa(before))
	path := append(slices.Clone(list), "new")
	found := f.find(keyOf(list))
	if found == nil && f.tableFor(list).kind == inline {
		found = []*node{f.addPair(list).open(array)}
	}
	if found != nil {
		at := len(found[0].children)
		if next != nil {
			at = slices.Index(found[0].children, next[0])
		}
		f.insert(found[0], at, &node{path: path}).open(inline)
		return
	}
	at := f.afterRelatives(path)
	if next != nil {
		at = slices.Index(f.sections, next[0])
	}
	f.lengths[keyOf(list)]++
	n := f.addSection(path, at)
	n.head = "[" + n.head + "]"
}

func (n *node) open(kind kind) *node {
	n.kind, n.value, n.closing = kind, "{", "}"
	if kind == array {
		n.value, n.closing = "[", "]"
	}
	return n
}

// tableFor returns the innermost section or inline table that a path leads through.
func (f *File) tableFor(path []string) *node {
	for depth := len(path) - 1; depth > 0; depth-- {
		for _, n := range f.find(keyOf(path[:depth])) {
			if n.kind >= inline && slices.Equal(n.path, path[:depth]) {
				return n
			}
		}
	}
	return f.sections[0]
}

// nearest returns the index of the last of the nodes that share the most names with a path, and the number of those.
func nearest(nodes []*node, path []string) (index, shared int) {
	index = -1
	for i, n := range nodes {
		count := 0
		for count < min(len(path), len(n.path)) && path[count] == n.path[count] {
			count++
		}
		if !n.removed && count >= shared {
			index, shared = i, count
		}
	}
	return index, shared
}

// afterRelatives returns the index for a new section: after those that share the most of its path, or else at the end.
func (f *File) afterRelatives(path []string) int {
	if index, shared := nearest(f.sections, path); shared > 0 {
		return index + 1
	}
	return len(f.sections)
}

// addPair adds a key whose value is yet to be given.
func (f *File) addPair(path []string) *node {
	table := f.tableFor(path)
	sibling, dotted := nearest(table.children, path)
	if table.kind == section && len(path) > len(table.path)+1 {
		// A dotted key cannot add to a table that a header has implied, and one at the top is better under a header.
		if _, implied := nearest(f.sections[1:], path[:len(path)-1]); max(implied, 1) > max(dotted, len(table.path)) {
			own := path[:max(implied, 1)]
			table, sibling = f.addSection(own, f.afterRelatives(own)), -1
		}
	}
	var names []string
	for _, name := range path[len(table.path):] {
		names = append(names, Quote(name))
	}
	return f.insert(table, sibling+1, f.index(&node{path: path, head: keyOf(names) + " = "}))
}

// insert makes a node a child of another, on a line of its own if its neighbour has one.
func (f *File) insert(parent *node, at int, n *node) *node {
	var neighbour *node
	for i, child := range parent.children {
		if !child.removed && (i < at || neighbour == nil) {
			neighbour = child
		}
	}
	n.parent = parent
	switch {
	case parent.kind == section && neighbour == nil:
		n.lead, n.trail, n.startsLine = parent.indent(), f.newline, true
	case neighbour != nil && neighbour.startsLine && neighbour.endsLine():
		n.lead, n.trail, n.startsLine = neighbour.indent(), f.newline, true
	case neighbour == nil && parent.closing == "}":
		n.lead, parent.closing = " ", " }"
	default:
		n.lead = " "
	}
	parent.children = slices.Insert(parent.children, at, n)
	return n
}

// addSection puts a header at a place among the sections, with a blank line before it.
func (f *File) addSection(path []string, at int) *node {
	var names []string
	for i, name := range path {
		if f.lengths[keyOf(path[:i])] == 0 { // a header has no indices
			names = append(names, Quote(name))
		}
	}
	n := &node{kind: section, path: path, head: "[" + keyOf(names) + "]", trail: f.newline, startsLine: true}
	// Comments that a blank line or the end of the file follows belong to what is above them.
	if at == len(f.sections) {
		n.lead, f.tail = f.tail, ""
	} else if next, blank := f.sections[at], strings.LastIndex(f.sections[at].lead, "\n"+f.newline); blank >= 0 {
		n.lead, next.lead = next.lead[:blank+1], next.lead[blank+1:]
	}
	if !strings.HasSuffix("\n"+n.lead, "\n"+f.newline) {
		n.lead += f.newline
	}
	f.sections = slices.Insert(f.sections, at, f.index(n))
	return n
}
