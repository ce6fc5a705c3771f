package cut

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gpuscatter "github.com/scarp3d/scarp/internal/gpuscene/scatter"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// Target is the patch tree's resources, which a stage reads and adds to. wgsl/render/patchtree declares them.
type Target struct {
	View, Settings, Tree, HiZ, Vertices, Triangles *gpu.Buffer
	// FirstRow is where the buffer of vertices has room for the instances.
	FirstRow int
	// Program has the constants of those modules.
	Program *wgsl.Program
}

// Request is a view to choose clusters for.
type Request struct {
	View *tessview.Uniform
	// Tolerance is the error allowed, in metres per metre of distance.
	Tolerance float64
	// Toward is where the view is seen from: a position from the eye and 1, or a direction and 0.
	Toward [4]float32
}

// Stage is the part of a tessellator's run that lists clusters. The zero value is ready to use.
type Stage struct {
	buffer  pass.Scratch[Capacity, gpu.Buffer]
	groups  pass.Scratch[groupInputs, groups]
	kernels pass.Shaders[kernel]
	sizes   kernelsize.Sizes

	// The last run.
	capacity   Capacity
	bound      *groups
	depth      int
	hasScatter bool
	// These are fields to keep a run from allocating.
	state  state
	blocks [][2]uint32
	upload []byte // those two
	region gpuscatter.Region
	planes [tessview.MaxPlanes]vec.Plane
}

// Begin prepares a run, and reports whether the frame is still sound.
func (s *Stage) Begin(c *pass.Context, r *Request, capacity Capacity, to Target) bool {
	scene := c.Scene.Clusters()
	buffer := s.buffer.Get(c, capacity, func(scope *gpu.Scope) *gpu.Buffer {
		s.sizes, s.blocks = kernelsize.For(c.Device().Info()), make([][2]uint32, 0, capacity.blocks)
		s.upload = make([]byte, 0, stateBytes+itemBytes*capacity.blocks)
		_, items := capacity.lists()
		return scope.Buffer("clusters' lists", stateBytes+itemBytes*(items+items%2), gpu.Storage)
	})
	in := groupInputs{to, buffer, scene.Table.Buffer, scene.Pool.Texture}
	s.bound = s.groups.Get(c, in, func(scope *gpu.Scope) *groups { return &groups{in, scope, map[step]*bind.Group{}} })
	if s.bound == nil {
		return false
	}
	s.capacity, s.depth, s.hasScatter = capacity, scene.Depth, scene.Scatter != nil

	own := settings{
		Toward: r.Toward, Tolerance: float32(r.Tolerance), LeastScale: float32(max(scene.Coarsening, scene.Pool.State().Shortfall)),
		FirstRow: uint32(to.FirstRow), CellsRow: uint32(scene.Table.CellsRow), ObjectsRow: uint32(scene.Table.ObjectsRow), Objects: uint32(scene.Table.Objects),
	}
	capacity.limit(&own, scene)
	own.setWind(c.Scene.Revision().Wind(), c.Camera.Eye, s.state.Settings.Times[0])
	own.SpacingFactor = float32(s.findBlocks(c, r, scene))
	own.Blocks = uint32(len(s.blocks))
	s.state = state{Settings: own}
	s.upload = append(append(s.upload[:0], gpu.BytesOf(&s.state)...), gpu.Bytes(s.blocks)...)
	c.Fail(buffer.Write(0, s.upload))
	return !c.Failed()
}

// findBlocks lists the top of the hierarchy over instances, and returns the factor by which it has thinned the scatters.
func (s *Stage) findBlocks(c *pass.Context, r *Request, scene *gpuscene.Clusters) (factor float64) {
	s.blocks = s.blocks[:0]
	for i := 0; i < blocksOf(scene.Table.Objects) && !scene.IsIdle; i++ {
		s.blocks = append(s.blocks, [2]uint32{uint32(i), ofObjects << gpuscatter.PlaceBits})
	}
	if scene.Scatter == nil {
		return 1
	}
	v := r.View
	s.region = gpuscatter.Region{
		View: gpucluster.View{
			Eye: c.Camera.Eye.Add(vec.Of(v.DetailEye)), Tolerance: r.Tolerance, Range: [2]float64{float64(v.DetailRange[0]), float64(v.DetailRange[1])},
		},
		Origin: c.Camera.Eye, Ground: scene.Ground, Casters: v.Flags&tessview.FlagEitherSide != 0,
	}
	if v.Flags&tessview.FlagCullFrustum != 0 {
		for i, p := range v.Planes {
			s.planes[i] = vec.Plane{Normal: vec.Of([3]float32(p[:3])), Offset: float64(p[3])}
		}
		s.region.Volume = s.planes[:]
	}
	s.blocks, factor = scene.Scatter.AppendBlocks(s.blocks, &s.region, s.capacity.blocks)
	return factor
}

func (s *settings) setWind(w gpuscene.Wind, eye vec.V3, lastTime float32) {
	s.Wind = [2]float32{float32(w.Velocity[0] / gpuscene.FullWind), float32(w.Velocity[1] / gpuscene.FullWind)}
	s.Times = [2]float32{float32(w.Time - windPeriod*math.Floor(w.Time/windPeriod)), lastTime}
	if speed := math.Hypot(w.Velocity[0], w.Velocity[1]); speed > 0 {
		s.GustPhase = float32(math.Mod((eye.X*w.Velocity[0]+eye.Z*w.Velocity[1])/(speed*gustLength), 1))
	}
}

// Keep holds on to the stage's resources through a frame that does not run it.
func (s *Stage) Keep(c *pass.Context) {
	s.buffer.Keep(c)
	s.groups.Keep(c)
}

// Counts waits for the GPU, and returns the clusters that the last run drew, and their triangles before those were culled.
func (s *Stage) Counts() (clusters, triangles int, err error) {
	states, err := gpu.ReadAs[state](s.bound.state, 1)
	return int(states[0].Counts[clustersDrawn]), min(int(states[0].Counts[listedTriangles]), s.capacity.Triangles), err
}
