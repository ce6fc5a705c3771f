package scenefile

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tree is a scene as nested tables, apart from any way of writing it.
type tree struct {
	name     string
	values   []string // the values that a setting can have; it has the first
	children []*tree
	isList   bool
}

// layouts makes random scenes, and writes each in any of the ways that TOML has.
type layouts struct {
	*rand.Rand
	comments int
}

func (l *layouts) oneOf(choices ...string) string { return choices[l.IntN(len(choices))] }

// some returns a table with some of the children, in any order.
func (l *layouts) some(name string, children ...*tree) *tree {
	l.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
	return &tree{name: name, children: children[:l.IntN(len(children)+1)]}
}

func (l *layouts) setting(name string, values ...string) *tree {
	l.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return &tree{name: name, values: values}
}

func (l *layouts) list(name string, member func() *tree) *tree {
	list := &tree{name: name, isList: true}
	for range l.IntN(4) {
		list.children = append(list.children, member())
	}
	return list
}

func (l *layouts) material(name string, more ...*tree) *tree {
	return l.some(name, append(more, l.setting("relief", "0.25", "1e-1", "2"),
		l.setting("source", `"a#b"`, `'art\x'`, "'''\nart/y'''", "\"\"\"art/\\\n  z\"\"\""),
		l.some("parallax", l.setting("steps", "0x10", "2_0"), l.setting("mode", `"exact"`, "'off'")),
		l.some("parameters", l.setting("a.b", "1", "1 2", "1 2.0 3")))...)
}

func (l *layouts) materialUse() *tree {
	if l.IntN(3) == 0 {
		return l.setting("material", "'always'")
	}
	return l.material("material", l.setting("name", "'always'"))
}

func (l *layouts) camera(name string) *tree {
	return l.some(name, l.setting("eye", "1 2 3", "1.0 +5 3"), l.setting("fov", "20", "30.5"))
}

func (l *layouts) scene() *tree {
	scene := l.some("", l.some("sun", l.setting("azimuth", "10", "2e1"), l.setting("elevation", "5", "6.0")),
		l.camera("camera"), l.some("cameras", l.camera("front"), l.camera("the back")), l.material("material"),
		l.some("terrain", l.setting("exaggeration", "2", "3"), l.some("drape", l.setting("source", "'m.png'", `"n.png"`)),
			l.list("layers", func() *tree { return l.some("", l.setting("slope", "30 90", "0 45"), l.materialUse()) })),
		l.list("lights", func() *tree {
			return l.some("", l.setting("kind", "'spot'", "'point'"), l.setting("position", "1 2 3", "4 5 6"))
		}),
		l.list("objects", func() *tree {
			object := l.some("", l.setting("scale", "2", "1 2 3"), l.setting("on_ground", "true", "false"), l.materialUse())
			object.children = append(object.children, l.setting("source", "'shape:box'", `"shape:torus"`, "'m.obj'"))
			return object
		}))
	materials := l.some("materials", l.material("my paint"))
	materials.children = append(materials.children, l.material("always"))
	scene.children = slices.Insert(scene.children, l.IntN(len(scene.children)+1), materials)
	return scene
}

// edited returns a tree with a few parts taken from another: changed, added and removed settings, tables and members.
func (l *layouts) edited(t, other *tree) *tree {
	if t.values != nil || other.values != nil {
		return []*tree{t, t, other}[l.IntN(3)]
	}
	result := &tree{name: t.name, isList: t.isList}
	for _, child := range t.children {
		i := slices.IndexFunc(other.children, func(c *tree) bool { return c.name == child.name })
		if i >= 0 && (!t.isList || l.IntN(4) > 0) {
			result.children = append(result.children, l.edited(child, other.children[i]))
		} else if l.IntN(3) > 0 {
			result.children = append(result.children, child)
		}
	}
	for _, child := range other.children {
		if l.IntN(3) == 0 && (t.isList || !slices.ContainsFunc(t.children, func(c *tree) bool { return c.name == child.name })) {
			result.children = slices.Insert(result.children, l.IntN(len(result.children)+1), child)
		}
	}
	return result
}

func (l *layouts) space() string { return l.oneOf("", " ", " ", "\t ") }

func (l *layouts) lineEnd() (text string) {
	for text == "" || l.IntN(5) == 0 {
		text += l.space()
		if l.IntN(3) == 0 {
			l.comments++
			text += fmt.Sprintf("# <%d> it's [a] = \"b\", #}", l.comments)
		}
		text += "\n"
	}
	return text + l.space()
}

func (l *layouts) key(prefix, name string) string {
	if strings.ContainsAny(name, ". ") || l.IntN(6) == 0 {
		quote := l.oneOf(`"`, "'")
		name = quote + name + quote
	}
	if prefix == "" {
		return name
	}
	return prefix + l.oneOf(".", ".", " . ") + name
}

