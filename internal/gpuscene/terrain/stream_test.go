package gputerrain

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// The page table is updated only where pages come and go. It must be the same as if it had been made anew.
func TestPageTableFollowsAFlight(t *testing.T) {
	ground := terrain.New(must(terrain.OpenGrid(t.Context(), rastertest.New(8300, 300, hills, 2, 4, 8))), 10, 1)
	uploaded := must(New(gputest.Scope(t), ground, Options{}))
	c := uploaded.pages
	for frame := range 60 {
		uploaded.eye = vec.V3{X: 150 * float64(frame), Y: 300}
		view := camera.New(camera.Settings{Eye: uploaded.eye, Target: uploaded.eye.Add(vec.V3{X: 1, Y: -2}), FOV: 45}, 160, 90)
		must(0, uploaded.Stream(view.TessView(), tess.DefaultSettings(), tess.DefaultCulling(), frame%20 == 0))
		waitForLoads(c)
		if frame%10 != 9 {
			continue
		}
		atlas := must(c.nodes.Read())
		for i := range c.slots {
			s := &c.slots[i]
			if s.fade == 0 {
				continue
			}
			texels, area := mergedAnew(c, s).Pack(nil, image.Rect(0, 0, pyramid.PageNodes, pyramid.PageNodes))
			if !slices.Equal(crop(atlas, c.slotsAcross*slotColumns, area.Add(s.nodesOrigin())), gpu.Bytes(texels)) {
				t.Fatalf("frame %d: the nodes of page %x are stale", frame, s.page.Key)
			}
			record := c.recordOf(s)
			area = image.Rect(0, 0, recordTexels, 1).Add(image.Pt(recordTexels*s.position.X, s.position.Y))
			if !slices.Equal(crop(atlas, c.slotsAcross*slotColumns, area), gpu.BytesOf(&record)) {
				t.Fatalf("frame %d: the record of page %x is stale", frame, s.page.Key)
			}
		}
	}
	if c.uploads < len(c.selection.pinned)+20 {
		t.Errorf("only %d pages were streamed", c.uploads-len(c.selection.pinned))
	}
}

func mergedAnew(c *pageCache, s *slot) *pyramid.Nodes {
	key, merged := s.page.Key, new(pyramid.Nodes)
	var children [4]*pyramid.Nodes
	for q := range children {
		if key.Level() > 0 && c.fadeOf(key.Child(q)) > 0 {
			children[q] = mergedAnew(c, c.resident[key.Child(q)])
		}
	}
	all := pyramid.AllNodes()
	merged.Merge(&all, key.Level(), s.own, children)
	return merged
}

// crop returns an area of an image of some width, whose texels are 16 bytes.
func crop(texels []byte, width int, area image.Rectangle) (cropped []byte) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		cropped = append(cropped, texels[16*(y*width+area.Min.X):16*(y*width+area.Max.X)]...)
	}
	return cropped
}

func waitForLoads(c *pageCache) {
	for len(c.loader.results) < len(c.loader.inFlight) {
		time.Sleep(time.Millisecond)
	}
}

// BenchmarkStream times a frame's share of streaming, in a flight of 300 m a frame over 32768x32768 samples at 1920x1080.
// The pages are read between the frames, off the clock.
func BenchmarkStream(b *testing.B) {
	ridges := func(column, row float64) float64 { return math.Abs(float64(int(column*3+row*2)&511 - 256)) }
	ground := terrain.New(must(terrain.OpenGrid(b.Context(), rastertest.New(32768, 32768, ridges, 2, 4, 8, 16, 32, 64))), 10, 1)
	scope := gputest.Scope(b)
	t := must(New(scope, ground, Options{Pixels: 1920 * 1080}))
	frame := func(number int, wait bool) {
		t.eye = vec.V3{X: 212*float64(number) - 100_000, Y: 1600, Z: 212*float64(number) - 100_000}
		c := camera.New(camera.Settings{Eye: t.eye, Target: t.eye.Add(vec.V3{X: 1000, Y: -350, Z: 1000}), FOV: 45}, 1920, 1080)
		must(0, t.Stream(c.TessView(), tess.DefaultSettings(), tess.DefaultCulling(), wait))
	}
	frame(0, true)
	uploads := t.pages.uploads
	for number := 1; b.Loop(); number++ {
		frame(number, false)
		b.StopTimer()
		must(0, scope.Device().Begin().Submit())
		waitForLoads(t.pages)
		b.StartTimer()
	}
	b.ReportMetric(float64(t.pages.uploads-uploads)/float64(b.N), "pages/op")
	b.ReportMetric(float64(len(t.pages.selection.order)), "selected")
}
