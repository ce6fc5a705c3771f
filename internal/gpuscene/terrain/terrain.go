package gputerrain

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

const (
	// Roots is the number of a terrain's root patches: the two halves of one square.
	Roots = 2
	// WaterVertices is the number of vertices to draw for the water plane, which is a fan of four triangles.
	WaterVertices = 4 * 3

	// rootBits is log2 of the side of the roots' square, in patch coordinates.
	rootBits = 30
	// faceCells is the side of the tiles that uniform mode dices. Distance mode counts its factors over the same length.
	faceCells = 64
)

// Terrain is a terrain on the GPU.
type Terrain struct {
	Bindings *gpu.Bindings

	inputs      inputs
	whole       *wholeGrid // or nil, if the terrain is streamed
	pages       *pageCache // or nil, if it is whole
	gridVersion int        // that the textures hold

	uniforms         uniforms
	uniformBuffer    *gpu.Buffer
	eye              vec.V3
	reliefErrors     cache.Memo[reliefInputs]
	rootNode         cache.Memo[int] // by the page table's version
	images           images
	appearance       appearance
	appearanceBuffer *gpu.Buffer
	layerRules       layerRules // of the last update
	layerRuleEdits   int        // how many updates have changed them

	appearanceAtOrigin appearance // as it is for an eye there, to tell edits from the eye's motion
	appearanceEdits    int
}

// Options is what a terrain is uploaded for.
type Options struct {
	// Metric is the error that the tessellator will bound. With pyramid.Vertical, a paged grid is read whole.
	Metric pyramid.Metric
	// Pixels is the size of the picture, which sets the size of the page cache unless the terrain does.
	Pixels int
}

// inputs is everything that the textures are made from, apart from the grid's edits.
type inputs struct {
	pyramid.Params
	grid    *heightfield.Grid
	holes   bool
	cacheMB float64 // or 0, if the whole grid is uploaded
	images  imageInputs
}

func inputsOf(t *terrain.Terrain, o Options) inputs {
	g := (*heightfield.Grid)(t.Grid)
	in := inputs{grid: g, holes: g.MayHaveHoles(), images: imageInputsOf(t), Params: pyramid.Params{
		CellSize: t.CellSize, Scale: t.HeightScale * exaggeration(t), Offset: t.HeightOffset * exaggeration(t),
		Interpolation: heightfield.Interpolation(t.Interpolation), Metric: o.Metric,
	}}
	if g.Pager() != nil && o.Metric != pyramid.Vertical {
		in.cacheMB = max(cmp.Or(t.CacheMB, defaultCacheMB(o.Pixels)), minCacheMB)
	}
	return in
}

func exaggeration(t *terrain.Terrain) float64 { return cmp.Or(t.Exaggeration, 1) }

// New uploads a terrain, or only the coarse levels of one that is streamed. The scope owns the result.
func New(scope *gpu.Scope, from *terrain.Terrain, o Options) (*Terrain, error) {
	if err := from.Validate(); err != nil {
		return nil, err
	}
	t := &Terrain{inputs: inputsOf(from, o)}
	g, params, streamed := t.inputs.grid, &t.inputs.Params, t.inputs.cacheMB > 0
	t.gridVersion = g.Version()
	if g.Pager() != nil && !streamed {
		inMemory, err := g.Pager().ReadAll()
		if err != nil {
			return nil, fmt.Errorf("a tolerance needs the whole terrain in memory: %w", err)
		}
		g = inMemory
	}
	t.uniforms = newUniforms(params, g)

	var heights, errors, overview, directory *gpu.Texture
	if streamed {
		t.pages = newPageCache(scope, params, g.Pager(), t.inputs.cacheMB, t.uniforms.HeightRange)
		t.uniforms.TopLevel = uint32(g.Pager().TopLevel())
		heights, errors, overview, directory = t.pages.heights, t.pages.nodes, t.pages.overview.texture, t.pages.directory
	} else {
		p := pyramid.Build(*params, g, t.uniforms.HeightRange)
		t.uniforms.setTables(p)
		// A copy of a paged grid receives no edits, and a large grid is assumed to receive none until it has had one.
		editable := g == t.inputs.grid && (g.Version() > 0 || g.Area().Dx()*g.Area().Dy() <= maxEditableSamples)
		t.whole = newWholeGrid(scope, p, t.uniforms.HeightRange, editable)
		heights, errors, overview = t.whole.heights, t.whole.entries, t.whole.overview.texture
		directory = scope.Texture(gpu.TextureSpec{Label: "no terrain directory", Width: 1, Height: 1, Format: gpu.R32F})
	}
	t.uniformBuffer = scope.Buffer("terrain", int(unsafe.Sizeof(t.uniforms)), gpu.Uniform)
	t.images = newImages(scope, from)
	t.appearanceBuffer = scope.Buffer("terrain appearance", int(unsafe.Sizeof(t.appearance)), gpu.Uniform)
	t.Bindings = scope.Bindings(
		gpu.Constants(t.uniformBuffer), gpu.Sampled(heights), gpu.Sampled(errors), gpu.Sampled(overview),
		gpu.Filter(scope.Sampler(gpu.SamplerSpec{})), gpu.Sampled(directory), gpu.Constants(t.appearanceBuffer), gpu.Sampled(t.images.texture))
	return t, scope.Err()
}

