package scenefile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// places says where in a TOML text each dotted key first appears. A list's members have their index in the key.
type places struct {
	offsets  map[string]int
	newlines []int
}

// line counts from 1, and is 0 for a key that is not there.
func (p places) line(key string) int {
	offset, ok := p.offsets[key]
	if !ok {
		return 0
	}
	before, _ := slices.BinarySearch(p.newlines, offset)
	return before + 1
}

// placesIn takes a text that is known to be valid.
func placesIn(text []byte) places {
	p := places{offsets: map[string]int{}}
	for i, c := range text {
		if c == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	var parser unstable.Parser
	table, lengths := "", map[string]int{} // of the lists of tables so far
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			p.addPair(table, node)
			continue
		}
		table = ""
		for keys := node.Key(); keys.Next(); {
			table = p.add(table, string(keys.Node().Data), keys.Node())
			if node.Kind == unstable.ArrayTable && keys.IsLast() {
				lengths[table]++
			}
			if lengths[table] > 0 {
				table = p.add(table, strconv.Itoa(lengths[table]-1), keys.Node())
			}
		}
	}
	return p
}

func (p places) add(table, name string, at *unstable.Node) (key string) {
	key = strings.TrimPrefix(table+"."+name, ".")
	if _, known := p.offsets[key]; !known {
		p.offsets[key] = int(at.Raw.Offset)
	}
	return key
}

func (p places) addPair(key string, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		key = p.add(key, string(keys.Node().Data), keys.Node())
	}
	p.addValue(key, pair.Value())
}

func (p places) addValue(key string, value *unstable.Node) {
	children := value.Children()
	for i := 0; children.Next(); i++ {
		switch child := children.Node(); child.Kind {
		case unstable.KeyValue:
			p.addPair(key, child)
		case unstable.InlineTable:
			p.addValue(p.add(key, strconv.Itoa(i), child), child)
		}
	}
}
