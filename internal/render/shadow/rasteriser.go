package shadow

import (
	"image"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
)

// rasteriser draws a tessellator's triangles on pages, in compute: see wgsl/render/shadow/rasterise.wgsl.
// Atomics need a buffer and lighting is faster from a texture, so it draws a batch of pages in a buffer and copies them to the pool.
type rasteriser struct {
	batch   pass.Uniform[batchConstants]
	jobs    pass.Scratch[int, gpu.Buffer] // by their number
	groups  pass.Scratch[rasterBindings, rasterGroups]
	kernels pass.Shaders[kernel]
}

// batchConstants is Batch in wgsl/render/shadow/batch.wgsl.
type batchConstants struct {
	Eye              [3]float32
	Error            float32
	Triangles        uint32
	BudgetScale      float32
	FirstMap, Maps   uint32
	FirstPage, Pages uint32
	FirstSlotEntry   uint32
	TeamWorkgroups   uint32
	ThreadTexels     float32
	Unused0          uint32
	Unused           [2]uint32
	Bounds           [maxLevels][4]float32
}

type rasterBindings struct {
	depths, jobs    *gpu.Buffer
	lighting, batch *gpu.Buffer
	casters         patchtree.Triangles
	pool            *pool
}

type rasterGroups struct{ triangles, teams, storing *bind.Group }

// batchPages returns the most pages of a batch. Each batch reads all of its run's triangles, but few frames have more than one.
func batchPages(size poolSize) int {
	const maxBatches, least = 5, 64
	return min(max(size.slots/maxBatches, least), gpu.MaxStorageBinding/(4*pageSide*pageSide))
}

// jobCount returns the length of a batch's list of jobs. Leaves lie many deep, and each covers more texels than a thread should draw.
func jobCount(c *pass.Context, pages int) int {
	const perPage, perPageOfCutOuts = 128, 4096
	if c.Scene.Features().Alpha && !c.Device().Info().Software {
		return perPageOfCutOuts * pages
	}
	return perPage * pages
}

func (b *rasterBindings) groups(scope *gpu.Scope) *rasterGroups {
	shared := bind.Set{
		"batch": gpu.Constants(b.batch), "batch_depths": gpu.ReadWrite(b.depths), "jobs": gpu.ReadWrite(b.jobs), "shadow_table": gpu.ReadOnly(b.pool.table),
	}
	phase := func(inTeams bool) *bind.Group {
		return bind.New(scope, shared, b.casters.DataBindings(), bind.Set{
			"lighting": gpu.Constants(b.lighting),
			"in_teams": bind.Words(scope, "shadow phase", pass.Flag(inTeams), uint32(b.casters.Workgroups(scope.Device()))),
		})
	}
	return &rasterGroups{phase(false), phase(true), bind.New(scope, shared, bind.Set{"shadow_pages_out": gpu.Written(b.pool.pages)})}
}

// keep holds on to the rasteriser's resources through a frame that has nothing for it to draw.
func (r *rasteriser) keep(c *pass.Context) {
	c.KeepAtomicDepths()
	r.jobs.Keep(c)
	r.groups.Keep(c)
}

// draw rasterises the tessellator's triangles on a run's pages. It submits each batch before the next overwrites a uniform.
func (r *rasteriser) draw(c *pass.Context, t patchtree.Triangles, of *run, drawn []drawnPage, base batchConstants, lighting *gpu.Buffer, to *pool) {
	size := batchPages(to.size)
	depths := c.AtomicDepths(4 * pageSide * pageSide * size)
	const jobBytes = 8
	count := jobCount(c, size)
	jobs := r.jobs.Get(c, count, func(scope *gpu.Scope) *gpu.Buffer {
		return scope.Buffer("shadow jobs", jobBytes*(1+count), gpu.Storage)
	})
	for first := of.firstPage; first < of.endPage && jobs != nil; first += size {
		if first > of.firstPage {
			c.Commands.Flush()
		}
		batch := base
		batch.ThreadTexels = threadTexels(c)
		batch.FirstPage, batch.FirstSlotEntry = uint32(first), uint32(to.size.tableEntries+first)
		batch.setPages(of.light, drawn[first:min(first+size, of.endPage)], c.Device().Info())
		bound := rasterBindings{depths, jobs, lighting, r.batch.Write(c, "shadow batch", batch), t, to}
		groups := r.groups.Get(c, bound, bound.groups)
		if groups == nil {
			return
		}
		t.CopyCount(&c.Commands, bound.batch, int(unsafe.Offsetof(batch.Triangles)))
		t.CopyScale(&c.Commands, bound.batch, int(unsafe.Offsetof(batch.BudgetScale)))
		k := kernel{alpha: c.Scene.Features().Alpha, otherAlpha: c.Scene.Features().OtherAlpha}
		r.kernels.Get(c, k, groups.triangles).Dispatch(c, t.Workgroups(c.Device()), 1)
		r.kernels.Get(c, k, groups.teams).Dispatch(c, int(batch.TeamWorkgroups), 1)
		r.kernels.Get(c, kernel{stores: true}, groups.storing).Dispatch(c, int(batch.Pages), 1)
	}
}

// threadTexels returns the largest bounding box that one thread draws. On a GPU a long loop holds up the dispatch. On a software adapter
// a team's set-up costs more, unless materials are evaluated, whose loops count toward its limit on iterations.
func threadTexels(c *pass.Context) float32 {
	if c.Device().Info().Software && !c.Scene.Features().Alpha {
		return 1024
	}
	return 128
}

// setPages describes some pages of a light, which are in the order of their maps.
func (b *batchConstants) setPages(l *plannedLight, pages []drawnPage, adapter gpu.Info) {
	// An idle team costs a software adapter as much as a busy one, and a GPU needs thousands to be busy.
	workgroupsPerPage := 16
	if adapter.Software {
		workgroupsPerPage = 2
	}
	const minWorkgroups, maxWorkgroups = 64, 8192
	b.Pages, b.TeamWorkgroups = uint32(len(pages)), uint32(min(max(workgroupsPerPage*len(pages), minWorkgroups), maxWorkgroups))
	first, last := pages[0].in, pages[len(pages)-1].in
	b.FirstMap, b.Maps = uint32(first), uint32(last+1-first)
	var bounds [maxLevels]image.Rectangle
	for _, p := range pages {
		at := p.page.Sub(l.maps[p.in-l.firstMap].window.Min)
		bounds[p.in-first] = bounds[p.in-first].Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	}
	for i, r := range bounds[:b.Maps] {
		b.Bounds[i] = [4]float32{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X - 1), float32(r.Max.Y - 1)}
	}
}

// kernel stores a batch or rasterises it. That reads materials only where alpha must be tested.
type kernel struct{ stores, alpha, otherAlpha bool }

func (k kernel) Shader() pass.Shader {
	program := Program()
	constants := program.Constants
	constants["MAX_BATCH_MAPS"] = maxLevels
	if k.stores {
		return pass.Shader{Module: "render/shadow/store_pages", Kernel: "store_pages", Program: program}
	}
	constants["CASTER_THREADS"], constants["OTHER_ALPHA"] = kernelsize.Workgroup, k.otherAlpha
	constants["EVAL_MATERIAL"], constants["TERRAIN"] = k.alpha, false // which is always opaque
	return pass.Shader{Module: "render/shadow/rasterise", Kernel: "rasterise_casters", Program: program, ReadsScene: k.alpha}
}
