// Package terraingpu is the renderer's way in to a terrain on the GPU.
//
// That code needs a grid's pages and edits, so it lives in package terrain, which keeps it out of its API
// by filling in the functions here.
package terraingpu

import (
	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// Roots is the number of a terrain's root patches: the halves of one square.
const Roots = 2

// DefaultCacheMB holds the pages for a picture of 1920x1080.
const DefaultCacheMB = 90

// Metric is what a terrain's pyramid calls an edge's error.
type Metric int

// Metrics.
const (
	Distance   Metric = iota // to the surface, at the percentile that tess.ModeError promises
	EdgeLength               // for tess.ModeEdge
	Vertical                 // the greatest difference in height, for a tolerance
)

// Terrain is a *terrain.Terrain, which this package cannot name.
type Terrain interface{ Extent() (x, z float64) }

// Grid is a *terrain.Grid.
type Grid interface{ Paged() bool }

// Package terrain sets these.
var (
	// NewSource uploads a terrain. The scope owns the result.
	NewSource func(scope *gpu.Scope, t Terrain, metric Metric) (*Source, error)
	// AppendMaterials is Terrain.Materials, into a list of the caller's.
	AppendMaterials func(to []material.Material, t Terrain) []material.Material
	// Edits returns the number of a grid's edits so far.
	Edits func(g Grid) int
)

// Source is a terrain on the GPU. The shaders of wgsl/gpuscene/terrain find its bindings at @group(1).
type Source struct {
	Bindings *gpu.Bindings
	Surface
}

// Surface is the methods of package terrain's source, where each is described.
type Surface interface {
	Holds(t Terrain, metric Metric) bool
	Program() wgsl.Program
	Faces() int
	Update(t Terrain, materials *gpumaterial.Table, eye vec.V3) error
	Stream(view tess.View, settings tess.Settings, culling tess.Culling, wait bool) error
	Loading() (pages int, err error)
	Version() int
}
