package visibility

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/raster"
)

// orderVectors is how many vec4f hold the blended materials' draw orders.
const orderVectors = (gpuscene.MaxBlendOrders + 3) / 4

// Peeler rasterises blended surfaces one layer at a time, nearest first, by depth peeling (Everitt 2001).
// So they are in order at every pixel, even within one mesh.
type Peeler struct {
	orders    pass.Uniform[[4 * orderVectors]float32]
	targets   pass.Scratch[image.Point, peelTargets]
	groups    pass.Scratch[peelBindings, [2]*bind.Group]
	pipelines pass.Shaders[variant]
}

// PeelInputs is what peeling reads.
type PeelInputs struct {
	Triangles Triangles
	Opaque    Buffer
}

// peelTargets has two depth attachments: each layer writes one, and reads the previous layer's.
type peelTargets struct {
	numbers, triangleInfo *gpu.Texture
	depths                [2]*gpu.Texture
}

type peelBindings struct {
	PeelInputs
	targets *peelTargets
	orders  *gpu.Buffer
}

// Record peels the frame's number of layers, and calls shade with each. The next layer overwrites the buffer.
func (p *Peeler) Record(c *pass.Context, in PeelInputs, shade func(Buffer)) {
	size := c.TargetSize()
	t := p.targets.Get(c, size, func(scope *gpu.Scope) *peelTargets {
		depth := func() *gpu.Texture { return pass.NewTexture(scope, "peeled depth", size, gpu.Depth32F, gpu.Attachment) }
		return &peelTargets{
			pass.NewTexture(scope, "peeled visibility buffer", size, numbersFormat, gpu.Attachment),
			pass.NewTexture(scope, "peeled triangle info", size, triangleInfoFormat, gpu.Attachment),
			[2]*gpu.Texture{depth(), depth()},
		}
	})
	bound := peelBindings{in, t, p.orders.Write(c, "draw orders", paddedOrders(c.Scene.Features().BlendOrders))}
	groups := p.groups.Get(c, bound, func(scope *gpu.Scope) *[2]*bind.Group { return bound.groups(c, scope) })
	if groups == nil {
		return
	}

	c.Commands.Render(gpu.PassSpec{Depth: t.depths[1], ClearDepth: 1}, func(gpu.Pass) {}) // nothing is in front of the first layer
	v := variant{raster.Features{EvalMaterial: true, Barycentrics: c.View().ShowsTriangles(), CullInShader: c.Device().Info().Software}, true, true}
	for i := range c.BlendLayers {
		attachments := gpu.PassSpec{Colors: c.Targets(t.numbers, t.triangleInfo), Depth: t.depths[i%2]}
		raster.DrawScene(c, attachments, in.Opaque.Draws().WithAlpha(), v.Features, p.pipelines.Get(c, v, groups[i%2]), nil)
		shade(Buffer{numbers: t.numbers, Buffers: in.Opaque.Buffers, rasteriser: in.Opaque.rasteriser, TriangleInfo: t.triangleInfo, Depth: c.Placeholder(gpu.R32U)})
	}
}

func (b *peelBindings) groups(c *pass.Context, scope *gpu.Scope) *[2]*bind.Group {
	var groups [2]*bind.Group
	for i := range groups {
		groups[i] = bind.New(scope, c.FrameBindings(), b.Triangles.Bindings(), b.Opaque.Buffers.Bindings(), bind.Set{
			"draw_orders": gpu.Constants(b.orders), "opaque_depth": gpu.Sampled(b.Opaque.Depth), "previous_layer": gpu.Sampled(b.targets.depths[1-i]),
		})
	}
	return &groups
}

// paddedOrders fills the unused places with an order that is above any material's.
func paddedOrders(orders []int) (padded [4 * orderVectors]float32) {
	for i := range padded {
		padded[i] = math.MaxFloat32
	}
	for i, order := range orders {
		padded[i] = float32(order)
	}
	return padded
}
