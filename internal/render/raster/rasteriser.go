package raster

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Phase is a run of the culling and binning kernel.
type Phase uint32

// Phases, in their order.
const (
	// FirstPhase takes the triangles that the previous frame's Hi-Z does not hide, or all without occlusion culling.
	FirstPhase Phase = iota
	// SecondPhase takes those of the rest that the first phase's Hi-Z does not hide.
	SecondPhase
	// VisibilityPhase rasterises the small triangles again, and writes the visibility buffer wherever one has the nearest depth.
	VisibilityPhase
	phases
)

// The two Hi-Z pyramids.
const (
	finalHiZ      = 0 // of the finished depth, which the next frame tests against
	firstPhaseHiZ = 1
)

// Resources is what a rasteriser reads and writes.
type Resources struct {
	Frame       *gpu.Buffer       // read: a pass.FrameConstants
	Tessellator *tess.Tessellator // read: its vertices, indices and draw

	Depth  *gpu.Texture // written by Merge: the bits of float depths, in an R32U texture or array
	Points *gpu.Texture // written by VisibilityPhase; nil if that is not run
}

// Options say how to rasterise.
type Options struct {
	// Bin says that [Rasteriser.CullAndBin] will be called. Otherwise the hardware draws everything.
	Bin bool
	// Compute lets the compute rasteriser take the small triangles: see [CanCompute].
	Compute          bool
	OcclusionCulling bool
	TwoSided         bool
}

// CanCompute reports whether the compute rasteriser can draw the frame's scene at some size.
// It runs no fragment shader, so it cannot test alpha.
func CanCompute(c *pass.Context, size image.Point) bool {
	return c.ComputeRaster && !c.Scene.Features().Alpha && 4*size.X*size.Y <= gpu.MaxStorageBinding
}

// Rasteriser is the hybrid rasteriser of one pass. The zero value is ready to use.
type Rasteriser struct {
	settings pass.Uniform[settingsConstants]
	target   pass.Scratch[image.Point, depthTarget]
	buffers  pass.Scratch[bufferSizes, buffers]
	groups   pass.Scratch[groupInputs, groups]
	kernels  pass.Shaders[kernel]
	clearing pass.Shaders[clearTiles]

	// As of the last call to Begin.
	options Options
	teams   int // the workgroups that share the jobs of triangles too large for one thread
	bound   *groups
}

// settingsConstants is RasterSettings in wgsl/render/raster/settings.wgsl.
type settingsConstants struct {
	TeamWorkgroups             uint32
	MaxWidthPx                 float32
	OcclusionCulling, TwoSided uint32
}

// groupInputs is everything that the bind groups hold.
type groupInputs struct {
	Resources
	settings *gpu.Buffer
	target   *depthTarget
	buffers  *buffers
}

type groups struct {
	groupInputs
	scope   *gpu.Scope
	binning [phases]*bind.Group
	merging map[mergeTarget]*bind.Group // each made when it is first needed
}

type mergeTarget struct {
	hiZ, layer int
	corner     image.Point
}

// Begin prepares for views of up to the size of the depth texture, and reports whether the frame is still sound.
func (r *Rasteriser) Begin(c *pass.Context, res Resources, options Options) bool {
	if c.Failed() {
		return false
	}
	size := image.Pt(res.Depth.Size())
	r.options, r.teams = options, teamWorkgroups(size)
	settings := settingsConstants{OcclusionCulling: pass.Flag(options.OcclusionCulling), TwoSided: pass.Flag(options.TwoSided), TeamWorkgroups: uint32(r.teams)}
	if options.Compute {
		settings.MaxWidthPx = kernelsize.For(c.Device().Info()).RasterPx
	}
	if res.Points == nil {
		res.Points = c.Placeholder(gpu.RGBA32F)
	}
	sizes := sizesFor(size, res.Tessellator, options).orLarger(r.buffers.Inputs())
	inputs := groupInputs{
		Resources: res,
		settings:  r.settings.Write(c, "raster settings", settings),
		target:    r.target.Get(c, size, func(scope *gpu.Scope) *depthTarget { return newDepthTarget(scope, size) }),
		buffers:   r.buffers.Get(c, sizes, func(scope *gpu.Scope) *buffers { return newBuffers(scope, sizes) }),
	}
	r.bound = r.groups.Get(c, inputs, func(scope *gpu.Scope) *groups { return newGroups(scope, inputs) })
	return r.bound != nil
}

