package gpuscene

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// boxField returns a request for boxes that are scattered around the origin.
func boxField(count int, random *rand.Rand) *Request {
	r, box := &Request{GeometryMB: 256, Detail: Detail{Tessellation: tess.DefaultSettings()}}, mesh.Box(1)
	for range count {
		r.Objects = append(r.Objects, &Object{Mesh: box, Transform: mesh.Translate(1000*random.Float64()-500, 0, 1000*random.Float64()-500)})
	}
	return r
}

func newScene(t testing.TB) *Scene {
	s, err := New(gputest.Device(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Release)
	return s
}

// lookAlong places the objects for a camera at the origin with a bearing in degrees, and returns its frustum.
func lookAlong(t testing.TB, s *Scene, r *Request, bearing float64) (sides [4]vec.Plane, b Bounds) {
	r.Camera = camera.New(camera.Settings{Target: vec.Bearing(bearing, 0), FOV: 50}, 160, 90)
	sides = r.Camera.FrustumSides()
	if err := s.Update(r); err != nil {
		t.Fatal(err)
	}
	b = s.Bounds(r)
	if err := s.Place(r, [][]vec.Plane{sides[:]}); err != nil {
		t.Fatal(err)
	}
	return sides, b
}

func TestPlacementIsCompleteAndSeldomChanges(t *testing.T) {
	const frames = 200
	random := rand.New(rand.NewPCG(1, 2))
	s, r := newScene(t), boxField(5001, random)
	r.Tessellation.Mode = tess.ModeEdge // in which the tessellator wants every object in view
	for frame := range frames {
		for range frame % 3 {
			r.Objects[random.IntN(len(r.Objects))].Transform[12] += 10 * random.NormFloat64()
		}
		if frame%50 == 49 { // an update that no placement follows
			r.Objects[frame].Transform[14] = -20
			if err := s.Update(r); err != nil {
				t.Fatal(err)
			}
		}
		sides, bounds := lookAlong(t, s, r, 0.5*float64(frame))
		needed, want := 0, Bounds{vec.EmptyBox(), math.Inf(1)}
		for i, object := range r.Objects {
			box := s.instanceLeaf(&s.snapshot.instances[i], r.Tessellation.Smoothing).box
			want = Bounds{want.Box.Union(box), min(want.Nearest, box.Distance(vec.V3{}))}
			k, placed := slices.BinarySearch(s.placement.objects, i)
			if placed && s.placement.instances[k].Transform != object.Transform {
				t.Fatalf("frame %d: object %d is placed where it no longer is", frame, i)
			}
			if box.Intersects(sides[:], vec.V3{}) {
				needed++
				if !placed {
					t.Fatalf("frame %d: object %d is in view and not placed", frame, i)
				}
			}
		}
		if bounds != want || len(s.placement.objects) > 2*needed {
			t.Fatalf("frame %d: %d placed for %d in view; bounds %v for %v", frame, len(s.placement.objects), needed, bounds, want)
		}
	}
	if s.Placement() > frames/10 {
		t.Errorf("the roots were numbered %d times in %d frames", s.Placement(), frames)
	}

	r.Still = true
	fresh := newScene(t)
	lookAlong(t, s, r, 101)
	lookAlong(t, fresh, r, 101)
	if !slices.Equal(s.placement.objects, fresh.placement.objects) {
		t.Error("a still's placement depends on earlier frames")
	}
}

func TestASmallSceneIsPlacedOnce(t *testing.T) {
	s, r := newScene(t), boxField(200, rand.New(rand.NewPCG(3, 4)))
	for frame := range 12 {
		r.Still = frame%4 == 3
		lookAlong(t, s, r, 30*float64(frame))
	}
	if s.Placement() != 1 {
		t.Errorf("the roots were numbered %d times", s.Placement())
	}
}

func TestABadMoveIsRefused(t *testing.T) {
	s, r := newScene(t), boxField(3, rand.New(rand.NewPCG(5, 6)))
	lookAlong(t, s, r, 0)
	r.Objects[0].Transform[12], r.Objects[2].Transform[12] = 7, math.NaN()
	if s.Update(r) == nil {
		t.Fatal("NaN was accepted")
	}
	r.Objects[2].Transform[12] = 0
	lookAlong(t, s, r, 0)
	if x := s.placement.instances[0].Transform[12]; x != 7 {
		t.Errorf("the object that moved beside the bad one is at x = %g", x)
	}
}

// BenchmarkUnmovedInstances times the CPU's work on 50,000 objects for a camera that turns by half a degree a frame.
func BenchmarkUnmovedInstances(b *testing.B) {
	s, r := newScene(b), boxField(50_000, rand.New(rand.NewPCG(1, 2)))
	lookAlong(b, s, r, 0)
	for frame := 0; b.Loop(); frame++ {
		lookAlong(b, s, r, 0.5*float64(frame))
		if err := s.device.Begin().Submit(); err != nil { // which frees the uploads
			b.Fatal(err)
		}
	}
}