// IsValidFor reports whether [Terrain.Update] can bring the upload in line with a terrain. If not, make a new one.
func (t *Terrain) IsValidFor(from *terrain.Terrain, o Options) bool {
	if t.inputs != inputsOf(from, o) {
		return false
	}
	if t.inputs.grid.Version() == t.gridVersion {
		return true
	}
	low, high := t.inputs.HeightBounds(t.inputs.grid)
	return low >= t.uniforms.HeightRange[0] && high <= t.uniforms.HeightRange[1] && (t.pages != nil || t.whole.pyramid != nil)
}

// Update uploads the grid's edits, the terrain's appearance, and the eye that the shaders' positions are relative to.
// The upload must be valid for the terrain, and the material table up to date.
func (t *Terrain) Update(from *terrain.Terrain, materials *gpumaterial.Table, eye vec.V3) error {
	if err := t.uploadEdits(); err != nil {
		return err
	}
	rules := layerRulesOf(from)
	if rules != t.layerRules {
		t.layerRules = rules
		t.layerRuleEdits++
	}
	t.appearance.set(from, &rules, &t.images, vec.V3{})
	if t.appearance != t.appearanceAtOrigin {
		t.appearanceAtOrigin = t.appearance
		t.appearanceEdits++
	}
	t.appearance.set(from, &rules, &t.images, eye)

	u := &t.uniforms
	low, high := from.Altitudes()
	t.eye, u.HeightSpan = eye, float32(max(high-low, 1))
	u.setEye(eye, t.inputs.CellSize)
	if in := (reliefInputs{materials, materials.Version(), rules.count}); t.reliefErrors.Stale(in) {
		u.setRelief(materials, rules.count, t.inputs.Metric)
		t.reliefErrors.Set(in)
	}
	return cmp.Or(t.appearanceBuffer.Write(0, gpu.BytesOf(&t.appearance)), t.uniformBuffer.Write(0, gpu.BytesOf(u)), t.uploadRootNode())
}

func (t *Terrain) uploadEdits() (err error) {
	g := t.inputs.grid
	if g.Version() == t.gridVersion {
		return nil
	}
	if areas := g.EditedSince(t.gridVersion); t.pages != nil {
		err = t.pages.uploadEdits(areas)
	} else {
		err = t.whole.uploadEdits(areas)
	}
	if err == nil {
		t.gridVersion = g.Version()
	}
	return err
}

// uploadRootNode updates the node above all those of the page cache.
func (t *Terrain) uploadRootNode() error {
	if t.pages == nil {
		return nil
	}
	return t.rootNode.Update(t.pages.tableVersion, func() error {
		t.uniforms.RootNode = t.pages.rootNode()
		return t.uniformBuffer.Write(int(unsafe.Offsetof(t.uniforms.RootNode)), gpu.BytesOf(&t.uniforms.RootNode))
	})
}

// Pace is how [Terrain.Stream] brings in the pages of a view.
type Pace int

const (
	// Stepwise never waits. If the view stays the same, the visible pages become just those that it needs.
	Stepwise Pace = iota
	// LookingAhead never waits either. Every step of a fade has the terrain tessellated again, so pages come and go in batches:
	// nothing fades until the view lacks a page, and then those that it is about to need come too.
	LookingAhead
	// Waiting returns once just the view's pages are fully visible, or with the error of the first that cannot be read.
	Waiting
)

// Stream selects the pages of a streamed terrain for a view, which is relative to the eye of the last [Terrain.Update].
// It starts reading those that are missing, uploads those that have arrived, and fades them in over the following calls.
// Until then the coarser level is drawn. A page that cannot be read is retried at growing intervals: see [Terrain.Loading].
func (t *Terrain) Stream(view tess.View, settings tess.Settings, culling tess.Culling, pace Pace) (err error) {
	c := t.pages
	if c == nil {
		return nil
	}
	if from := newViewpoint(t.eye, view, settings, culling); pace == Waiting {
		err = c.streamAll(from)
	} else {
		err = c.streamStep(from, pace == LookingAhead)
	}
	return cmp.Or(err, c.uploadPageTable(), t.uploadRootNode())
}

// Loading returns how many pages the last [Terrain.Stream] left loading or fading, and the error of one that could not be read.
func (t *Terrain) Loading() (pages int, err error) {
	if t.pages == nil {
		return 0, nil
	}
	return t.pages.loader.pending, t.pages.loadError()
}

// Faces returns the number of tiles that uniform mode dices.
func (t *Terrain) Faces() int {
	cells := t.uniforms.Cells
	return int((cells[0]+faceCells-1)/faceCells) * int((cells[1]+faceCells-1)/faceCells)
}

// GridVersion returns the number of the grid's edits that have been uploaded.
func (t *Terrain) GridVersion() int { return t.gridVersion }

// Edits returns a number that rises with every change to the heights, the layers' rules or the overlays.
func (t *Terrain) Edits() int { return t.gridVersion + t.layerRuleEdits + t.appearanceEdits }

// Revision identifies the displaced surface among those that one [Terrain] has held, for the same materials.
type Revision struct{ grid, pageTable, layerRules int }

// Revision returns the revision as of the last [Terrain.Update] or [Terrain.Stream]. Triangles from another revision are stale.
func (t *Terrain) Revision() Revision {
	r := Revision{grid: t.gridVersion, layerRules: t.layerRuleEdits}
	if t.pages != nil {
		r.pageTable = t.pages.tableVersion
	}
	return r
}