// Keep holds on to the rasteriser's resources through a frame that has nothing for it to draw.
func (r *Rasteriser) Keep(c *pass.Context) {
	r.target.Keep(c)
	r.buffers.Keep(c)
	r.groups.Keep(c)
}

// teamWorkgroups gives a workgroup to every 512 pixels, within limits that keep a small view's GPU busy and a large one's idle groups few.
func teamWorkgroups(size image.Point) int { return min(max(size.X*size.Y/512, 64), 8192) }

func (in *groupInputs) shared() bind.Set {
	return bind.Set{
		"frame": gpu.Constants(in.Frame), "raster": gpu.Constants(in.settings), "hardware_depth": gpu.Sampled(in.target.depth),
		"depth_keys": gpu.ReadWrite(in.buffers.depthKeys), "hiz": gpu.ReadWrite(in.buffers.hiZ),
	}
}

func newGroups(scope *gpu.Scope, in groupInputs) *groups {
	g := &groups{groupInputs: in, scope: scope, merging: map[mergeTarget]*bind.Group{}}
	for phase := range phases {
		g.binning[phase] = bind.New(scope, in.shared(), VertexBindings(in.Tessellator), bind.Set{
			"phase_number": bind.Words(scope, "raster phase", uint32(phase)), "input_draw": gpu.ReadOnly(in.Tessellator.Draw),
			"bins": gpu.ReadWrite(in.buffers.counters), "binned": gpu.ReadWrite(in.buffers.binned), "visibility": gpu.Written(in.Points),
		})
	}
	return g
}

// HardwareDepth returns the attachment that the hardware's triangles are drawn on.
func (r *Rasteriser) HardwareDepth() *gpu.Texture { return r.bound.target.depth }

// CullAndBin records a phase. For the first two it returns the triangles that are left for the hardware.
func (r *Rasteriser) CullAndBin(c *pass.Context, phase Phase) Triangles {
	g := r.bound
	if phase == FirstPhase {
		c.Commands.Clear(g.buffers.counters)
	}
	r.kernels.Get(c, cullAndBin, g.binning[phase]).DispatchIndirect(c, g.Tessellator.Draw, tess.TriangleDispatch)
	if r.options.Compute {
		r.kernels.Get(c, rasteriseInTeams, g.binning[phase]).Dispatch(c, r.teams, 1)
	}
	return Triangles{g.Tessellator.Vertices, g.buffers.binned, g.buffers.counters, int(phase) * drawBytes}
}

// BuildFirstPhaseHiZ records the pyramid that the second phase tests against.
func (r *Rasteriser) BuildFirstPhaseHiZ(c *pass.Context) {
	r.merge(c, c.Size(), mergeTarget{hiZ: firstPhaseHiZ})
}

// Merge ends a view: it writes the nearer of the two rasterisers' depths to an area of a layer of the depth texture.
func (r *Rasteriser) Merge(c *pass.Context, layer int, area image.Rectangle) {
	r.merge(c, area.Size(), mergeTarget{finalHiZ, layer, area.Min})
}

func (r *Rasteriser) merge(c *pass.Context, size image.Point, to mergeTarget) {
	g := r.bound
	group := g.merging[to]
	if group == nil {
		scope := c.Device().NewScope() // of its own, so that a failure does not last
		g.scope.Adopt(scope)
		group = bind.New(scope, g.shared(), bind.Set{
			"merge_target": bind.Words(scope, "merge target", uint32(to.corner.X), uint32(to.corner.Y), uint32(to.hiZ)),
			"merged_depth": gpu.Written(scope.Layer(g.Depth, to.layer)), "dirty_tiles": gpu.ReadWrite(g.target.dirtyTiles),
		})
		if err := scope.Err(); err != nil {
			c.Fail(err)
			return
		}
		g.merging[to] = group
	}
	tiles := tilesOver(size)
	r.kernels.Get(c, mergeDepth, group).Dispatch(c, tiles.X, tiles.Y)
}

// Occluded waits for the GPU, and returns how many triangles occlusion culling left out of the last view.
func (r *Rasteriser) Occluded() (int, error) {
	if !r.options.OcclusionCulling || r.bound == nil {
		return 0, nil
	}
	values, err := gpu.ReadAs[counters](r.bound.buffers.counters, 1)
	if err != nil {
		return 0, err
	}
	return int(values[0].Occluded), nil
}
