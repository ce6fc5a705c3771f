package render

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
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
	atChoice     = 22 // numbers that tell uses of one kernel apart
	atRaster     = 23 // to 27
	atStains     = 28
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
	raster      *raster
	tessellator *tess.Tessellator
	environment *environment.Environment
	baked       *baked
	daylight    *daylight
	shadows     *shadowMaps
}

// layerBindings are the groups that fill a layer, and that resolve and light each of its bands.
type layerBindings struct {
	drawing             *gpu.Bindings
	resolving, lighting []*gpu.Bindings
}

// bindings is group 0 of each pass.
type bindings struct {
	bound
	opaque layerBindings
	peeled [2]layerBindings

	sifting     [3]*gpu.Bindings // by phase
	merging     [2]*gpu.Bindings // by pyramid
	mergingMaps []*gpu.Bindings  // by layer

	siftingCasters, casting, gathering, smoothing, forward, backdrop, developing, display *gpu.Bindings
}

func (r *Renderer) newBindings(scope *gpu.Scope, of bound) (*bindings, error) {
	t := of.targets
	frame := slots{atFrame: gpu.Constants(r.constants), atScales: gpu.Constants(r.scales), atLighting: gpu.Constants(r.lighting)}
	caster := slots{atFrame: gpu.Constants(r.casterConstants)}
	sky := slotsFrom(atSky, of.environment.Bindings())
	triangles := slots{atVertices: gpu.ReadOnly(of.tessellator.Vertices), atIndices: gpu.ReadOnly(of.tessellator.Indices)}
	seeing := slotsFrom(atLightmap, of.baked.bindings())
	seeing[atDaylight] = gpu.Sampled(of.daylight.texture)
	lit := slots{atShadowMaps: gpu.Sampled(of.shadows.texture), atOcclusion: gpu.Sampled(t.occlusion)}
	depths := slots{atDepths: gpu.Sampled(t.opaque.depth)}

	choice := func(numbers ...uint32) slots {
		return slots{atChoice: gpu.Constants(scope.BufferOf("choice", gpu.Bytes(append(numbers, 0, 0, 0)[:4]), gpu.Uniform))}
	}

	groupsOf := func(l layer, merged *gpu.Texture, backdrop uint32, drawing ...slots) layerBindings {
		marks := slots{atMarks: gpu.Sampled(l.marks)}
		groups := layerBindings{drawing: bind(scope, append(drawing, frame, triangles)...)}
		for row := 0; row < t.spec.size.Y; row += bandRows {
			band := choice(uint32(row), backdrop)
			groups.resolving = append(groups.resolving, bind(scope, frame, seeing, marks, band, slots{
				atDepths: gpu.Sampled(merged), atPoints: gpu.Sampled(l.points), atShapes: gpu.Written(t.shapes), atPaints: gpu.Written(t.paints),
			}))
			groups.lighting = append(groups.lighting, bind(scope, frame, sky, lit, marks, band, slots{
				atShapes: gpu.Sampled(t.shapes), atPaints: gpu.Sampled(t.paints), atLastLayer: gpu.Sampled(t.veil), atPicture: gpu.Written(t.picture),
			}))
		}
		return groups
	}
	b := &bindings{
		bound: of, opaque: groupsOf(t.opaque, t.depths, 1),
		casting:    bind(scope, caster),
		gathering:  bind(scope, frame, slots{atDepths: gpu.Sampled(t.depths), atShapes: gpu.Written(t.roughOcclusion)}),
		smoothing:  bind(scope, frame, slots{atOcclusion: gpu.Sampled(t.roughOcclusion), atShapes: gpu.Written(t.occlusion)}),
		forward:    bind(scope, frame, sky, seeing, lit, slots{atMarks: gpu.Sampled(t.opaque.marks)}),
		backdrop:   bind(scope, frame, sky),
		developing: bind(scope, frame, sky, slots{atShapes: gpu.Sampled(t.shapes), atPaints: gpu.Written(t.depths), atPicture: gpu.Sampled(t.picture)}),
		display:    bind(scope, frame, slots{atShapes: gpu.Sampled(t.shapes), atPicture: gpu.Sampled(t.depths)}),
	}
	for i, l := range t.peeled {
		b.peeled[i] = groupsOf(l, t.noDepths, 0, depths, slots{atLastLayer: gpu.Sampled(t.peeled[1-i].depth)})
	}

	buffers := []gpu.Binding{
		gpu.ReadWrite(of.raster.nearest), gpu.ReadWrite(of.raster.pyramids),
		gpu.ReadOnly(of.tessellator.Draw), gpu.ReadWrite(of.raster.lists), gpu.ReadWrite(of.raster.listed),
	}
	sifting, merging := slotsFrom(atRaster, buffers), slotsFrom(atRaster, buffers[:2])
	sifting[atPoints] = gpu.Written(t.opaque.points)
	camera, scratch := slots{atFrame: frame[atFrame]}, slots{atDepths: gpu.Sampled(of.shadows.scratch.depth)}
	for phase := range b.sifting {
		b.sifting[phase] = bind(scope, camera, depths, triangles, sifting, choice(uint32(phase)))
	}
	for pyramid := range b.merging {
		b.merging[pyramid] = bind(scope, camera, depths, merging, choice(uint32(pyramid)),
			slots{atShapes: gpu.Written(scope.Layer(t.depths, 0)), atStains: gpu.ReadWrite(t.canvas.stains)})
	}
	b.siftingCasters = bind(scope, caster, scratch, triangles, sifting, choice(firstPhase))
	for _, layer := range of.shadows.layers {
		b.mergingMaps = append(b.mergingMaps, bind(scope, caster, scratch, merging, choice(lastFrame),
			slots{atShapes: gpu.Written(layer), atStains: gpu.ReadWrite(of.shadows.scratch.stains)}))
	}
	return b, scope.Err()
}
