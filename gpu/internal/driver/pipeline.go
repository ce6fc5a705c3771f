//go:build cgo || js

package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"
)

// Shader is a compiled WGSL module.
type Shader struct {
	raw                   *wgpu.ShaderModule
	workgroupCountReaders []string // the entry points that read num_workgroups
}

// NewShader compiles WGSL. An error in the source is a [*CompileError].
func (d *Device) NewShader(label, source string) (*Shader, error) {
	raw, err := d.compile(&wgpu.ShaderModuleDescriptor{
		Label:          cmp.Or(label, "shader"), // without a label, the library gives Direct3D 12's compiler a bad pointer
		WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: source},
	})
	if err != nil {
		return nil, err
	}
	return &Shader{raw, workgroupCountReaders(source)}, nil
}

// Release frees the shader. Pipelines that were made from it stay valid.
func (s *Shader) Release() { s.raw.Release() }

// ComputePipeline is a handle to a compute pipeline.
type ComputePipeline struct {
	raw                 *wgpu.ComputePipeline
	entry               string
	readsWorkgroupCount bool
}

// NewComputePipeline creates the pipeline of an entry point. The groups are in order of @group; only their layouts are used.
// It never waits for a browser, whose error therefore comes as a command's does, or else from [ComputePipeline.Await].
func (d *Device) NewComputePipeline(shader *Shader, entry string, groups []BindGroup) (*ComputePipeline, error) {
	layout, err := d.pipelineLayout(groups)
	if err != nil {
		return nil, oneLine(err)
	}
	defer layout.Release()
	raw, err := d.pipelineMaker().CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
		Layout:  layout,
		Compute: wgpu.ProgrammableStageDescriptor{Module: shader.raw, EntryPoint: entry},
	})
	if err != nil {
		return nil, oneLine(err)
	}
	ignoreRejection(raw)
	return &ComputePipeline{raw, entry, slices.Contains(shader.workgroupCountReaders, entry)}, nil
}

// Await waits until a pipeline that is compiled in the background can be used: see [Device.CompileInBackground].
func (p *ComputePipeline) Await(d *Device) error { return awaitPipeline(d, p.raw) }

// CheckIndirect returns an error if an indirect dispatch of the pipeline would give wrong results on a back end.
func (p *ComputePipeline) CheckIndirect(backend string) error {
	if p.readsWorkgroupCount && backend == Direct3D12 {
		return fmt.Errorf("%s: num_workgroups is 0 in an indirect dispatch on Direct3D 12; pass the count in a buffer", p.entry)
	}
	return nil
}

// Release frees the pipeline.
func (p *ComputePipeline) Release() { p.raw.Release() }

// RenderPipeline is a handle to a render pipeline.
type RenderPipeline struct{ raw *wgpu.RenderPipeline }

// NewRenderPipeline creates a render pipeline.
func (d *Device) NewRenderPipeline(desc RenderPipelineDesc) (RenderPipeline, error) {
	cullMode := wgpu.CullModeNone
	if desc.CullBack {
		cullMode = wgpu.CullModeBack
	}
	d.beginValidation()
	layout, err := d.pipelineLayout(desc.Groups)
	if err != nil {
		return RenderPipeline{}, d.endValidation(err)
	}
	defer layout.Release()
	raw, err := d.pipelineMaker().CreateRenderPipeline(&wgpu.RenderPipelineDescriptor{
		Label:        desc.Label,
		Layout:       layout,
		Vertex:       wgpu.VertexState{Module: desc.Shader.raw, EntryPoint: desc.Vertex, Buffers: desc.vertexBuffers()},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: wgpu.FrontFaceCCW, CullMode: cullMode},
		DepthStencil: desc.depthState(),
		Multisample:  wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
		Fragment:     desc.fragmentState(),
	})
	if err == nil {
		ignoreRejection(raw)
	}
	return RenderPipeline{raw}, d.endValidation(err)
}

// Await is as for a [ComputePipeline].
func (p RenderPipeline) Await(d *Device) error { return awaitPipeline(d, p.raw) }

// Release frees the pipeline.
func (p RenderPipeline) Release() { p.raw.Release() }

func (d *Device) pipelineLayout(groups []BindGroup) (*wgpu.PipelineLayout, error) {
	layouts := make([]*wgpu.BindGroupLayout, len(groups))
	for i, group := range groups {
		layouts[i] = group.layout
	}
	return d.raw.CreatePipelineLayout(&wgpu.PipelineLayoutDescriptor{BindGroupLayouts: layouts})
}

var vertexFormatBytes = map[VertexFormat]uint64{VertexUint32: 4, VertexFloat3: 12, VertexFloat4: 16}

func (desc *RenderPipelineDesc) vertexBuffers() []wgpu.VertexBufferLayout {
	if len(desc.Attributes) == 0 {
		return nil
	}
	layout := wgpu.VertexBufferLayout{StepMode: wgpu.VertexStepModeVertex}
	for i, format := range desc.Attributes {
		layout.Attributes = append(layout.Attributes,
			wgpu.VertexAttribute{Format: wgpu.VertexFormat(format), Offset: layout.ArrayStride, ShaderLocation: uint32(i)})
		layout.ArrayStride += vertexFormatBytes[format]
	}
	return []wgpu.VertexBufferLayout{layout}
}

var compareFunctions = [...]wgpu.CompareFunction{
	DepthGreater:      wgpu.CompareFunctionGreater,
	DepthGreaterEqual: wgpu.CompareFunctionGreaterEqual,
	DepthEqual:        wgpu.CompareFunctionEqual,
	DepthAlways:       wgpu.CompareFunctionAlways,
}

func (desc *RenderPipelineDesc) depthState() *wgpu.DepthStencilState {
	if desc.DepthTest == NoDepthAttachment {
		return nil
	}
	noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	return &wgpu.DepthStencilState{
		Format: wgpu.TextureFormat(Depth32F), DepthWriteEnabled: desc.DepthWrite, DepthCompare: compareFunctions[desc.DepthTest],
		StencilFront: noStencil, StencilBack: noStencil,
	}
}

var blendComponents = map[Blend]wgpu.BlendComponent{
	BlendOver:  {Operation: wgpu.BlendOperationAdd, SrcFactor: wgpu.BlendFactorOne, DstFactor: wgpu.BlendFactorOneMinusSrcAlpha},
	BlendUnder: {Operation: wgpu.BlendOperationAdd, SrcFactor: wgpu.BlendFactorOneMinusDstAlpha, DstFactor: wgpu.BlendFactorOne},
}

func (desc *RenderPipelineDesc) fragmentState() *wgpu.FragmentState {
	if desc.Fragment == "" {
		return nil
	}
	state := &wgpu.FragmentState{Module: desc.Shader.raw, EntryPoint: desc.Fragment}
	for i, format := range desc.Colors {
		target := wgpu.ColorTargetState{Format: wgpu.TextureFormat(format), WriteMask: wgpu.ColorWriteMaskAll}
		if blend, ok := blendComponents[desc.Blend]; ok && i == 0 {
			target.Blend = &wgpu.BlendState{Color: blend, Alpha: blend}
		}
		state.Targets = append(state.Targets, target)
	}
	return state
}
