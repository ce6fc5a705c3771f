package scenefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// places says where in a TOML text each dotted key first appears. A list's members have their index in the key.
type places struct {
	offsets  map[string]int
	newlines []int
	tooLong  int // one more than the offset of the first key over the limit
}

// line counts from 1, and is 0 for a key that is not there.
func (p places) line(key string) int {
	offset, ok := p.offsets[key]
	if !ok {
		return 0
	}
	return p.lineAt(offset)
}

func (p places) lineAt(offset int) int {
	before, _ := slices.BinarySearch(p.newlines, offset)
	return before + 1
}

// placesIn goes as far as a text is valid. It comes before decoding, and refuses with a line what is over the limits.
func placesIn(text []byte) (p places, line int, err error) {
	p = places{offsets: map[string]int{}}
	for i, c := range text {
		if c == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	var parser unstable.Parser
	table, lengths := "", map[string]int{} // of the lists of tables so far
	for parser.Reset(text); p.tooLong == 0 && parser.NextExpression(); {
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
	if p.tooLong > 0 {
		return p, p.lineAt(p.tooLong - 1), fmt.Errorf("a key, with the tables around it, is over the limit of %d bytes", maxKey)
	}
	return p, 0, nil
}

func (p *places) add(table, name string, at *unstable.Node) (key string) {
	if len(table)+len(name) >= maxKey {
		p.tooLong = cmp.Or(p.tooLong, int(at.Raw.Offset)+1)
		return table
	}
	key = strings.TrimPrefix(table+"."+name, ".")
	if _, known := p.offsets[key]; !known {
		p.offsets[key] = int(at.Raw.Offset)
	}
	return key
}

func (p *places) addPair(key string, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		key = p.add(key, string(keys.Node().Data), keys.Node())
	}
	p.addValue(key, pair.Value())
}

func (p *places) addValue(key string, value *unstable.Node) {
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
