// Package tomledit changes values in a TOML text and leaves the rest of it as it was: comments, order, spacing,
// line endings and the spelling of other values. It parses the text into a concrete syntax tree, which holds every byte.
//
// A key is the names of a value's tables and its own, joined by dots. The members of a list are named by their index.
package tomledit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// File is a TOML text that is being edited.
type File struct {
	sections []*node            // the first holds the pairs that come before any header
	tail     string             // blank lines and comments after the last pair
	byKey    map[string][]*node // includes removed nodes
	lengths  map[string]int     // of the lists that are written with [[headers]]

	bom, newline string
	unterminated bool // the last line has no line break
	quote        byte // the quotation mark of the first string, or 0
}

type kind int

const (
	scalar  kind = iota
	array        // in square brackets
	inline       // a table in braces
	section      // a header with the pairs under it
)

// node is a section, a key with its value, or an element of an array. Its strings are its text, in order.
type node struct {
	lead     string // white space and comments
	head     string // the header; or the key, its equals sign and the space around that
	value    string // a scalar, or an opening bracket
	children []*node
	closing  string // white space, comments and the closing bracket
	gap      string // white space and comments before a comma
	trail    string // the rest of the line, if that is only white space or a comment

	kind          kind
	path          []string
	parent        *node
	startsLine    bool
	trailingComma bool // after the last child
	removed       bool // only its lead is still written
}

const byteOrderMark = "\ufeff"

// Parse reads a text whose syntax is valid.
func Parse(text string) (*File, error) {
	f := &File{byKey: map[string][]*node{}, lengths: map[string]int{}, newline: "\n", sections: []*node{{kind: section}}}
	if rest, ok := strings.CutPrefix(text, byteOrderMark); ok {
		f.bom, text = byteOrderMark, rest
	}
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		f.newline = "\r\n"
	}
	f.unterminated = text != "" && !strings.HasSuffix(text, "\n")
	if f.unterminated {
		text += f.newline
	}
	r := reader{File: f, text: text}
	var parser unstable.Parser
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			r.child(f.sections[len(f.sections)-1], expression).trail = r.restOfLine()
		} else {
			r.header(expression)
		}
	}
	f.tail = text[r.at:]
	return f, parser.Error()
}

// reader follows the parser through the text, and collects the white space and comments that the parser skips.
type reader struct {
	*File
	text string
	at   int
}

func (r *reader) upTo(end int) string {
	text := r.text[r.at:end]
	r.at = end
	return text
}

// nextToken returns the offset after any white space and comments.
func (r *reader) nextToken() int {
	for at := r.at; ; at++ {
		if r.text[at] == '#' {
			at += strings.IndexByte(r.text[at:], '\n')
		} else if strings.IndexByte(" \t\r\n", r.text[at]) < 0 {
			return at
		}
	}
}

// afterSpace returns the offset after any spaces and tabs at an offset.
func (r *reader) afterSpace(at int) int {
	return len(r.text) - len(strings.TrimLeft(r.text[at:], " \t"))
}

// restOfLine consumes the rest of the line, unless it has another token.
func (r *reader) restOfLine() string {
	if strings.IndexByte("#\r\n", r.text[r.afterSpace(r.at)]) < 0 {
		return ""
	}
	return r.upTo(r.at + strings.IndexByte(r.text[r.at:], '\n') + 1)
}

func (r *reader) header(header *unstable.Node) {
	n, end := &node{kind: section, startsLine: true, lead: r.upTo(r.nextToken())}, 0
	for names := header.Key(); names.Next(); {
		name := names.Node()
		n.path, end = append(n.path, string(name.Data)), int(name.Raw.Offset+name.Raw.Length)
		key := keyOf(n.path)
		if header.Kind == unstable.ArrayTable && names.IsLast() {
			r.lengths[key]++
		}
		if r.lengths[key] > 0 {
			n.path = append(n.path, strconv.Itoa(r.lengths[key]-1))
		}
	}
	end = r.afterSpace(end) + 1
	if header.Kind == unstable.ArrayTable {
		end++
	}
	n.head = r.upTo(end)
	n.trail = r.restOfLine()
	r.sections = append(r.sections, r.index(n))
}

// child reads a pair or an element.
func (r *reader) child(parent *node, value *unstable.Node) *node {
	n := &node{parent: parent, path: slices.Clone(parent.path), lead: r.upTo(r.nextToken())}
	before := strings.TrimRight(r.text[:r.at], " \t")
	n.startsLine = before == "" || strings.HasSuffix(before, "\n")
	if value.Kind == unstable.KeyValue {
		end := 0
		for names := value.Key(); names.Next(); {
			name := names.Node()
			n.path, end = append(n.path, string(name.Data)), int(name.Raw.Offset+name.Raw.Length)
		}
		n.head, value = r.upTo(r.afterSpace(r.afterSpace(end)+len("="))), value.Value()
	} else {
		n.path = append(n.path, strconv.Itoa(len(parent.children)))
	}
	parent.children = append(parent.children, r.index(n))
	switch value.Kind {
	case unstable.Array:
		r.brackets(n, array, value)
	case unstable.InlineTable:
		r.brackets(n, inline, value)
	default:
		n.value = r.upTo(r.at + int(value.Raw.Length))
		if r.quote == 0 && value.Kind == unstable.String {
			r.quote = n.value[0]
		}
	}
	return n
}

func (r *reader) brackets(n *node, kind kind, value *unstable.Node) {
	n.kind, n.value = kind, r.upTo(r.at+1)
	n.value += r.restOfLine()
	for children := value.Children(); children.Next(); {
		child, next := r.child(n, children.Node()), r.nextToken()
		n.trailingComma = r.text[next] == ','
		if n.trailingComma {
			child.gap = r.upTo(next)
			r.at++
		}
		child.trail = r.restOfLine()
	}
	n.closing = r.upTo(r.nextToken() + 1)
}

func keyOf(path []string) string { return strings.Join(path, ".") }

func (f *File) index(n *node) *node {
	key := keyOf(n.path)
	f.byKey[key] = append(f.byKey[key], n)
	return n
}

// String returns the text as it is now.
func (f *File) String() string {
	var text strings.Builder
	text.WriteString(f.bom)
	for _, s := range f.sections {
		text.WriteString(s.lead + s.head + s.trail)
		s.writeChildren(&text)
	}
	text.WriteString(f.tail)
	if f.unterminated {
		return strings.TrimSuffix(strings.TrimSuffix(text.String(), "\n"), "\r")
	}
	return text.String()
}

func (n *node) writeChildren(text *strings.Builder) {
	last := n.lastChild()
	for _, child := range n.children {
		text.WriteString(child.lead)
		if child.removed {
			continue
		}
		text.WriteString(child.head + child.value)
		child.writeChildren(text)
		text.WriteString(child.closing + child.gap)
		if n.kind != section && (child != last || n.trailingComma) {
			text.WriteString(",")
		}
		text.WriteString(child.trail)
	}
}

// lastChild returns the last child that has not been removed, or nil.
func (n *node) lastChild() *node {
	for i := len(n.children) - 1; i >= 0; i-- {
		if !n.children[i].removed {
			return n.children[i]
		}
	}
	return nil
}

func (n *node) endsLine() bool { return strings.HasSuffix(n.trail, "\n") }

// indent is the white space before a node that starts a line.
func (n *node) indent() string { return n.lead[strings.LastIndexByte(n.lead, '\n')+1:] }
