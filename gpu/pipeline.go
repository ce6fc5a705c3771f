package gpu

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"
)

// CompileError is a mistake in WGSL source.
type CompileError struct {
	Line, Column int // from 1; 0 where the compiler gave no place
	Message      string
}

func (e *CompileError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Shader is compiled WGSL.
type Shader struct {
	raw        *wgpu.ShaderModule
	label, key string
	counting   []string // the entry points that read num_workgroups
}

// Shader compiles WGSL. A mistake in it fails the scope with a [CompileError].
func (s *Scope) Shader(label, source string) *Shader {
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(source)))
	raw, ok := share(s, label, key, func() (*wgpu.ShaderModule, error) {
		return s.device.compile(&wgpu.ShaderModuleDescriptor{
			Label:          cmp.Or(label, "shader"), // with none, the library gives Direct3D 12's compiler a bad pointer
			WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: source},
		})
	})
	if !ok {
		return nil
	}
	return &Shader{raw, label, key, readersOfWorkgroupCount(source)}
}

// keyWith tells apart the pipelines that are made of a shader.
func (s *Shader) keyWith(groups []*Bindings, rest any) string {
	key := fmt.Sprint(s.key, " ", rest)
	for _, group := range groups {
		key += fmt.Sprintf(" %p", group.layout)
	}
	return key
}

// Kernel is a compute pipeline.
type Kernel struct {
	raw      *wgpu.ComputePipeline
	entry    string
	counting bool // it reads num_workgroups
}

// Kernel makes a compute pipeline. A bind group's place in the list is its @group number.
func (s *Scope) Kernel(shader *Shader, entry string, groups ...*Bindings) *Kernel {
	layout := s.pipelineLayout(shader, groups)
	if layout == nil {
		return nil
	}
	raw, ok := share(s, shader.label+" "+entry, shader.keyWith(groups, entry), func() (*wgpu.ComputePipeline, error) {
		return s.device.raw.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
			Layout:  layout,
			Compute: wgpu.ProgrammableStageDescriptor{Module: shader.raw, EntryPoint: entry},
		})
	})
	if !ok {
		return nil
	}
	return &Kernel{raw, entry, slices.Contains(shader.counting, entry)}
}

// Attribute is the type of a vertex shader's input.
type Attribute uint32

// Vertex attributes.
const (
	Uint32 = Attribute(wgpu.VertexFormatUint32)
	Float3 = Attribute(wgpu.VertexFormatFloat32x3)
	Float4 = Attribute(wgpu.VertexFormatFloat32x4)
)

var attributeBytes = map[Attribute]uint64{Uint32: 4, Float3: 12, Float4: 16}

// Blend is how a fragment, whose colour is premultiplied by its alpha, meets what is there.
type Blend int

// Blends.
const (
	Replace Blend = iota
	Over
	Under
)

var blends = map[Blend]wgpu.BlendComponent{
	Over:  {Operation: wgpu.BlendOperationAdd, SrcFactor: wgpu.BlendFactorOne, DstFactor: wgpu.BlendFactorOneMinusSrcAlpha},
	Under: {Operation: wgpu.BlendOperationAdd, SrcFactor: wgpu.BlendFactorOneMinusDstAlpha, DstFactor: wgpu.BlendFactorOne},
}

// PipelineSpec describes a render pipeline of triangle lists with counter-clockwise front faces.
type PipelineSpec struct {
	Shader           *Shader
	Vertex, Fragment string      // entry points; with no Fragment, only depth is drawn
	Attributes       []Attribute // packed in one vertex buffer; the place in the list is the @location
	Groups           []*Bindings // the place in the list is the @group
	Colors           []Format
	Depth            bool // test and write a Depth32F attachment; greater is nearer
	DepthTies        bool // a fragment also passes at the very depth that is there
	DepthEqual       bool // it passes only there, and writes no depth
	DepthAlways      bool // it passes at any depth
	CullBack         bool
	Blend            Blend // for the first colour
}

