package gputerrain

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/heightfield"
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
		pace := []Pace{Stepwise, LookingAhead}[frame/30]
		if frame%20 == 0 {
			pace = Waiting
		}
		must(0, uploaded.Stream(view.TessView(), tess.DefaultSettings(), tess.DefaultCulling(), pace))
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

func TestLookingAheadFadesPagesInBatches(t *testing.T) {
	const frames = 400
	ground := terrain.New(must(terrain.OpenGrid(t.Context(), rastertest.New(8300, 2100, hills, 2, 4, 8))), 10, 1)
	fly := func(pace Pace) (changes, lacking int, atRest []heightfield.PageKey) {
		uploaded := must(New(gputest.Scope(t), ground, Options{}))
		c := uploaded.pages
		stream := func(frame int, pace Pace) {
			uploaded.eye = vec.V3{X: 12 * float64(frame), Y: 2500, Z: 3 * float64(frame)}
			view := camera.New(camera.Settings{Eye: uploaded.eye, Target: uploaded.eye.Add(vec.V3{X: 1, Y: -0.8, Z: 0.3}), FOV: 45}, 1280, 720)
			must(0, uploaded.Stream(view.TessView(), tess.DefaultSettings(), tess.DefaultCulling(), pace))
			waitForLoads(c)
		}
		stream(0, Waiting)
		before := c.tableVersion
		for frame := range frames {
			stream(frame, pace)
			if c.lacksNeededPage() {
				lacking++
			}
		}
		changes = c.tableVersion - before
		for stream(frames, Stepwise); c.loader.pending > 0; {
			stream(frames, Stepwise)
		}
		for key, s := range c.resident {
			if s.fade > 0 {
				atRest = append(atRest, key)
			}
		}
		slices.Sort(atRest)
		return changes, lacking, atRest
	}
	changes, lacking, atRest := fly(Stepwise)
	fewer, lessLacking, samePages := fly(LookingAhead)
	t.Logf("the surface changes in %d frames and lacks a page in %d; looking ahead, in %d and %d", changes, lacking, fewer, lessLacking)
	if changes < 50 || 2*fewer > changes || lessLacking > lacking {
		t.Error("looking ahead gains too little")
	}
	if !slices.Equal(atRest, samePages) {
		t.Errorf("at rest the pages are %x, and not %x", samePages, atRest)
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
	frame := func(number int, pace Pace) {
		t.eye = vec.V3{X: 212*float64(number) - 100_000, Y: 1600, Z: 212*float64(number) - 100_000}
		c := camera.New(camera.Settings{Eye: t.eye, Target: t.eye.Add(vec.V3{X: 1000, Y: -350, Z: 1000}), FOV: 45}, 1920, 1080)
		must(0, t.Stream(c.TessView(), tess.DefaultSettings(), tess.DefaultCulling(), pace))
	}
	frame(0, Waiting)
	uploads := t.pages.uploads
	for number := 1; b.Loop(); number++ {
		frame(number, LookingAhead)
		b.StopTimer()
		must(0, scope.Device().Begin().Submit())
		waitForLoads(t.pages)
		b.StartTimer()
	}
	b.ReportMetric(float64(t.pages.uploads-uploads)/float64(b.N), "pages/op")
	b.ReportMetric(float64(len(t.pages.selection.order)), "selected")
}
