package desktop

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// showPicture shows the scene, and the viewer's marks on it.
func (c *controls) showPicture() {
	p := c.picture
	c.add(p, sunken, shape{quad: quad{Kind: sceneQuad}})
	if c.controlsHidden {
		return
	}
	c.PushClipRect(p)
	defer c.PopClipRect()
	for _, m := range c.v.Display.Marks(p.W, p.H) {
		x, y := float64(p.X), float64(p.Y)
		if m.Text == "" {
			c.line(x+m.From[0], y+m.From[1], x+m.To[0], y+m.To[1], 3.5, faded(black, 0.35))
			c.line(x+m.From[0], y+m.From[1], x+m.To[0], y+m.To[1], 1.5, bright)
			continue
		}
		r := middle(mu.NewRect(int(x+m.From[0]), int(y+m.From[1]), 0, 0), c.small.width(m.Text)+c.pt(16), c.pt(21))
		c.box(r, 11, faded(sunken, 0.8))
		c.text(c.small, m.Text, r, centre, bright)
	}
}

func (c *controls) showFigures() {
	figures := c.v.Meter.Figures()
	if !c.state.Figures || figures.Adapter == "" {
		return
	}
	rows, pad := figures.Rows(), c.pt(margin)
	r := mu.NewRect(c.picture.X+pad, c.picture.Y+pad, c.pt(216), (len(rows)+1)*c.small.height+c.pt(4)+2*pad)
	c.window("figures", cardLayer, mu.Rect{}, func() {
		c.box(r, 8, faded(sunken, 0.86))
		r = inset(r, pad, pad)
		for _, row := range rows {
			line, part := cutTop(&r, c.small.height), row[0][0] == ' '
			c.text(c.small, row[0], line, left, dim)
			c.text(c.small, row[1], line, right, pick(part, dim, bright))
		}
		c.text(c.small, figures.Adapter, cutBottom(&r, c.small.height), left, faint)
	}, nil)
}

const (
	messageTime = 5 * time.Second
	busyDelay   = 150 * time.Millisecond // before the spinner shows
	spinnerStep = 125 * time.Millisecond
)

// showNotices shows at the foot of the picture what the viewer is busy with, and above that its error or message.
func (c *controls) showNotices() {
	s, available := c.state, inset(c.picture, c.pt(16), c.pt(16))
	if s.Message != c.message {
		c.message, c.messageSince = s.Message, time.Now()
	}
	if rest := messageTime - time.Since(c.messageSince); s.Message != "" && rest <= 0 {
		c.v.Notices.Dismiss()
	} else if s.Message != "" {
		c.wakeIn(rest)
	}
	if s.Busy == "" {
		c.busy = time.Time{}
	} else {
		c.wakeIn(spinnerStep)
		if c.busy.IsZero() {
			c.busy = time.Now()
		}
	}
	if c.pendingSave.path != "" {
		c.showBusy("Saving "+filepath.Base(c.pendingSave.path), 0, &available)
	} else if spent := time.Since(c.busy); s.Busy != "" && (spent > busyDelay || !s.Ready) {
		c.showBusy(s.Busy, spent, &available)
	}
	text := cmp.Or(s.Error, s.Message)
	if text == "" {
		return
	}
	const maxLines = 10
	lines := c.body.wrap(text, min(available.W, c.pt(640))-c.pt(64))
	lines = lines[:min(len(lines), maxLines)]
	width := 0
	for _, line := range lines {
		width = max(width, c.body.width(line))
	}
	height := len(lines)*c.body.height + c.pt(20)
	r := middle(cutBottom(&available, height), width+c.pt(64), height)
	c.window("news", cardLayer, r, func() {
		c.card(r, slate)
		inside := inset(r, c.pt(10), c.pt(10))
		c.box(cutLeft(&inside, c.pt(3)), 2, pick(s.Error != "", rust, ochre))
		cutLeft(&inside, c.pt(9))
		if c.button(button{name: "dismiss", icon: crossIcon}, middle(cutRight(&inside, c.pt(22)), c.pt(24), c.pt(24))).pressed {
			c.v.Notices.Dismiss()
		}
		c.lines(c.body, lines, inside, bright)
	}, nil)
}

func (c *controls) showBusy(text string, spent time.Duration, available *mu.Rect) {
	if spent >= 2*time.Second {
		text = fmt.Sprintf("%s (%d s)", text, spent/time.Second)
	}
	r := middle(pick(c.state.Ready, cutBottom(available, c.pt(36)), c.picture), min(c.body.width(text)+c.pt(54), available.W), c.pt(36))
	cutBottom(available, c.pt(8))
	c.window("busy", cardLayer, mu.Rect{}, func() {
		const dots = 8
		c.card(r, slate)
		wheel := cutLeft(&r, c.pt(38))
		for i := range dots {
			sin, cos := math.Sincos(2 * math.Pi * float64(i+int(spent/spinnerStep)) / dots)
			x, y := float64(wheel.X+wheel.W/2)+6.5*c.scale*cos, float64(wheel.Y+wheel.H/2)+6.5*c.scale*sin
			c.line(x, y, x, y, 3.2, faded(ochre, float64(i+1)/dots))
		}
		c.text(c.body, text, r, left, bright)
	}, nil)
}

func (c *controls) showHelp() {
	rows := slices.DeleteFunc(slices.Concat(input.Controls(), keys), func(row [2]string) bool { return row[0] == "Two fingers" })
	step := c.pt(22) + c.Style.Spacing
	r := middle(c.windowRect, min(c.pt(440), c.windowRect.W), min(len(rows)*step+c.pt(62), c.windowRect.H-c.pt(16)))
	closed := c.modalBackdrop(0.45)
	c.window("help", dialogLayer, r, func() { c.card(r, slate) }, func() {
		c.gap(6)
		closed = c.heading("Controls", inset(c.row(c.pt(34)), c.pt(6), 0)) || closed
		for _, control := range rows {
			row := inset(c.row(c.pt(22)), c.pt(6), 0)
			c.text(c.body, control[0], cutLeft(&row, c.pt(150)), left, ochre)
			c.text(c.body, control[1], row, left, bright)
		}
	})
	if closed {
		c.v.HelpShown = false
	}
}

// heading is a dialogue's title, with a cross that closes it.
func (c *controls) heading(title string, r mu.Rect) (closed bool) {
	closed = c.button(button{name: "close", icon: crossIcon}, middle(cutRight(&r, c.pt(18)), c.pt(26), c.pt(26))).pressed
	c.text(c.strong, title, r, left, bright)
	return closed
}
