package cut

import (
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gpuscatter "github.com/scarp3d/scarp/internal/gpuscene/scatter"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/impostor"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// kernel is an entry point, in the module of the same name.
type kernel struct {
	name    string
	scatter bool          // it places copies
	tree    *wgsl.Program // the constants of the patch tree's modules
}

func (k kernel) Shader() pass.Shader {
	program := k.tree.With(gpucluster.Program()).With(gpuscatter.Program()).With(wgsl.Program{Constants: map[string]any{
		"CLUSTERS": false, // these kernels write what that reads
		"SCATTER":  k.scatter, "OF_OBJECTS": ofObjects, "IMPOSTOR_SIDE": impostor.Side,
		"CUT_THREADS": threads, "CUT_LISTS": lists, "CUT_COUNTS": counts, "LEVELS": levels, "HISTOGRAM_ENTRIES": levels + 1,
		"DRAWN_ROWS": Rows, "PACKET_TRIANGLES": packetTriangles, "FULL_LOAD": fullLoad, "ESTIMATE_UNIT": estimateUnit, "LEAST_SHARE": leastShare,
		"CHOOSE_THINNING": chooseThinning, "CHOOSE_FIRST_LEVEL": chooseFirstLevel, "WIND_PERIOD": windPeriod, "GUST_LENGTH": gustLength,
	}})
	return pass.Shader{Module: "render/cut/" + k.name, Kernel: k.name, Program: program, ReadsShape: true}
}

// step is a dispatch. It is Step in wgsl/render/patchtree/state.wgsl, whose round is a depth or what to choose, and whose stage is the phase.
type step struct{ round, phase, workgroups int }

// groupInputs is everything that the bind groups hold.
type groupInputs struct {
	Target
	state, table *gpu.Buffer
	pool         *gpu.Texture
}

// groups has a bind group for each step, which is made when it is first needed.
type groups struct {
	groupInputs
	scope  *gpu.Scope
	byStep map[step]*bind.Group
}

func (g *groups) of(c *pass.Context, s step) *bind.Group {
	if g.byStep[s] == nil && !c.Failed() {
		scope := c.Device().NewScope() // of its own, so that a failure does not last
		g.scope.Adopt(scope)
		group := bind.New(scope, bind.Set{
			"tess_view": gpu.Constants(g.View), "run": gpu.Constants(g.Settings),
			"this_step": bind.Words(scope, "step", 0, uint32(s.round), uint32(s.phase), uint32(s.workgroups)),
			"tree":      gpu.ReadWrite(g.Tree), "hiz": gpu.ReadWrite(g.HiZ), "vertices": gpu.ReadWrite(g.Vertices), "triangles": gpu.ReadWrite(g.Triangles),
			"cut": gpu.ReadWrite(g.state), "object_table": gpu.ReadOnly(g.table), "cluster_pool": gpu.Sampled(g.pool),
		})
		c.Fail(scope.Err())
		if !c.Failed() {
			g.byStep[s] = group
		}
	}
	return g.byStep[s]
}

// dispatch runs a kernel with enough workgroups for up to some items, of which each takes one at a time.
func (s *Stage) dispatch(c *pass.Context, k kernel, round, phase, items int) {
	const softwareItems = 64
	workgroups := min(s.sizes.Grid(items, softwareItems), 1<<bits.Len(uint(max(items, 1)-1)))
	k.tree = s.bound.Program
	if group := s.bound.of(c, step{round, phase, workgroups}); group != nil {
		s.kernels.Get(c, k, group).Dispatch(c, workgroups, 1)
	}
}

// Record records the first or the second phase of the run that [Stage.Begin] has prepared.
func (s *Stage) Record(c *pass.Context, phase int) {
	choose := func(what int) { s.dispatch(c, kernel{name: "choose"}, what, phase, 1) }
	if s.state.Settings.Blocks == 0 {
		if phase == 0 {
			choose(chooseLevel) // which reports the scale
		}
		return
	}
	held := s.capacity
	// The blocks change with the view, and their bind groups should not.
	blocks := held.blocks
	if !s.sizes.WideGrids {
		blocks = 1 << bits.Len32(s.state.Settings.Blocks-1)
	}
	inGroups := func(items int) int { return (items + threads - 1) / threads }
	s.dispatch(c, kernel{name: "find_cells", scatter: s.hasScatter}, 0, phase, blocks)
	if phase == 0 {
		choose(chooseThinning)
	}
	s.dispatch(c, kernel{name: "make_instances", scatter: s.hasScatter}, 0, phase, min(blocks*threads, max(inGroups(held.Instances), blocks*threads/4)))
	if phase == 0 && s.state.Settings.EstimateLimit < 1<<32-1 {
		choose(chooseFirstLevel)
	}
	s.dispatch(c, kernel{name: "start_instances"}, 0, phase, inGroups(held.Instances))
	for depth := range s.depth {
		s.dispatch(c, kernel{name: "descend"}, depth, phase, inGroups(held.candidates))
	}
	choose(chooseLevel)
	s.dispatch(c, kernel{name: "select_clusters"}, 0, phase, inGroups(held.Instances+held.candidates))
	s.dispatch(c, kernel{name: "emit"}, 0, phase, inGroups(int(s.state.Settings.Lists[packetList][1])))
}
