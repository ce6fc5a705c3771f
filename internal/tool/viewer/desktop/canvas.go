package desktop

import (
	"errors"
	"image"
	"math"
	"strings"

	mu "github.com/zeozeozeo/microui-go"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/scarp3d/scarp/internal/tool/viewer/inspector"
)

// canvas adds rounded boxes, lines, pictures and text to microui, which lays out, clips, scrolls and stacks them.
// To microui each shape is an icon, whose ID is its index in shapes.
type canvas struct {
	*mu.Context
	scale               float64 // pixels in a point
	body, strong, small *typeface
	shapes              []shape
	atlas               atlas
}

type shape struct {
	quad
	picture *inspector.Thumbnail
}

func (c *canvas) setScale(scale float64) error {
	var errs [3]error
	c.scale = scale
	c.body, errs[0] = newTypeface(goregular.TTF, 13*scale)
	c.strong, errs[1] = newTypeface(gomedium.TTF, 13*scale)
	c.small, errs[2] = newTypeface(goregular.TTF, 12*scale)
	*c.Style = mu.Style{Font: c.body, Spacing: c.pt(2), ScrollbarSize: c.pt(10), ThumbSize: c.pt(32)}
	c.TextWidth = func(font mu.Font, text string) int { return font.(*typeface).width(text) }
	c.TextHeight = func(font mu.Font) int { return font.(*typeface).height }
	c.DrawFrame = func(_ *mu.Context, r mu.Rect, role int) {
		if role == mu.MU_COLOR_SCROLLTHUMB {
			c.box(inset(r, c.pt(3), c.pt(3)), 2, faint)
		}
	}
	return errors.Join(errs[:]...)
}

// pt turns points into whole pixels.
func (c *canvas) pt(points float64) int { return int(math.Round(points * c.scale)) }

func inset(r mu.Rect, x, y int) mu.Rect { return mu.NewRect(r.X+x, r.Y+y, r.W-2*x, r.H-2*y) }

// middle returns a rectangle of some size in the middle of another.
func middle(r mu.Rect, w, h int) mu.Rect { return mu.NewRect(r.X+(r.W-w)/2, r.Y+(r.H-h)/2, w, h) }

// cutLeft takes a strip off a rectangle, and returns it. So do cutRight, cutTop and cutBottom.
func cutLeft(r *mu.Rect, w int) mu.Rect {
	r.X, r.W = r.X+w, r.W-w
	return mu.NewRect(r.X-w, r.Y, w, r.H)
}

func cutRight(r *mu.Rect, w int) mu.Rect {
	r.W -= w
	return mu.NewRect(r.X+r.W, r.Y, w, r.H)
}

func cutTop(r *mu.Rect, h int) mu.Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return mu.NewRect(r.X, r.Y-h, r.W, h)
}

func cutBottom(r *mu.Rect, h int) mu.Rect {
	r.H -= h
	return mu.NewRect(r.X, r.Y+r.H, r.W, h)
}

func contains(r mu.Rect, p mu.Vec2) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

func (c *canvas) add(r mu.Rect, color mu.Color, s shape) {
	if r.W > 0 && r.H > 0 {
		c.shapes = append(c.shapes, s)
		c.DrawIcon(len(c.shapes)-1, r, color)
	}
}

// box fills a rectangle whose corners have a radius in points.
func (c *canvas) box(r mu.Rect, radius float64, color mu.Color) {
	c.add(r, color, shape{quad: quad{Radius: float32(min(radius*c.scale, float64(min(r.W, r.H))/2))}})
}

// card draws a box with a drop shadow.
func (c *canvas) card(r mu.Rect, color mu.Color) {
	shadow := r
	shadow.Y += c.pt(4)
	c.add(shadow, faded(black, 0.45), shape{quad: quad{Radius: float32(c.pt(12)), Blur: float32(c.pt(24))}})
	c.box(inset(r, -1, -1), 9, faded(lit, 0.8))
	c.box(r, 8, color)
}

