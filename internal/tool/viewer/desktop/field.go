package desktop

import (
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/viewer/inspector"
)

// slide is the number that is being dragged. It is shown in place of the field's, which changes only once the scene is rebuilt.
type slide struct {
	key    string
	index  int
	number float64
}

func (c *controls) showField(group string, f inspector.Field) {
	if s := c.dragged; s.key == f.Key && s.index < len(f.Numbers) {
		f.Numbers = append([]float64(nil), f.Numbers...)
		f.Numbers[s.index] = s.number
	}
	c.PushID([]byte(f.Key))
	defer c.PopID()
	name := group + " " + f.Key
	row := c.row(c.pt(pick(f.Kind == inspector.Number || f.Kind == inspector.Vector, 20.0, rowHeight)))
	all := row
	control := cutRight(&row, pick(f.Kind == inspector.Bool, c.pt(40), max(row.W-c.body.width(f.Label)-c.pt(28), c.pt(96))))
	control = cutRight(&control, min(control.W, c.pt(160)))
	c.showLabel(f, row)
	switch f.Kind {
	case inspector.Bool:
		if c.toggle("value", control, f.Value == "true") {
			c.v.Editor.Set(f.Key, strconv.FormatBool(f.Value != "true"))
		}
	case inspector.Choice, inspector.File:
		c.showChoice(f, inset(control, 0, c.pt(1)))
	case inspector.Text:
		c.showValue(name, inset(control, 0, c.pt(1)), true, f.Value, f.Value, func(text string) { c.v.Editor.Set(f.Key, text) })
	case inspector.Number:
		shown := strings.Replace(formatShort(f.Numbers[0])+" "+unitOf(f), " °", "°", 1)
		c.showValue(name, control, false, strings.TrimSpace(shown), f.Value, func(text string) { c.v.Editor.Set(f.Key, text) })
		c.showSlider(f, 0, c.row(c.pt(16)), ochre)
	case inspector.Vector:
		c.text(c.body, unitOf(f), control, right, faint)
		c.showParts(name, f)
	case inspector.Color:
		swatch := middle(cutRight(&control, c.pt(48)), c.pt(48), c.pt(18))
		open, over := c.fold(name, swatch, false)
		c.box(swatch, corner, pick(over || open, dim, lit))
		c.box(inset(swatch, c.pt(1), c.pt(1)), corner-1, displayColor(f.Numbers))
		if open {
			c.showParts(name, f)
		}
	}
	all.H = c.LastRect.Y + c.LastRect.H + c.Style.Spacing - all.Y
	if c.dragged.key == f.Key || c.dragged.key == "" && c.MouseOver(all) {
		c.hovered = &f
	}
}

// showLabel draws a field's label, and a reset button if the field has been changed.
func (c *controls) showLabel(f inspector.Field, r mu.Rect) {
	c.text(c.body, f.Label, cutLeft(&r, min(c.body.width(f.Label), r.W-c.pt(24))), left, pick(f.Given, bright, dim))
	if f.Given {
		r = middle(cutLeft(&r, c.pt(26)), c.pt(20), c.pt(20))
		t := c.interact("reset", r)
		if t.over {
			c.box(r, corner, lit)
		}
		c.icon(resetIcon, r, ochre)
		if t.pressed {
			c.v.Editor.Reset(f.Key)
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
	t := c.interact(name, r)
	if t.over || boxed {
		c.box(r, corner, pick(t.over, lit, sunken))
	}
	c.text(c.body, shown, inset(r, c.pt(6), 0), pick(boxed, left, right), bright)
	if t.pressed {
		c.editing = &editor{name: name, place: r, enter: func(text string) {
			text = strings.TrimSpace(text)
			if text != value {
				set(text)
			}
		}}
		c.editing.set(value)
	}
}

func (c *controls) showSlider(f inspector.Field, index int, r mu.Rect, color mu.Color) {
	at, held := c.slider(strconv.Itoa(index), r, f.Position(0), f.Position(f.Numbers[index]), color)
	if now := (slide{f.Key, index, f.At(at)}); held && now != c.dragged {
		c.dragged = now
		c.v.Editor.Slide(f.Key, f.With(index, now.number))
	}
}

var channelColors = []mu.Color{rgb(0xe5716b), rgb(0x7cc47a), rgb(0x6fa3ef)}

// showParts gives each number of a vector or a colour a row.
func (c *controls) showParts(name string, f inspector.Field) {
	for i, number := range f.Numbers {
		row, color := c.row(c.pt(18)), ochre
		if len(f.Numbers) == len(channelColors) {
			color = channelColors[i]
		}
		c.showValue(name+strconv.Itoa(i), cutRight(&row, c.pt(56)), false, formatShort(number), f.Part(i), func(text string) {
			c.v.Editor.Set(f.Key, f.WithPart(i, text))
		})
		cutRight(&row, c.pt(8))
		c.showSlider(f, i, row, color)
	}
}

// builtIns finds the built-in inputs that a file setting's help mentions.
var builtIns = regexp.MustCompile(`(builtin|shape):\w+`)

func (c *controls) showChoice(f inspector.Field, r mu.Rect) {
	label := func(value string) string { return pick(value == "", "none", filepath.Base(weburl.Redact(value))) }
	if !c.button(button{label: label(f.Value), opens: true, filled: true}, r).pressed {
		return
	}
	c.menu = &menu{under: r}
	choices := f.Choices
	if f.Kind == inspector.File {
		choices = append(builtIns.FindAllString(f.Help, -1), "")
		c.menu.items = []item{{label: "Choose a file…", do: func() {
			c.choose(&chooser{title: f.Label, verb: "Use", hint: f.Help, accept: func(path string) { c.v.Editor.Set(f.Key, path) }}, weburl.Redact(f.Value))
		}}}
	}
	for _, choice := range choices {
		c.menu.items = append(c.menu.items, item{label: label(choice), chosen: choice == f.Value, do: func() { c.v.Editor.Set(f.Key, choice) }})
	}
}

func unitOf(f inspector.Field) string { return pick(f.Unit == "degrees", "°", f.Unit) }

// formatShort writes a number with four significant digits, or with all those before its decimal point.
func formatShort(number float64) string {
	switch size := math.Abs(number); {
	case size >= 1e15:
		return pick(number < 0, "-∞", "∞")
	case size >= 1000:
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return strconv.FormatFloat(number, 'g', 4, 64)
}

// displayColor encodes a linear colour for a swatch with a plain gamma of 2.2, dimmed if it is brighter than white.
func displayColor(linear []float64) mu.Color {
	channel := func(x float64) uint8 {
		return uint8(math.Round(255 * math.Pow(max(x, 0)/max(1, linear[0], linear[1], linear[2]), 1/2.2)))
	}
	return mu.NewColor(channel(linear[0]), channel(linear[1]), channel(linear[2]), 255)
}
