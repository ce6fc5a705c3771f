package shadow

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// flight plans frames as a Pass does, without a GPU.
type flight struct {
	frame  pass.Frame
	sun    light.Light
	bounds gpuscene.Bounds
	slabs  gpuscene.Slabs

	plan  plan
	cache pageCache
	size  poolSize
	runs  []run
}

func newFlight(sunAzimuth, sunElevation float64, box vec.Box, nearest float64) *flight {
	f := &flight{sun: light.Sun(vec.Bearing(sunAzimuth, sunElevation), vec.Splat(1), true), bounds: gpuscene.Bounds{Box: box, Nearest: nearest}}
	f.frame.Tessellation, f.frame.Cascades, f.frame.Terrain = tess.DefaultSettings(), 6, new(terrain.Terrain)
	return f
}

func lookingAlong(eye vec.V3, azimuth, elevation, fov float64) camera.Settings {
	return camera.Settings{Eye: eye, Target: eye.Add(vec.Bearing(azimuth, elevation).Scale(100)), FOV: fov}
}

// step plans a frame of 1920x1080. All but the first are moving.
func (f *flight) step(t testing.TB, view camera.Settings) {
	f.frame.Camera, f.frame.Moving = camera.New(view, 1920, 1080), f.cache.frame > 0
	if err := f.plan.update(&f.frame, f.sun, f.bounds, &f.slabs); err != nil {
		t.Fatal(err)
	}
	if size := f.plan.poolSize(f.size); size != f.size {
		f.size = size
		f.cache.reset(size)
	}
	f.runs = f.plan.appendRuns(f.runs[:0], &f.cache, 0)
}

var (
	mountains = vec.Box{Min: vec.V3{X: -4000, Y: -200, Z: -4000}, Max: vec.V3{X: 4000, Y: 2300, Z: 4000}}
	country   = vec.Box{Min: vec.V3{X: -30000, Y: -400, Z: -30000}, Max: vec.V3{X: 30000, Y: 3700, Z: 30000}}
)

// checkPoint looks a point up as wgsl/render/shadow/lookup.wgsl does, in both of the levels that it may use.
func (f *flight) checkPoint(t *testing.T, at vec.V3) {
	t.Helper()
	maps := f.plan.lights[0].maps
	octaves := math.Log2(at.Sub(f.frame.Camera.Eye).Len() / maps[0].farthest)
	for _, level := range []float64{math.Ceil(octaves), math.Ceil(octaves + levelFade)} {
		m := &maps[min(max(int(level), 0), len(maps)-1)]
		across := m.project(at).scale(1 / (pageStride * m.texel))
		page := image.Pt(int(math.Floor(across.x)), int(math.Floor(across.y)))
		if !page.In(m.window) {
			t.Fatalf("%v is on page %v of level %d, outside its window %v", at, page, m.number, m.window)
		}
		if s := f.cache.slots[uint16(f.cache.table[m.entry(page)])]; !s.isFull || s.page != page || s.texel != m.texel || s.origin != m.origin {
			t.Fatalf("%v is on page %v of level %d, whose slot holds %+v", at, page, m.number, s)
		}
	}
}

// maskHas looks a point up as wgsl/render/patchtree/mask.wgsl does.
func maskHas(mask *patchtree.Mask, at vec.V3) bool {
	for i, grid := range mask.Grids[:mask.Count] {
		var first, last [2]float64
		for axis, direction := range mask.Axes {
			cell := (at.Dot(vec.Of([3]float32(direction[:3]))) - float64(grid[axis])) * float64(grid[2+axis])
			first[axis], last[axis] = max(math.Floor(cell-patchtree.MaskMargin), 0), min(cell+patchtree.MaskMargin, patchtree.MaskSide-1)
		}
		for y := first[1]; y <= last[1]; y++ {
			for x := first[0]; x <= last[0]; x++ {
				if mask.Rows[i][int(y)]>>int(x)&1 != 0 {
					return true
				}
			}
		}
	}
	return false
}

