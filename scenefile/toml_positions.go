package scenefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keyPositions says where in a TOML text each dotted key first appears. A list's members have their index in the key.
type keyPositions struct {
	offsets  map[string]int
	newlines []int

	keys   int   // how many count against maxKeys
	over   error // the first limit that was exceeded
	overAt int   // the byte offset where it was
}

// line counts from 1, and is 0 for a key that is not there.
func (p keyPositions) line(key string) int {
	offset, ok := p.offsets[key]
	if !ok {
		return 0
	}
	return p.lineAt(offset)
}

func (p keyPositions) lineAt(offset int) int {
	before, _ := slices.BinarySearch(p.newlines, offset)
	return before + 1
}

// findKeyPositions scans a text as far as it is valid. It runs before decoding, and returns an error and its line if a limit is exceeded.
func findKeyPositions(text []byte) (p keyPositions, line int, err error) {
	p = keyPositions{offsets: map[string]int{}}
	for i, c := range text {
		if c == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	var parser unstable.Parser
	table, inList, lengths := "", false, map[string]int{} // of the lists of tables so far
	inMember := 0                                         // keys of the last member of a list, which stop counting at the next
	for parser.Reset(text); p.over == nil && parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.ArrayTable {
			p.keys, inMember = p.keys-inMember, 0
		}
		before := p.keys
		if node.Kind == unstable.KeyValue {
			p.addPair(table, node)
		} else {
			table, inList = p.addHeader(node, lengths)
		}
		if inList {
			inMember += p.keys - before
		}
	}
	return p, p.lineAt(p.overAt), p.over
}

func (p *keyPositions) add(table, name string, at *unstable.Node) (key string) {
	switch {
	case p.over != nil:
	case len(table)+len(name) >= maxKey:
		p.over, p.overAt = fmt.Errorf("a key, with the tables around it, is over the limit of %d bytes", maxKey), int(at.Raw.Offset)
	case p.keys > maxKeys:
		p.over, p.overAt = fmt.Errorf("it is over the limit of %d keys outside its lists, or in one member", maxKeys), int(at.Raw.Offset)
	}
	if p.over != nil {
		return table
	}
	key = strings.TrimPrefix(table+"."+name, ".")
	if _, known := p.offsets[key]; !known {
		p.offsets[key] = int(at.Raw.Offset)
		p.keys++
	}
	return key
}

func (p *keyPositions) addHeader(header *unstable.Node, lengths map[string]int) (table string, inList bool) {
	for keys := header.Key(); keys.Next(); {
		table = p.add(table, string(keys.Node().Data), keys.Node())
		if header.Kind == unstable.ArrayTable && keys.IsLast() {
			lengths[table]++
		}
		if lengths[table] > 0 {
			table, inList = p.add(table, strconv.Itoa(lengths[table]-1), keys.Node()), true
		}
	}
	return table, inList
}

func (p *keyPositions) addPair(key string, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		key = p.add(key, string(keys.Node().Data), keys.Node())
	}
	p.addValue(key, pair.Value())
}

func (p *keyPositions) addValue(key string, value *unstable.Node) {
	children := value.Children()
	for i := 0; children.Next(); i++ {
		switch child := children.Node(); child.Kind {
		case unstable.KeyValue:
			p.addPair(key, child)
		case unstable.InlineTable:
			keys := p.keys
			p.addValue(p.add(key, strconv.Itoa(i), child), child)
			p.keys = keys
		}
	}
}
