package patchtree

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/render/cut"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// inputs is what a run's triangles depend on.
type inputs struct {
	view               tessview.Uniform
	eye, detailEye     vec.V3 // in the world
	forward            vec.V3
	orthographic       bool
	settings           tess.Settings // without the sizes in pixels, which the view has
	culling            tess.Culling
	revision           gpuscene.Revision
	placement, shapeID int
	roots              int
	still, tags        bool
	hiZ                hiz.Pyramids
	mask               Mask
	toward             [4]float32
	clusters           cut.Capacity
	clusterTolerance   float64
}

func newInputs(c *pass.Context, r *Request, roots int) inputs {
	s := r.Settings
	detail := tessview.Settings{Mode: string(s.Mode), Partition: string(s.Partition), Pixels: s.Pixels(), Distance: struct{ Near, Far, Max float64 }(s.Distance)}
	s.ErrorPx, s.EdgePx = 0, 0
	in := inputs{
		view: tessview.New(tessview.View(r.View), detail, tessview.Culling(r.Culling)),
		eye:  c.Camera.Eye, detailEye: c.Camera.Eye.Add(vec.Of(r.View.DetailEye)), forward: c.Camera.Forward, orthographic: r.View.DetailDistance > 0,
		settings: s, culling: r.Culling, revision: c.Scene.Revision(), placement: c.Scene.Placement(), roots: roots,
		still: c.Still, tags: r.Tags, hiZ: r.HiZ, mask: r.Mask, toward: r.Toward,
	}
	in.view.Roots = uint32(roots)
	_, in.shapeID = c.Scene.ShapeProgram()
	return in
}

// change is how one run's inputs differ from the last one's.
type change struct {
	travel, zoom          float64 // as in runSettings
	newTerrain, newMeshes bool
	// isCut says that the counts of earlier runs tell little about this one's.
	isCut bool
	// isJump says that it is a cut which the buffers and the budget are likely to hold, and which the GPU may coarsen if they do not.
	isJump bool
}

// A view is cut to if it turns by more than 20 degrees, or its tolerance changes by more than 30%. So it is too if the eye
// jumps by more than the distance of its typical patch, or by a quarter of that and four times as far as in the frame before.
const (
	cutCosine       = 0.94
	cutZoom         = 0.38 // octaves
	cutTravel       = 0.25
	cutAcceleration = 4
)

func (t *Tessellator) changeTo(c *pass.Context, r *Request, now *inputs) (ch change) {
	was := &t.last
	octaves := func(a, b float32) float64 { return math.Abs(math.Log2(float64(a) / float64(b))) }
	ch.zoom = octaves(now.view.Tolerance, was.view.Tolerance)
	if now.orthographic {
		ch.zoom += octaves(now.view.DetailRange[0], was.view.DetailRange[0])
	} else { // distances are clamped to the near plane's
		ch.travel = now.detailEye.Sub(was.detailEye).Len() + math.Abs(float64(now.view.DetailRange[0]-was.view.DetailRange[0]))
	}
	typical := math.Ldexp(1, t.typicalOctave-floatExponentBias)
	jumps := ch.travel > typical || ch.travel > cutTravel*typical && ch.travel > cutAcceleration*t.travel
	isRetuned := ch.zoom > cutZoom && (r.Continues || !c.Moving) ||
		now.settings != was.settings || now.culling != was.culling || now.orthographic != was.orthographic || now.shapeID != was.shapeID
	ch.isCut = isRetuned || r.Continues && (jumps || now.forward.Dot(was.forward) < cutCosine)
	if isRetuned {
		t.mostTriangles = 0
	}

	ch.newTerrain, ch.newMeshes = now.revision.Differences(was.revision)
	// An edit is a cut too, but a scene that is edited in every frame should not wait in each. It need not while the budget has room.
	// Where that binds, a frame that must be exact needs the scale that a fresh renderer would find.
	// Runs that do not continue each other have no counts to go by, and a frame can have several.
	isEdit := c.Cut && (!t.wasCut || !r.Continues || r.Settings.Budget < smallBudget)
	needsScale := !t.hasRoom && !c.Moving && c.Lit() && (r.Continues || !c.InMotion) && (c.Cut || ch.newTerrain || ch.newMeshes || !r.Continues)
	ch.isCut = ch.isCut || isEdit || needsScale
	ch.isJump = ch.isCut && (c.Jump || c.Moving) && !isRetuned && !ch.newMeshes && t.isReadyToJump(r)
	ch.newMeshes = ch.newMeshes || now.placement != was.placement
	// A still is diced with no margin. In distance mode importances are not inversely proportional to distance, which slack assumes.
	if ch.isCut || !r.Continues || was.still || now.settings.Mode == tess.ModeDistance && now.detailEye != was.detailEye {
		ch.newTerrain, ch.newMeshes = true, true
	}
	return ch
}

// isReadyToJump reports whether another view of the scene is likely to fit: the budget does not bind, and the buffers would hold
// any view so far. Objects that are divided at all can need any number of triangles from close by.
func (t *Tessellator) isReadyToJump(r *Request) bool {
	return t.level == 0 && r.Settings.Budget >= smallBudget && t.mostTriangles <= t.buffers.Inputs().triangles &&
		(t.hasTerrain || t.mostTriangles <= t.last.roots)
}

// floatExponentBias is what a float32's exponent field holds for numbers from 1 to 2.
const floatExponentBias = 127

// reprojection returns a clip matrix for positions that are measured from another eye, which is at some offset from its own.
func reprojection(clip [16]float32, offset vec.V3) [16]float32 {
	for row := range 4 {
		clip[12+row] += float32(offset.Dot(vec.Of([3]float32{clip[row], clip[4+row], clip[8+row]})))
	}
	return clip
}