// checkRuns checks that casters are not culled from any page that is drawn, by the tessellator or by the placement of objects.
func (f *flight) checkRuns(t *testing.T) {
	t.Helper()
	eye, drawn := f.frame.Camera.Eye, 0
	for i := range f.runs {
		r := &f.runs[i]
		planes := r.appendVolume(nil, eye)
		if len(planes) > outlineSides {
			t.Fatalf("a run has %d planes", len(planes))
		}
		planes = r.light.appendVolume(planes, eye)
		var mask patchtree.Mask
		r.setMask(&mask, eye)
		for _, page := range f.cache.drawn[r.firstPage:r.endPage] {
			m := &r.light.maps[page.in]
			for corner := range 4 { // the centres of its outermost texels
				x, y := pageStride*page.page.X-1+(pageSide-2)*(corner&1), pageStride*page.page.Y-1+(pageSide-2)*(corner>>1)
				at := m.right.Scale(float64(x) * m.texel).Add(m.up.Scale(float64(y) * m.texel)).Sub(eye)
				if !maskHas(&mask, at) {
					t.Fatalf("page %v of level %d is outside its casters' mask", page.page, m.number)
				}
				for _, plane := range planes {
					if !(plane.At(at) >= 0) {
						t.Fatalf("page %v of level %d is %g texels outside its casters' volume", page.page, m.number, -plane.At(at)/m.texel)
					}
				}
			}
		}
		drawn += r.endPage - r.firstPage
	}
	if drawn != len(f.cache.drawn) {
		t.Fatalf("runs draw %d of %d pages", drawn, len(f.cache.drawn))
	}
}

func TestEveryVisiblePointHasItsPages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	flat := vec.Box{Min: vec.V3{X: -3000, Z: -3000}, Max: vec.V3{X: 3000, Y: 1e-3, Z: 3000}}
	checked := 0
	for trial := range 84 {
		box := []vec.Box{mountains, country, flat}[trial%3]
		f := newFlight(between(0, 360), []float64{0, 90, between(1, 89), between(1, 30)}[trial%4], box, math.Exp2(between(-2, 9)))
		f.frame.ShadowResolution, f.frame.Cascades = []int{0, 32, 0, 300, 8192}[trial%5], 1+random.IntN(8)
		eye, step := vec.V3{X: between(-3000, 3000), Y: between(0, 3000), Z: between(-3000, 3000)}, vec.Bearing(between(0, 360), 0).Scale(f.bounds.Nearest/8)
		azimuth, elevation, turn, fov := between(0, 360), max(between(-100, 10), -90), between(-8, 8), math.Exp2(between(-1, 7.3))
		for frame := range 12 {
			if frame == 8 { // the prediction fails
				turn, step = -turn, step.Scale(-1)
			}
			eye, azimuth = eye.Add(step), azimuth+turn
			view := lookingAlong(eye, azimuth, elevation, fov)
			view.Orthographic, view.Span = trial%7 == 0, 30*fov
			f.step(t, view)
			f.checkRuns(t)
			c := &f.frame.Camera
			right, up := c.Axes()
			for range 200 {
				edgy := func() float64 { return min(max(between(-1.5, 1.5), -1), 1) }
				offset, depth := right.Scale(edgy()).Add(up.Scale(edgy())), math.Exp2(between(-4, 16))
				origin, direction := eye, c.Forward.Add(offset)
				if c.Orthographic() {
					origin, direction = eye.Add(offset), c.Forward
				}
				if box == flat {
					depth = (flat.Centre().Y - origin.Y) / direction.Y
				}
				if at := origin.Add(direction.Scale(depth)); depth > 0 && box.Distance(at) == 0 {
					f.checkPoint(t, at)
					checked++
				}
			}
		}
	}
	if checked < 30_000 {
		t.Errorf("only %d points were in view", checked)
	}
}

// flights move as the benchmark's do, and turn fast. The eye is 500 m above the mountains, and 1.7 m above the country.
var flights = []struct {
	name      string
	box       vec.Box
	nearest   float64
	eye, step vec.V3
	turn      float64 // degrees a frame
	// The most that may be drawn: the share of frames that draw anything, and the casters of 19 frames in 20 as a share of the first frame's.
	busyShare, workShare float64
}{
	{"flying", mountains, 350, vec.V3{X: -1500, Y: 1250, Z: 3000}, vec.V3{X: 5, Z: -2.5}, 0, 0.15, 0.25},
	{"flying and turning", mountains, 350, vec.V3{X: -1500, Y: 1250, Z: 1000}, vec.V3{X: 5, Z: -2.5}, 6, 1, 0.35},
	{"walking", country, 1.2, vec.V3{X: 1000, Y: 2000, Z: 1500}, vec.V3{X: 0.067, Z: -0.067}, 0.42, 0.4, 0.25},
	{"walking and turning", country, 1.2, vec.V3{X: 1000, Y: 2000, Z: 1500}, vec.V3{X: 0.067, Z: -0.067}, 6, 1, 0.6},
}

