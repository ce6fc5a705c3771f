package raster

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
)

// Phase is a run of the culling and binning kernel.
type Phase uint32

// Phases, in their order.
const (
	// FirstPhase takes the tessellator's first list: what the previous frame did not hide, or all without occlusion culling.
	FirstPhase Phase = iota
	// SecondPhase takes those of the second list that the first phase's Hi-Z does not hide.
	SecondPhase
	// VisibilityPhase rasterises the small triangles again, and writes the visibility buffer wherever one has the nearest depth.
	VisibilityPhase
	phases
)

// Resources is what a rasteriser reads and writes.
type Resources struct {
	Triangles patchtree.Triangles // read
	HiZ       hiz.Pyramids        // written; a placeholder without occlusion culling

	Depth      *gpu.Texture // written by Merge: the bits of float depths
	Visibility *gpu.Texture // written by VisibilityPhase: the triangles' numbers
}

// Options say how to rasterise.
type Options struct {
	// Compute lets the compute rasteriser take the small triangles: see [CanCompute].
	Compute bool
	// MayCompute says that it does so in this frame or may in the next, so that its depths are kept.
	MayCompute       bool
	OcclusionCulling bool
	// DrawsTwice says that the hardware draws in the second phase too. Otherwise the compute rasteriser takes all of that phase.
	DrawsTwice bool
	// Sorted gives the hardware a draw for each depth bucket. It is for when the hardware has all the triangles.
	Sorted bool
	// CountMissed has [Rasteriser.Occluded] include the triangles that are out of view or cover no pixel's centre.
	CountMissed bool
	// Alpha says that some triangles have alpha, and PlainCutouts that the compute rasteriser can test some of that.
	// With Compute they get a draw of their own, and DrawsTwice must be set if OcclusionCulling is.
	Alpha, PlainCutouts bool
}

// CanCompute reports whether the compute rasteriser can draw a picture of some size.
func CanCompute(size image.Point) bool { return 4*size.X*size.Y <= gpu.MaxStorageBinding }

// Rasteriser is the hybrid rasteriser of the camera's triangles. The zero value is ready to use.
type Rasteriser struct {
	settings pass.Uniform[settingsConstants]
	target   pass.Scratch[image.Point, depthTarget]
	buffers  pass.Scratch[bufferSizes, buffers]
	noKeys   pass.Resource[struct{}, gpu.Buffer]
	groups   pass.Scratch[groupInputs, groups]
	kernels  pass.Shaders[kernel]
	clearing pass.Shaders[clearTiles]

	// As of the last call to Begin.
	options   Options
	constants settingsConstants
	bound     *groups
}

// settingsConstants is RasterSettings in wgsl/render/raster/settings.wgsl.
type settingsConstants struct {
	TeamWorkgroups, BinningWorkgroups uint32
	MaxWidthPx                        float32
	HizColumns, Sorted, DrawsTwice    uint32
	ClearingVertices, CountsMissed    uint32
	AlphaIndices, JobsEnd             uint32
	Padding                           [2]uint32
}

// groupInputs is everything that the bind groups hold.
type groupInputs struct {
	Resources
	settings, depthKeys *gpu.Buffer
	target              *depthTarget
	buffers             *buffers
	hasCutouts          bool
}

type groups struct {
	groupInputs
	binning [phases]*bind.Group
	cutouts [phases]*bind.Group
	merging [2]*bind.Group // by the pyramid that is built
}

// Begin prepares for a frame, and reports whether it is still sound.
func (r *Rasteriser) Begin(c *pass.Context, res Resources, options Options) bool {
	if c.Failed() {
		return false
	}
	size, kernelSizes := image.Pt(res.Depth.Size()), kernelsize.For(c.Device().Info())
	tiles := hiz.TilesOver(size)
	r.options, r.constants = options, settingsConstants{
		TeamWorkgroups: uint32(teamWorkgroups(size)), BinningWorkgroups: uint32(res.Triangles.BinningWorkgroups(c.Device())),
		Sorted: pass.Flag(options.Sorted), DrawsTwice: pass.Flag(options.DrawsTwice),
		ClearingVertices: uint32(tileVertices * tiles.X * tiles.Y), CountsMissed: pass.Flag(options.CountMissed),
	}
	if options.Compute {
		r.constants.MaxWidthPx = kernelSizes.RasterPx
	}
	if options.OcclusionCulling {
		r.constants.HizColumns = uint32(res.HiZ.Columns)
	}
	sizes := sizesFor(res.Triangles.Capacity(), options).orLarger(r.buffers.Inputs())
	r.constants.JobsEnd = uint32(sizes.binned / wordBytes)
	if options.Compute && options.Alpha {
		r.constants.AlphaIndices, r.constants.JobsEnd = uint32(opaqueIndices(sizes.triangles)), r.constants.JobsEnd-uint32(sizes.triangles)
	}
	inputs := groupInputs{
		Resources: res, hasCutouts: options.PlainCutouts,
		settings:  r.settings.Write(c, "raster settings", r.constants),
		depthKeys: r.depthKeys(c, size),
		target:    r.target.Get(c, size, func(scope *gpu.Scope) *depthTarget { return newDepthTarget(scope, size) }),
		buffers:   r.buffers.Get(c, sizes, func(scope *gpu.Scope) *buffers { return newBuffers(scope, sizes) }),
	}
	r.bound = r.groups.Get(c, inputs, func(scope *gpu.Scope) *groups { return newGroups(scope, c.FrameBindings(), inputs) })
	return r.bound != nil
}