func (l *layouts) brackets(open string, items []string, closing string) string {
	multiline := l.IntN(3) == 0
	gap := func() string {
		if multiline && l.IntN(3) > 0 {
			return l.lineEnd()
		}
		return l.space()
	}
	text := open + gap()
	for i, item := range items {
		text += item
		if i+1 < len(items) || multiline && l.IntN(2) == 0 {
			if l.IntN(5) == 0 {
				text += gap()
			}
			text += ","
		}
		text += gap()
	}
	return text + closing
}

func (l *layouts) value(t *tree) string {
	var items []string
	switch {
	case t.values != nil && (strings.ContainsAny(t.values[0], `'"`) || !strings.Contains(t.values[0], " ")):
		return t.values[0]
	case t.values != nil:
		return l.brackets("[", strings.Fields(t.values[0]), "]")
	case t.isList:
		for _, member := range t.children {
			items = append(items, l.value(member))
		}
		return l.brackets("[", items, "]")
	}
	items, _ = l.table(t, "", "", false)
	return l.brackets("{", items, "}")
}

// table returns a table's pairs, under a dotted prefix, and the sections that its other children have.
func (l *layouts) table(t *tree, prefix, header string, headers bool) (pairs []string, sections string) {
	for _, child := range t.children {
		key, own := l.key(prefix, child.name), l.key(header, child.name)
		switch style := l.IntN(4); {
		case child.values != nil, style == 0, style > 1 && !headers, style == 1 && (child.isList || len(child.children) == 0), child.isList && len(child.children) == 0:
			pairs = append(pairs, key+l.space()+"="+l.space()+l.value(child))
		case style == 1:
			dotted, below := l.table(child, key, own, headers)
			pairs, sections = append(pairs, dotted...), sections+below
		case child.isList:
			for _, member := range child.children {
				sections += l.section(member, "[["+own+l.space()+"]]", own)
			}
		default:
			sections += l.section(child, "["+l.space()+own+"]", own)
		}
	}
	return pairs, sections
}

func (l *layouts) section(t *tree, line, header string) string {
	pairs, sections := l.table(t, "", header, true)
	text := line + l.lineEnd()
	for _, pair := range pairs {
		text += pair + l.lineEnd()
	}
	return text + sections
}

func (l *layouts) write(scene *tree) string { return l.section(scene, "version = 1", "") }

// summary is what a document says, whatever its order and spelling.
func summary(d *Document, withCameraName bool) map[string]string {
	values := d.canonical(".")
	for _, m := range d.members {
		values[m.key] = "member"
	}
	if !withCameraName {
		delete(values, "camera.name")
	}
	return values
}

func TestAnyLayoutTakesAnyEdit(t *testing.T) {
	comment, lone := regexp.MustCompile(`# <\d+>[^\r\n]*`), regexp.MustCompile(`[^\r]\n`)
	commentsOf := func(text string) []string { return slices.Sorted(slices.Values(comment.FindAllString(text, -1))) }
	for seed := range uint64(150) {
		l := &layouts{Rand: rand.New(rand.NewPCG(seed, 0))}
		scene := l.scene()
		text := l.write(scene)
		if seed%3 == 0 {
			text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		if seed%4 == 0 {
			text = strings.TrimSpace(text)
		}
		before := parsed(t, text)
		if got := rewritten(t, before, "."); got != text {
			t.Fatalf("seed %d: with no edit\n%s\nbecame\n%s", seed, text, got)
		}

		want := parsed(t, l.write(l.edited(scene, l.scene())))
		if seed%2 == 0 { // as the viewer produces it
			merged, conflicts := Merge(before, want, before, false)
			if conflicts != nil || !maps.Equal(summary(merged, true), summary(want, true)) {
				t.Fatalf("seed %d: merging with an unchanged file gives %v and\n%v, want\n%v", seed, conflicts, summary(merged, true), summary(want, true))
			}
			want = merged
		}
		want.text = text
		got := rewritten(t, want, ".")
		named := want.value("camera.name") != "" // a file cannot help choosing its first camera
		if a, b := summary(parsed(t, got), named), summary(want, named); !maps.Equal(a, b) {
			t.Fatalf("seed %d:\n%s\nbecame\n%s\nwhich says\n%v, want\n%v", seed, text, got, a, b)
		}
		if !slices.Equal(commentsOf(got), commentsOf(text)) || seed%3 == 0 && (lone.MatchString(got) || !strings.HasPrefix(got, "\ufeff")) {
			t.Fatalf("seed %d: the comments or line endings of\n%s\nare not those of\n%s", seed, text, got)
		}
	}
}
