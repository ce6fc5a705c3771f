package desktop

import (
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

// slide is the number that is being dragged. The inspector has it only once its scene is built.
type slide struct {
	key    string
	index  int
	number float64
}

func (c *controls) showField(group string, f viewer.Field) {
	if s := c.slid; s.key == f.Key && s.index < len(f.Numbers) {
		f.Numbers = append([]float64(nil), f.Numbers...)
		f.Numbers[s.index] = s.number
	}
	c.PushID([]byte(f.Key))
	defer c.PopID()
	name := group + " " + f.Key
	row := c.row(c.pt(pick(f.Kind == viewer.Number || f.Kind == viewer.Vector, 20.0, rowHeight)))
	all := row
	control := cutRight(&row, pick(f.Kind == viewer.Bool, c.pt(40), max(row.W-c.body.width(f.Label)-c.pt(28), c.pt(96))))
	control = cutRight(&control, min(control.W, c.pt(160)))
	c.showLabel(f, row)
	switch f.Kind {
	case viewer.Bool:
		if c.toggle("value", control, f.Value == "true") {
			c.v.Set(f.Key, strconv.FormatBool(f.Value != "true"))
		}
	case viewer.Choice, viewer.File:
		c.showChoice(f, inset(control, 0, c.pt(1)))
	case viewer.Text:
		c.showValue(name, inset(control, 0, c.pt(1)), true, f.Value, f.Value, func(text string) { c.v.Set(f.Key, text) })
	case viewer.Number:
		shown := strings.Replace(short(f.Numbers[0])+" "+unitOf(f), " °", "°", 1)
		c.showValue(name, control, false, strings.TrimSpace(shown), f.Value, func(text string) { c.v.Set(f.Key, text) })
		c.showSlider(f, 0, c.row(c.pt(16)), ochre)
	case viewer.Vector:
		c.text(c.body, unitOf(f), control, right, faint)
		c.showParts(name, f)
	case viewer.Color:
		swatch := middle(cutRight(&control, c.pt(48)), c.pt(48), c.pt(18))
		open, over := c.fold(name, swatch, false)
		c.box(swatch, corner, pick(over || open, dim, lit))
		if c.box(inset(swatch, c.pt(1), c.pt(1)), corner-1, encoded(f.Numbers)); open {
			c.showParts(name, f)
		}
	}
	all.H = c.LastRect.Y + c.LastRect.H + c.Style.Spacing - all.Y
	if c.slid.key == f.Key || c.slid.key == "" && c.MouseOver(all) {
		c.pointed = &f
	}
}

// showLabel follows the label of a field that has been changed with a button that resets it.
func (c *controls) showLabel(f viewer.Field, r mu.Rect) {
	c.text(c.body, f.Label, cutLeft(&r, min(c.body.width(f.Label), r.W-c.pt(24))), left, pick(f.Given, bright, dim))
	if f.Given {
		r = middle(cutLeft(&r, c.pt(26)), c.pt(20), c.pt(20))
		t := c.touch("reset", r)
		if t.over {
			c.box(r, corner, lit)
		}
		if c.icon(resetIcon, r, ochre); t.pressed {
			c.v.Reset(f.Key)
		}
	}
}

// showValue shows a value that a click turns into an editor.
func (c *controls) showValue(name string, r mu.Rect, boxed bool, shown, value string, set func(string)) {
	if !boxed {
		r = cutRight(&r, min(r.W, max(c.body.width(shown), c.pt(72))))
		r = inset(r, -c.pt(6), -c.pt(1))
	}
	if c.editing != nil && c.editing.name == name {
		c.editor(c.editing, r)
		return
	}
	t := c.touch(name, r)
	if t.over || boxed {
		c.box(r, corner, pick(t.over, lit, sunken))
	}
	if c.text(c.body, shown, inset(r, c.pt(6), 0), pick(boxed, left, right), bright); t.pressed {
		c.editing = &editor{name: name, place: r, enter: func(text string) {
			if text = strings.TrimSpace(text); text != value {
				set(text)
			}
		}}
		c.editing.set(value)
	}
}

func (c *controls) showSlider(f viewer.Field, index int, r mu.Rect, color mu.Color) {
	at, held := c.slider(strconv.Itoa(index), r, f.Position(0), f.Position(f.Numbers[index]), color)
	if now := (slide{f.Key, index, f.At(at)}); held && now != c.slid {
		c.slid = now
		c.v.Slide(f.Key, f.With(index, now.number))
	}
}

var channelColors = []mu.Color{rgb(0xe5716b), rgb(0x7cc47a), rgb(0x6fa3ef)}

// showParts gives each number of a vector or a colour a row.
func (c *controls) showParts(name string, f viewer.Field) {
	for i, number := range f.Numbers {
		row, color := c.row(c.pt(18)), ochre
		if len(f.Numbers) == len(channelColors) {
			color = channelColors[i]
		}
		c.showValue(name+strconv.Itoa(i), cutRight(&row, c.pt(56)), false, short(number), f.Part(i), func(text string) {
			c.v.Set(f.Key, f.WithPart(i, text))
		})
		cutRight(&row, c.pt(8))
		c.showSlider(f, i, row, color)
	}
}

// builtIns finds the built-in things that a file setting's help offers.
var builtIns = regexp.MustCompile(`(builtin|shape):\w+`)

func (c *controls) showChoice(f viewer.Field, r mu.Rect) {
	label := func(value string) string { return pick(value == "", "none", filepath.Base(weburl.Redact(value))) }
	if !c.button(button{label: label(f.Value), opens: true, filled: true}, r).pressed {
		return
	}
	c.menu = &menu{under: r}
	choices := f.Choices
	if f.Kind == viewer.File {
		choices = append(builtIns.FindAllString(f.Help, -1), "")
		c.menu.items = []item{{label: "Choose a file…", do: func() {
			c.choose(&chooser{title: f.Label, verb: "Use", hint: f.Help, accept: func(path string) { c.v.Set(f.Key, path) }}, weburl.Redact(f.Value))
		}}}
	}
	for _, choice := range choices {
		c.menu.items = append(c.menu.items, item{label: label(choice), chosen: choice == f.Value, do: func() { c.v.Set(f.Key, choice) }})
	}
}

func unitOf(f viewer.Field) string { return pick(f.Unit == "degrees", "°", f.Unit) }

// short writes a number with four digits, or all that come before its point.
func short(number float64) string {
	switch size := math.Abs(number); {
	case size >= 1e15:
		return pick(number < 0, "-∞", "∞")
	case size >= 1000:
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return strconv.FormatFloat(number, 'g', 4, 64)
}

// encoded returns a linear colour as a screen shows it, dimmed if it is brighter than white.
func encoded(linear []float64) mu.Color {
	channel := func(x float64) uint8 {
		return uint8(math.Round(255 * math.Pow(max(x, 0)/max(1, linear[0], linear[1], linear[2]), 1/2.2)))
	}
	return mu.NewColor(channel(linear[0]), channel(linear[1]), channel(linear[2]), 255)
}