func (r *Rasteriser) depthKeys(c *pass.Context, size image.Point) *gpu.Buffer {
	if r.options.MayCompute {
		return c.AtomicDepths(wordBytes * size.X * size.Y)
	}
	return r.noKeys.Get(c, struct{}{}, func(scope *gpu.Scope) *gpu.Buffer { return scope.Buffer("placeholder", wordBytes, gpu.Storage) })
}

// teamWorkgroups gives a workgroup to every 512 pixels, within limits that keep a small view's GPU busy and a large one's idle groups few.
func teamWorkgroups(size image.Point) int { return min(max(size.X*size.Y/512, 64), 8192) }

func newGroups(scope *gpu.Scope, frame bind.Set, in groupInputs) *groups {
	g := &groups{groupInputs: in}
	shared := bind.Set{
		"raster": gpu.Constants(in.settings), "hardware_depth": gpu.Sampled(in.target.depth),
		"depth_keys": gpu.ReadWrite(in.depthKeys),
	}
	hiZ := bind.Set{"hiz": gpu.ReadWrite(in.HiZ.Buffer)}
	for phase := range phases {
		own := bind.Set{
			"phase_number": bind.Words(scope, "raster phase", uint32(phase)),
			"bins":         gpu.ReadWrite(in.buffers.counters), "binned": gpu.ReadWrite(in.buffers.binned), "visibility": gpu.Written(in.Visibility),
		}
		g.binning[phase] = bind.New(scope, frame, shared, hiZ, own, in.Triangles.Bindings(), in.Triangles.CountBindings())
		if in.hasCutouts {
			g.cutouts[phase] = bind.New(scope, frame, shared, own, in.Triangles.DataBindings())
		}
	}
	for pyramid := range g.merging {
		g.merging[pyramid] = bind.New(scope, frame, shared, hiZ, bind.Set{
			"merge_target": bind.Words(scope, "merge target", 0, uint32(pyramid)),
			"merged_depth": gpu.Written(in.Depth), "dirty_tiles": gpu.ReadWrite(in.target.dirtyTiles),
		})
	}
	return g
}

// HardwareDepth returns the attachment that the hardware's triangles are drawn on.
func (r *Rasteriser) HardwareDepth() *gpu.Texture { return r.bound.target.depth }

// Draws returns the hardware's draws of all phases, which [Rasteriser.CullAndBin] fills.
func (r *Rasteriser) Draws() Draws {
	b := r.bound.buffers
	d := Draws{DrawBuffers: DrawBuffers{r.bound.Triangles, b.binned, b.counters}, phases: [2]bool{true, r.options.DrawsTwice}, buckets: 1}
	if r.options.Sorted {
		d.buckets = 1<<pass.DepthBuckets - 1
	} else if r.options.Compute && r.options.Alpha {
		d.buckets |= alphaBucket
	}
	return d
}

// CullAndBin records a phase.
func (r *Rasteriser) CullAndBin(c *pass.Context, phase Phase) {
	g := r.bound
	if phase == FirstPhase {
		c.Commands.Clear(g.buffers.counters)
	}
	binning := cullAndBin
	binning.cutouts = r.options.Compute && r.options.Alpha
	r.kernels.Get(c, binning, g.binning[phase]).Dispatch(c, int(r.constants.BinningWorkgroups), 1)
	if r.options.Compute {
		r.kernels.Get(c, rasteriseInTeams, g.binning[phase]).Dispatch(c, int(r.constants.TeamWorkgroups), 1)
	}
	if r.options.Compute && r.options.PlainCutouts {
		r.kernels.Get(c, rasteriseCutouts, g.cutouts[phase]).Dispatch(c, int(r.constants.TeamWorkgroups), 1)
	}
}

// BuildFirstPhaseHiZ records the pyramid that the second phase tests against.
func (r *Rasteriser) BuildFirstPhaseHiZ(c *pass.Context) { r.merge(c, hiz.FirstPhase) }

// DiscardVoidFirstPhase records work that empties the depths, if the tessellator has started again since the first phase.
// The hardware's are emptied by the next [Rasteriser.ClearVoidTiles].
func (r *Rasteriser) DiscardVoidFirstPhase(c *pass.Context) {
	r.kernels.Get(c, discardFirstPhase, r.bound.binning[FirstPhase]).Dispatch(c, discardingWorkgroups, 1)
}

// Merge ends a frame: it writes the nearer of the two rasterisers' depths to the depth texture.
func (r *Rasteriser) Merge(c *pass.Context) { r.merge(c, hiz.Final) }

func (r *Rasteriser) merge(c *pass.Context, pyramid int) {
	tiles := hiz.TilesOver(c.Size())
	r.kernels.Get(c, mergeDepth, r.bound.merging[pyramid]).Dispatch(c, tiles.X, tiles.Y)
}

// Occluded waits for the GPU, and returns how many of the tessellator's triangles the last frame has culled.
func (r *Rasteriser) Occluded() (int, error) {
	if r.bound == nil {
		return 0, nil
	}
	values, err := gpu.ReadAs[counters](r.bound.buffers.counters, 1)
	return int(values[0].Occluded), err
}
