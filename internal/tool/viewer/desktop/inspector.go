package desktop

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/internal/tool/viewer/inspector"
)

// inspectorState is the state of the inspector's panel.
type inspectorState struct {
	toggled map[string]bool // the groups, "more" rows and colours that the user has expanded or collapsed
	scene   string          // the name of the scene that is shown
	hovered *inspector.Field
	dragged slide
}

func (c *controls) showInspector(panel mu.Rect) {
	c.box(panel, 0, slate)
	c.box(cutLeft(&panel, c.pt(1)), 0, sunken)
	foot := cutBottom(&panel, pick(panel.H > c.pt(360), 4*c.small.height+c.pt(16), 0))
	c.hovered = nil
	c.scrolling("groups", panel, func() {
		if s := c.state; s.Name != c.scene {
			c.scene, c.editing, c.GetCurrentContainer().Scroll.Y = s.Name, nil, 0
			delete(c.toggled, "lesson")
		}
		c.showIntroduction()
		for _, g := range c.v.Inspector.Groups() {
			c.PushID([]byte(g.Key))
			c.showGroup(g)
			c.PopID()
		}
	})
	if foot.H > 0 {
		c.box(foot, 0, sunken)
		c.showFieldHelp(inset(foot, c.pt(margin+2), c.pt(8)))
	}
}

func (c *controls) showIntroduction() {
	s := c.state
	examples := gallery.Examples()
	title := s.Name
	if i := slices.IndexFunc(examples, func(e gallery.Example) bool { return e.Name == s.Example }); i >= 0 {
		title = examples[i].Title
	}
	c.gap(6)
	c.text(c.strong, title, c.row(c.pt(22)), left, ochre)
	if s.Lesson != "" {
		c.paragraph(c.small, s.Lesson, dim)
	}
	for _, note := range s.Notes {
		c.paragraph(c.small, "Note: "+note, dim)
	}
	c.gap(6)
}

// fold makes a row expand and collapse on a click, and reports whether it is expanded.
func (c *controls) fold(key string, r mu.Rect, atFirst bool) (open, over bool) {
	t := c.interact(key, r)
	if t.pressed {
		c.toggled[key] = !c.toggled[key]
	}
	return atFirst != c.toggled[key], t.over
}

func (c *controls) showGroup(g inspector.Group) {
	row := c.row(c.pt(30))
	band := inset(row, -c.pt(margin+2), 0)
	open, over := c.fold(g.Key, band, g.Open)
	c.box(band, 0, pick(over, lit, raised))
	row.X -= c.pt(4)
	c.icon(pick(open, downIcon, rightIcon), cutLeft(&row, c.pt(16)), dim)
	cutLeft(&row, c.pt(4))
	if !open && slices.ContainsFunc(g.Fields, func(f inspector.Field) bool { return f.Given }) {
		c.box(middle(cutRight(&row, c.pt(8)), c.pt(6), c.pt(6)), 3, ochre)
	}
	c.text(c.strong, g.Title, row, left, bright)
	if !open {
		return
	}
	c.gap(2)
	c.showMaps(g.Maps)
	var advanced []inspector.Field
	for _, f := range g.Fields {
		if f.Advanced {
			advanced = append(advanced, f)
		} else {
			c.showField(g.Key, f)
		}
	}
	if advanced != nil {
		row := c.row(c.pt(22))
		more, over := c.fold(g.Key+" more", row, false)
		row.X -= c.pt(4)
		c.icon(pick(more, downIcon, rightIcon), cutLeft(&row, c.pt(18)), pick(over, bright, faint))
		c.text(c.small, fmt.Sprint(len(advanced), " more"), row, left, pick(over, bright, dim))
		for i := 0; more && i < len(advanced); i++ {
			c.showField(g.Key, advanced[i])
		}
	}
	c.gap(4)
}

func (c *controls) showMaps(maps []inspector.Thumbnail) {
	const across = 4
	for some := range slices.Chunk(maps, across) {
		row, gap := c.row(c.pt(inspector.ThumbnailSide+22)), c.pt(8)
		width := (row.W + gap) / across
		for i := range some {
			cell := cutLeft(&row, width)
			cell.W -= gap
			picture := middle(cutTop(&cell, c.pt(inspector.ThumbnailSide+4)), c.pt(inspector.ThumbnailSide), c.pt(inspector.ThumbnailSide))
			c.add(picture, bright, shape{quad{Kind: thumbnailQuad, Radius: float32(c.pt(corner))}, &some[i]})
			c.text(c.small, some[i].Role, cell, centre, dim)
		}
	}
}

// showFieldHelp shows the help, the key and the limits of the field that the mouse is over.
func (c *controls) showFieldHelp(r mu.Rect) {
	f := c.hovered
	if f == nil {
		c.lines(c.small, c.small.wrap("Point at a setting to see what it does, and click a number to type it. "+
			"Drop in elevation data, a model, textures, a sky or a scene.", r.W), r, faint)
		return
	}
	head := cutTop(&r, c.small.height)
	if f.Numbers != nil && max(math.Abs(f.Min), math.Abs(f.Max)) < 1e6 {
		limits := strings.TrimSpace(fmt.Sprintf("%s to %s %s", formatShort(f.Min), formatShort(f.Max), unitOf(*f)))
		if width := c.small.width(limits) + c.pt(8); width+c.small.width(f.Key) <= head.W {
			c.text(c.small, limits, cutRight(&head, width), right, dim)
		}
	}
	c.text(c.small, f.Key, head, left, ochre)
	lines := c.small.wrap(cmp.Or(f.Help, f.Label), r.W)
	if maxLines := r.H / c.small.height; len(lines) > maxLines {
		lines = append(lines[:maxLines-1], strings.Join(lines[maxLines-1:], " "))
	}
	c.lines(c.small, lines, r, bright)
}