// Pipeline is a render pipeline.
type Pipeline struct{ raw *wgpu.RenderPipeline }

// Pipeline makes a render pipeline.
func (s *Scope) Pipeline(spec PipelineSpec) *Pipeline {
	layout := s.pipelineLayout(spec.Shader, spec.Groups)
	if layout == nil {
		return nil
	}
	desc := wgpu.RenderPipelineDescriptor{
		Label:       spec.Shader.label,
		Layout:      layout,
		Vertex:      wgpu.VertexState{Module: spec.Shader.raw, EntryPoint: spec.Vertex, Buffers: vertexLayout(spec.Attributes)},
		Primitive:   wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: wgpu.FrontFaceCCW, CullMode: wgpu.CullModeNone},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
		Fragment:    &wgpu.FragmentState{Module: spec.Shader.raw, EntryPoint: spec.Fragment},
	}
	for _, format := range spec.Colors {
		desc.Fragment.Targets = append(desc.Fragment.Targets,
			wgpu.ColorTargetState{Format: wgpu.TextureFormat(format), WriteMask: wgpu.ColorWriteMaskAll})
	}
	if blend, ok := blends[spec.Blend]; ok {
		desc.Fragment.Targets[0].Blend = &wgpu.BlendState{Color: blend, Alpha: blend}
	}
	if spec.Fragment == "" {
		desc.Fragment = nil
	}
	if spec.CullBack {
		desc.Primitive.CullMode = wgpu.CullModeBack
	}
	if spec.Depth {
		noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
		desc.DepthStencil = &wgpu.DepthStencilState{
			Format: wgpu.TextureFormat(Depth32F), DepthWriteEnabled: !spec.DepthEqual, DepthCompare: wgpu.CompareFunctionGreater,
			StencilFront: noStencil, StencilBack: noStencil,
		}
		if spec.DepthTies {
			desc.DepthStencil.DepthCompare = wgpu.CompareFunctionGreaterEqual
		}
		if spec.DepthAlways {
			desc.DepthStencil.DepthCompare = wgpu.CompareFunctionAlways
		}
		if spec.DepthEqual {
			desc.DepthStencil.DepthCompare = wgpu.CompareFunctionEqual
		}
	}
	rest := spec
	rest.Shader, rest.Groups = nil, nil
	raw, ok := share(s, spec.Shader.label, spec.Shader.keyWith(spec.Groups, rest), func() (*wgpu.RenderPipeline, error) { return s.device.raw.CreateRenderPipeline(&desc) })
	if !ok {
		return nil
	}
	return &Pipeline{raw}
}

func vertexLayout(attributes []Attribute) []wgpu.VertexBufferLayout {
	if len(attributes) == 0 {
		return nil
	}
	layout := wgpu.VertexBufferLayout{StepMode: wgpu.VertexStepModeVertex}
	for i, attribute := range attributes {
		layout.Attributes = append(layout.Attributes,
			wgpu.VertexAttribute{Format: wgpu.VertexFormat(attribute), Offset: layout.ArrayStride, ShaderLocation: uint32(i)})
		layout.ArrayStride += attributeBytes[attribute]
	}
	return []wgpu.VertexBufferLayout{layout}
}

func (s *Scope) pipelineLayout(shader *Shader, groups []*Bindings) *wgpu.PipelineLayout {
	if s.err != nil {
		return nil
	}
	layouts := make([]*wgpu.BindGroupLayout, len(groups))
	for i, group := range groups {
		layouts[i] = group.layout
	}
	layout, ok := create(s, shader.label, func() (*wgpu.PipelineLayout, error) {
		return s.device.raw.CreatePipelineLayout(&wgpu.PipelineLayoutDescriptor{BindGroupLayouts: layouts})
	})
	if !ok {
		return nil
	}
	return layout
}
