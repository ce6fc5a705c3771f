package desktop

import (
	"strings"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// tool is a button of the toolbar, with an action or a menu.
type tool struct {
	button
	tip  string
	do   func()
	menu func() []item
}

func (c *controls) showToolbar(bar mu.Rect) {
	v, s := c.v, c.state
	c.box(bar, 0, slate)
	c.box(cutBottom(&bar, c.pt(1)), 0, sunken)
	bar = middle(bar, bar.W-c.pt(16), c.pt(28))
	for _, t := range []tool{
		{button: button{icon: panelIcon, on: !c.inspectorHidden}, tip: "Inspector", do: func() { c.inspectorHidden = !c.inspectorHidden }},
		{button: button{icon: helpIcon, on: s.Help}, tip: "Help (H)", do: func() { v.HelpShown = !s.Help }},
		{button: button{icon: figuresIcon, on: s.Figures}, tip: "Figures (I)", do: func() { v.Meter.Enable(!s.Figures) }},
	} {
		c.showTool(t, cutRight(&bar, c.widthOf(t.button)))
		cutRight(&bar, c.pt(2))
	}
	var modes []tool
	for _, mode := range input.Modes() {
		modes = append(modes, tool{
			button: button{label: capitalised(string(mode)), on: s.Mode == mode, off: mode == input.Walk && !s.CanWalk},
			tip:    modeTips[mode], do: func() { v.Camera.SetMode(mode) },
		})
	}
	var clock []tool
	if s.Windy {
		clock = append(clock, tool{button: button{icon: pauseIcon, on: s.Paused}, tip: "Pause the wind (P)", do: func() { v.Clock.Paused = !s.Paused }})
	}
	for i, group := range [][]tool{{
		{button: button{label: "Gallery", icon: scarpIcon}, menu: c.galleryMenu},
		{button: button{label: "File", marked: s.Unsaved}, menu: c.fileMenu},
	}, {
		{button: button{icon: undoIcon, off: !s.CanUndo}, tip: "Undo (Ctrl+Z)", do: v.Editor.Undo},
		{button: button{icon: redoIcon, off: !s.CanRedo}, tip: "Redo (Ctrl+Y)", do: v.Editor.Redo},
	}, modes, {
		{button: button{icon: homeIcon}, tip: "Back to the first view (R)", do: v.Camera.Home},
		{button: button{icon: freezeIcon, on: s.Frozen}, tip: "Freeze detail and culling (L)", do: func() { v.Camera.Freeze(!s.Frozen) }},
		{button: button{label: capitalised(string(s.View))}, tip: "View (V, X)", menu: c.viewMenu},
	}, clock} {
		for j, t := range group {
			t.opens = t.menu != nil
			width := c.widthOf(t.button)
			if width+c.pt(13) > bar.W {
				return // the tools that do not fit have keyboard shortcuts
			}
			if i > 0 && j == 0 {
				c.box(middle(cutLeft(&bar, c.pt(13)), c.pt(1), c.pt(18)), 0, lit)
			}
			c.showTool(t, cutLeft(&bar, width))
			cutLeft(&bar, c.pt(2))
		}
	}
	if unsaved := (tool{button: button{label: "Unsaved changes", on: true}, tip: "Save (Ctrl+S)", do: c.saveScene}); s.Unsaved && c.widthOf(unsaved.button)+c.pt(20) < bar.W {
		cutRight(&bar, c.pt(10))
		c.showTool(unsaved, cutRight(&bar, c.widthOf(unsaved.button)))
	}
}

var modeTips = map[input.Mode]string{
	input.Orbit: "Drag to orbit, right drag to pan",
	input.Fly:   "Fly with W A S D, Q and E (F)",
	input.Walk:  "Walk on a terrain with W A S D (G)",
}

func capitalised(word string) string {
	return strings.ToUpper(word[:1]) + strings.ReplaceAll(word[1:], "-", " ")
}

func (c *controls) showTool(t tool, r mu.Rect) {
	t.name = t.tip
	switch mouse := c.button(t.button, r); {
	case mouse.pressed && t.menu != nil:
		c.menu = &menu{under: r, items: t.menu()}
	case mouse.pressed:
		t.do()
	case mouse.over:
		c.tip = tip{t.tip, r}
	}
}

func (c *controls) galleryMenu() (items []item) {
	for _, e := range gallery.Examples() {
		items = append(items, item{label: e.Title, chosen: e.Name == c.state.Example, do: func() {
			c.guardUnsaved("opening "+e.Title, func() { c.v.Loader.OpenExample(e.Name) })
		}})
	}
	return items
}

func (c *controls) viewMenu() (items []item) {
	for _, view := range scarp.Views() {
		items = append(items, item{label: capitalised(string(view)), chosen: view == c.state.View, do: func() { c.v.View.Set(view) }})
	}
	return items
}

func (c *controls) fileMenu() []item {
	return []item{
		{label: "Open…", keys: "Ctrl+O", do: c.open},
		{label: "Save scene", keys: "Ctrl+S", do: c.saveScene},
		{label: "Save scene as…", keys: "Ctrl+Shift+S", do: c.saveSceneAs},
		{label: "Save screenshot…", keys: "Ctrl+P", do: c.saveScreenshot},
		{label: "Export mesh…", keys: "Ctrl+E", do: c.exportMesh},
		{label: "Quit", keys: "Ctrl+Q", do: c.askToQuit},
	}
}

// menu is a list that drops from a button.
type menu struct {
	under mu.Rect
	items []item
}

type item struct {
	label, keys string
	chosen      bool
	do          func()
}

// modalBackdrop darkens and blocks everything under a menu or a dialogue, and reports a click outside that.
func (c *controls) modalBackdrop(darkness float64) (pressed bool) {
	c.window("shade", shadeLayer, c.windowRect, func() {
		pressed = c.interact("shade", c.windowRect).pressed
		if darkness > 0 {
			c.box(c.windowRect, 0, faded(black, darkness))
		}
	}, nil)
	return pressed
}

func (c *controls) showMenu() {
	m := c.menu
	if c.modalBackdrop(0) {
		c.menu = nil
	}
	r := mu.NewRect(m.under.X, m.under.Y+m.under.H+c.pt(4), m.under.W, len(m.items)*(c.pt(rowHeight)+c.Style.Spacing)+2*c.pt(4)+c.Style.Spacing)
	for _, it := range m.items {
		r.W = max(r.W, c.body.width(it.label)+c.small.width(it.keys)+c.pt(60))
	}
	available := inset(c.windowRect, c.pt(6), c.pt(6))
	r.H = min(r.H, available.H)
	r.X, r.Y = min(r.X, available.X+available.W-r.W), min(r.Y, available.Y+available.H-r.H)
	c.window("menu", dialogLayer, r, func() { c.card(r, raised) }, func() {
		c.gap(4)
		for _, it := range m.items {
			row := c.row(c.pt(rowHeight))
			t := c.interact(it.label, inset(row, -c.pt(8), -c.pt(1)))
			if t.over {
				c.box(inset(row, -c.pt(8), 0), corner, lit)
			}
			c.text(c.body, it.label, row, left, pick(it.chosen, ochre, bright))
			c.text(c.small, it.keys, row, right, dim)
			if it.chosen {
				c.icon(tickIcon, cutRight(&row, c.pt(16)), ochre)
			}
			if t.pressed {
				c.menu = nil
				it.do()
			}
		}
	})
}

// tip is the tooltip of the button that the mouse is over.
type tip struct {
	text  string
	under mu.Rect
}

func (c *controls) showTip() {
	if t := c.tip; t.text != "" {
		r := middle(t.under, c.small.width(t.text)+c.pt(16), c.pt(24))
		r.X, r.Y = max(min(r.X, c.windowRect.W-r.W-c.pt(6)), 0), t.under.Y+t.under.H+c.pt(12)
		c.window("tip", tipLayer, mu.Rect{}, func() {
			c.card(r, sunken)
			c.text(c.small, t.text, r, centre, bright)
		}, nil)
	}
}
