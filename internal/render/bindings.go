package render

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/environment"
	"github.com/scarp3d/scarp/tess"
)

// The bindings of group 0. A number means the same in every pass, so that passes can share modules.
const (
	atFrame      = 0
	atSky        = 1 // to 4
	atLightmap   = 5 // to 7
	atScales     = 8
	atLighting   = 9
	atDaylight   = 10
	atShadowMaps = 11
	atOcclusion  = 12
	atDepths     = 13
	atPoints     = 14
	atMarks      = 15
	atShapes     = 16 // or whatever else a kernel writes
	atPaints     = 17
	atVertices   = 18
	atIndices    = 19
	atLastLayer  = 20
	atPicture    = 21
	atBackdrop   = 22
)

// slots is a bind group, or part of one, by binding number.
type slots map[int]gpu.Binding

func slotsFrom(first int, bindings []gpu.Binding) slots {
	s := slots{}
	for i, b := range bindings {
		s[first+i] = b
	}
	return s
}

func bind(scope *gpu.Scope, parts ...slots) *gpu.Bindings {
	joined := slots{}
	for _, part := range parts {
		maps.Copy(joined, part)
	}
	list := slices.Repeat([]gpu.Binding{gpu.Unused()}, slices.Max(slices.Collect(maps.Keys(joined)))+1)
	for number, b := range joined {
		list[number] = b
	}
	return scope.Bindings(list...)
}

// bound is the objects that the passes' bind groups hold.
type bound struct {
	targets     *targets
	tessellator *tess.Tessellator
	environment *environment.Environment
	baked       *baked
	daylight    *daylight
	shadows     *shadowMaps
}

// layerBindings are the groups that fill a layer, resolve it and light it.
type layerBindings struct{ drawing, resolving, lighting *gpu.Bindings }

// bindings is group 0 of each pass.
type bindings struct {
	bound
	opaque layerBindings
	peeled [2]layerBindings

	casting, gathering, smoothing, forward, backdrop, developing, display *gpu.Bindings
}

func (r *Renderer) newBindings(scope *gpu.Scope, of bound) (*bindings, error) {
	t := of.targets
	frame := slots{atFrame: gpu.Constants(r.constants), atScales: gpu.Constants(r.scales), atLighting: gpu.Constants(r.lighting)}
	sky := slotsFrom(atSky, of.environment.Bindings())
	triangles := slots{atVertices: gpu.ReadOnly(of.tessellator.Vertices), atIndices: gpu.ReadOnly(of.tessellator.Indices)}
	seeing := slotsFrom(atLightmap, of.baked.bindings())
	seeing[atDaylight] = gpu.Sampled(of.daylight.texture)
	lit := slots{atShadowMaps: gpu.Sampled(of.shadows.texture), atOcclusion: gpu.Sampled(t.occlusion)}
	depths := slots{atDepths: gpu.Sampled(t.opaque.depth)}

	groupsOf := func(l layer, backdrop uint32, drawing ...slots) layerBindings {
		marks := slots{atMarks: gpu.Sampled(l.marks)}
		return layerBindings{
			drawing: bind(scope, append(drawing, frame, triangles)...),
			resolving: bind(scope, frame, seeing, marks, slots{
				atDepths: gpu.Sampled(l.depth), atPoints: gpu.Sampled(l.points), atShapes: gpu.Written(t.shapes), atPaints: gpu.Written(t.paints),
			}),
			lighting: bind(scope, frame, sky, lit, marks, slots{
				atShapes: gpu.Sampled(t.shapes), atPaints: gpu.Sampled(t.paints), atLastLayer: gpu.Sampled(t.veil), atPicture: gpu.Written(t.picture),
				atBackdrop: gpu.Constants(scope.BufferOf("backdrop", gpu.Bytes([]uint32{backdrop, 0, 0, 0}), gpu.Uniform)),
			}),
		}
	}
	b := &bindings{
		bound: of, opaque: groupsOf(t.opaque, 1),
		casting:    bind(scope, slots{atFrame: gpu.Constants(r.casterConstants)}),
		gathering:  bind(scope, frame, depths, slots{atShapes: gpu.Written(t.roughOcclusion)}),
		smoothing:  bind(scope, frame, slots{atOcclusion: gpu.Sampled(t.roughOcclusion), atShapes: gpu.Written(t.occlusion)}),
		forward:    bind(scope, frame, sky, seeing, lit, slots{atMarks: gpu.Sampled(t.opaque.marks)}),
		backdrop:   bind(scope, frame, sky),
		developing: bind(scope, frame, sky, slots{atShapes: gpu.Sampled(t.shapes), atPaints: gpu.Written(t.developed), atPicture: gpu.Sampled(t.picture)}),
		display:    bind(scope, frame, slots{atShapes: gpu.Sampled(t.shapes), atPicture: gpu.Sampled(t.developed)}),
	}
	for i, l := range t.peeled {
		b.peeled[i] = groupsOf(l, 0, depths, slots{atLastLayer: gpu.Sampled(t.peeled[1-i].depth)})
	}
	return b, scope.Err()
}