func TestMovingFramesDrawLittle(t *testing.T) {
	const frames = 120
	for _, c := range flights {
		f := newFlight(138, 26, c.box, c.nearest)
		var busy, runs, pages, needed float64
		var work []float64
		for i := range frames + 1 {
			f.step(t, lookingAlong(c.eye.Add(c.step.Scale(float64(i))), 26+c.turn*float64(i), -6, 45))
			work = append(work, 0)
			for j := range f.runs {
				work[i] += f.runs[j].work()
			}
			if i > 0 {
				busy, runs = busy+min(float64(len(f.runs)), 1), runs+float64(len(f.runs))
				pages, needed = pages+float64(len(f.cache.drawn)), needed+float64(f.plan.neededPages)
			}
		}
		slices.Sort(work[1:])
		median, high := work[frames/2]/work[0], work[frames*19/20]/work[0]
		t.Logf("%s: %g frames have %g runs, which draw %.3f of the pages needed; casters are %.2f at the median and %.2f at the 95th percentile",
			c.name, busy, runs, pages/needed, median, high)
		if busy/frames > c.busyShare || high > c.workShare || runs > 1.6*busy || pages/needed > 0.125 {
			t.Errorf("%s: too much is drawn", c.name)
		}
	}
}

func TestAFullRedrawOfALargePictureHasSmallRuns(t *testing.T) {
	f := newFlight(138, 26, mountains, 350)
	f.step(t, lookingAlong(vec.V3{X: -1500, Y: 1250, Z: 3000}, 26, -6, 45))
	for i := range f.runs {
		if r := &f.runs[i]; r.maps&(r.maps-1) != 0 && r.work() > 0.3*float64(f.plan.neededPages) {
			t.Errorf("levels %b have the casters of %.0f pages out of %d", r.maps, r.work(), f.plan.neededPages)
		}
	}
}

func TestDensitiesAreLearnt(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(3, 4)), [...]float64{2000, 1500, 900, 200, 50, 40}
	var d densities
	for range 200 {
		r, triangles := pastRun{firstOctave: -2}, 0.0
		for i, density := range truth {
			r.pages[i] = float32(random.IntN(2) * random.IntN(30))
			triangles += float64(r.pages[i]) * (density + pageTriangles)
		}
		d.learn(&r, triangles)
	}
	for i, want := range truth {
		if got := *d.at(i - 2); math.Abs(got-want-pageTriangles) > 0.25*(want+pageTriangles) {
			t.Errorf("level %d has %.0f triangles to a page, not %g", i, got, want+pageTriangles)
		}
	}
}

func TestPoolSuitsTheScene(t *testing.T) {
	megabytes := func(f *flight) float64 {
		return float64(f.size.slots+batchPages(f.size)) * 4 * pageSide * pageSide / 1e6
	}
	f := newFlight(138, 26, mountains, 350)
	f.step(t, lookingAlong(vec.V3{X: -1500, Y: 1250, Z: 3000}, 26, -6, 38))
	if megabytes(f) > 40 {
		t.Errorf("a landscape takes %.1f MB", megabytes(f))
	}
	// A model is framed as by default, at sizes that meet the levels in all ways.
	for size := 1.0; size < 2; size *= 1.1 {
		box := vec.Box{Max: vec.V3{X: 0.6, Y: 1, Z: 1}.Scale(size)}
		distance := box.Diagonal() / 2 / math.Sin(vec.Radians(20))
		eye := box.Centre().Sub(vec.Bearing(-30, -20).Scale(distance))
		f := newFlight(228, 38, box, box.Distance(eye))
		f.frame.Terrain = nil
		f.step(t, lookingAlong(eye, -30, -20, 40))
		t.Logf("a model of size %.2f needs %d pages, and takes %.1f MB", size, f.plan.neededPages, megabytes(f))
		if megabytes(f) > 15.5 {
			t.Error("that is too much")
		}
	}
}