// line takes its ends in pixels and its width in points.
func (c *canvas) line(x0, y0, x1, y1, width float64, color mu.Color) {
	radius := width * c.scale / 2
	r := mu.NewRect(int(min(x0, x1)), int(min(y0, y1)), int(math.Abs(x1-x0)), int(math.Abs(y1-y0)))
	ends := [4]float32{float32(x0), float32(y0), float32(x1), float32(y1)}
	c.add(inset(r, -int(radius)-3, -int(radius)-3), color, shape{quad: quad{Kind: lineQuad, Part: ends, Radius: float32(radius)}})
}

// icon draws in the middle of a rectangle.
func (c *canvas) icon(strokes icon, r mu.Rect, color mu.Color) {
	r = middle(r, c.pt(16), c.pt(16))
	x, y := float64(r.X), float64(r.Y)
	for _, s := range strokes {
		for ; len(s) >= 4; s = s[2:] {
			c.line(x+s[0]*c.scale, y+s[1]*c.scale, x+s[2]*c.scale, y+s[3]*c.scale, 1.35, color)
		}
	}
}

type alignment int

const (
	left alignment = iota
	centre
	right
)

// text draws one line, which ends in an ellipsis if it is too long.
func (c *canvas) text(t *typeface, text string, r mu.Rect, align alignment, color mu.Color) {
	if c.CheckClip(r) == mu.MU_CLIP_ALL {
		return
	}
	if t.width(text) > r.W {
		text = strings.TrimRight(text[:t.fittingBytes(text, r.W-t.width("…"))], " ") + "…"
	}
	c.DrawText(t, text, mu.NewVec2(r.X+(r.W-t.width(text))*int(align)/2, r.Y+(r.H-t.height)/2), color)
}

// fittingBytes returns how many bytes of a text fit in a width.
func (t *typeface) fittingBytes(text string, width int) int {
	var sum fixed.Int26_6
	for i, r := range text {
		sum += t.advance(r)
		if sum.Ceil() > width && i > 0 {
			return i
		}
	}
	return len(text)
}

// wrap breaks a text at spaces, or within a word that is longer than a line.
func (t *typeface) wrap(text string, width int) (lines []string) {
	for rest := range strings.SplitSeq(text, "\n") {
		for rest != "" {
			end := t.fittingBytes(rest, width)
			if end < len(rest) {
				if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
					end = space
				}
			}
			lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
	}
	return lines
}

// lines draws from the top of a rectangle.
func (c *canvas) lines(t *typeface, lines []string, r mu.Rect, color mu.Color) {
	for _, line := range lines {
		c.text(t, line, cutTop(&r, t.height), left, color)
	}
}

// quads turns the commands of microui's last frame into quads.
func (c *canvas) quads() (quads []quad) {
	c.atlas.resetIfFull()
	clip := edges(mu.UnclippedRect)
	texels := func(r image.Rectangle) [4]float32 { return edges(mu.NewRect(r.Min.X, r.Min.Y, r.Dx(), r.Dy())) }
	for command := (*mu.Command)(nil); c.NextCommand(&command); {
		switch command.Type {
		case mu.MU_COMMAND_CLIP:
			clip = edges(command.Clip.Rect)
		case mu.MU_COMMAND_ICON:
			s := c.shapes[command.Icon.Id]
			s.Bounds, s.Clip, s.Color = edges(command.Icon.Rect), clip, packed(command.Icon.Color)
			if s.picture != nil {
				s.Part = texels(c.atlas.find(s.picture.ID, func() image.Image { return s.picture.Image }).texels.Inset(1))
			}
			quads = append(quads, s.quad)
		case mu.MU_COMMAND_TEXT:
			text := command.Text
			t, pen := text.Font.(*typeface), fixed.I(text.Pos.X)
			for _, r := range text.Str {
				if g := t.glyph(&c.atlas, r, pen); !g.texels.Empty() {
					at := mu.NewRect(pen.Floor()+g.offset.X, text.Pos.Y+t.ascent+g.offset.Y, g.texels.Dx(), g.texels.Dy())
					quads = append(quads, quad{Bounds: edges(at), Clip: clip, Part: texels(g.texels), Color: packed(text.Color), Kind: glyphQuad})
				}
				pen += t.advance(r)
			}
		}
	}
	return quads
}