func TestABoxDropsOnlyThePagesThatItShadows(t *testing.T) {
	f, view := newFlight(138, 26, mountains, 350), lookingAlong(vec.V3{X: -1500, Y: 1250, Z: 3000}, 26, -6, 45)
	f.step(t, view)
	at := vec.V3{X: -500, Y: 700, Z: 1000}
	type pageName struct {
		level int
		page  image.Point
	}
	inPool := map[pageName]bool{}
	for _, s := range f.cache.slots {
		inPool[pageName{s.in, s.page}] = s.isFull
	}
	f.cache.invalidate(&f.plan, vec.Box{Min: at, Max: at}.Grown(1))
	f.step(t, view)
	shadowed := false
	for _, page := range f.cache.drawn {
		m := &f.plan.lights[0].maps[page.in]
		off := m.project(at).scale(1 / (pageStride * m.texel)).sub(point{float64(page.page.X) + 0.5, float64(page.page.Y) + 0.5})
		shadowed = shadowed || max(math.Abs(off.x), math.Abs(off.y)) <= 0.5
		if max(math.Abs(off.x), math.Abs(off.y)) > 0.6 && inPool[pageName{m.number, page.page}] {
			t.Fatalf("page %v of level %d is drawn again, %v pages from the box", page.page, m.number, off)
		}
	}
	if !shadowed {
		t.Error("the page under the box is not drawn again")
	}
}

func TestLevelsTakeTurnsToFollowAFade(t *testing.T) {
	f, view := newFlight(138, 26, mountains, 350), lookingAlong(vec.V3{X: -1500, Y: 1250, Z: 3000}, 26, -6, 45)
	f.step(t, view)
	f.step(t, view)
	var starts []int // of the steps, as the cache counts frames
	oldest := func() (age int) {
		for _, s := range f.cache.slots {
			if step, _ := slices.BinarySearch(starts, s.drawn); s.isFull {
				age = max(age, len(starts)-step)
			}
		}
		return age
	}
	for step := range 3 * lagFrames {
		starts = append(starts, f.cache.frame)
		f.cache.followFades(&f.plan, []vec.Box{mountains.Grown(1e6)})
		f.step(t, view)
		if drawn := len(f.cache.drawn); 2*drawn > f.plan.neededPages || step > lagFrames && oldest() > lagFrames {
			t.Fatalf("step %d draws %d of %d pages, and has one that is %d frames old", step, drawn, f.plan.neededPages, oldest())
		}
	}
	starts = append(starts, f.cache.frame)
	f.cache.followFades(&f.plan, nil)
	f.step(t, view)
	if oldest() > 1 {
		t.Errorf("after the fade, a page is %d frames old", oldest())
	}
}

func TestLocalLightsKeepTheirPagesWhileTheCameraMovesALittle(t *testing.T) {
	f := newFlight(0, 45, vec.Box{Min: vec.Splat(-5), Max: vec.Splat(5)}, 10)
	f.sun.Shadows = false
	for _, kind := range []string{light.Spot, light.Point} {
		f.frame.Lights = append(f.frame.Lights, light.New(light.Settings[string]{Kind: kind, Position: vec.V3{Y: 4}, Color: [3]float64{1, 1, 1}, Intensity: 9, Angle: 30, Shadows: true}))
	}
	for _, c := range []struct {
		x    float64
		runs int
	}{{0, 2}, {1, 0}, {3, 0}, {8, 2}, {9, 0}} {
		f.step(t, lookingAlong(vec.V3{X: c.x, Z: 15}, -2*c.x, 0, 45))
		if len(f.runs) != c.runs {
			t.Errorf("%d runs at %g m, not %d", len(f.runs), c.x, c.runs)
		}
	}
	f.frame.Lights[0].Position.X++
	f.step(t, lookingAlong(vec.V3{X: 9, Z: 15}, -18, 0, 45))
	if len(f.runs) != 1 || f.runs[0].light.number != 1 {
		t.Errorf("moving one light makes %d runs", len(f.runs))
	}
}

func BenchmarkPlanning(b *testing.B) {
	for _, c := range flights {
		b.Run(c.name, func(b *testing.B) {
			f := newFlight(138, 26, c.box, c.nearest)
			for i := 0.0; b.Loop(); i = math.Mod(i+1, 120) {
				f.step(b, lookingAlong(c.eye.Add(c.step.Scale(i)), 26+c.turn*i, -6, 45))
			}
		})
	}
}
