package gpu

import (
	"crypto/sha256"
	"fmt"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// CompileError is an error in WGSL source.
type CompileError struct {
	Line, Column int // from 1; 0 if the compiler gave no position
	Message      string
}

func (e *CompileError) Error() string { return (*driver.CompileError)(e).Error() }

// Shader is compiled WGSL.
type Shader struct {
	raw   *driver.Shader
	label string
	key   string // in the device's cache
}

// Shader compiles WGSL. An error in the source fails the scope with a [CompileError].
func (s *Scope) Shader(label, source string) *Shader {
	if s.err != nil {
		return nil
	}
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(source)))
	raw, ok := s.cached(label, key, func() (releaser, error) {
		raw, err := s.device.raw.NewShader(label, source)
		if compileErr, ok := err.(*driver.CompileError); ok {
			return nil, (*CompileError)(compileErr)
		}
		return raw, err
	}).(*driver.Shader)
	if !ok {
		return nil
	}
	return &Shader{raw, label, key}
}

// pipelineKey returns the cache key of a pipeline: its shader, the layouts of its groups, and the rest of its state.
func pipelineKey(shader *Shader, groups []*Bindings, state any) string {
	key := fmt.Sprint(shader.key, " ", state)
	for _, group := range groups {
		key += fmt.Sprintf(" %x", group.raw.LayoutID())
	}
	return key
}

func rawGroups(groups []*Bindings) []driver.BindGroup {
	raw := make([]driver.BindGroup, len(groups))
	for i, group := range groups {
		raw[i] = group.raw
	}
	return raw
}

// Kernel is a compute pipeline.
type Kernel struct {
	raw   *driver.ComputePipeline
	entry string
}

// Kernel makes a compute pipeline. A bind group's index in the list is its @group number.
func (s *Scope) Kernel(shader *Shader, entry string, groups ...*Bindings) *Kernel {
	if s.err != nil {
		return nil
	}
	label := shader.label + " " + entry
	raw, ok := s.cached(label, pipelineKey(shader, groups, entry), func() (releaser, error) {
		return s.device.raw.NewComputePipeline(shader.raw, entry, rawGroups(groups))
	}).(*driver.ComputePipeline)
	if !ok || !s.await(label, raw.Await) {
		return nil
	}
	return &Kernel{raw, entry}
}

// await waits for a pipeline that a browser may still be compiling, except during [Device.Precompile]. It reports whether all is well.
func (s *Scope) await(label string, wait func(*driver.Device) error) bool {
	if !s.device.precompiling {
		if err := wait(s.device.raw); err != nil {
			s.Fail(fmt.Errorf("%s: %w", label, err))
		}
	}
	return s.err == nil
}

// Attribute is the type of a vertex shader's input.
type Attribute uint32

// Vertex attributes.
const (
	Uint32 = Attribute(driver.VertexUint32)
	Float3 = Attribute(driver.VertexFloat3)
	Float4 = Attribute(driver.VertexFloat4)
)

// Blend is how a fragment, whose colour is premultiplied by its alpha, is composited with the attachment.
type Blend int

// Blends.
const (
	Replace = Blend(driver.BlendReplace) // no blending
	Over    = Blend(driver.BlendOver)    // the fragment is in front of the attachment's contents
	Under   = Blend(driver.BlendUnder)   // the fragment is behind the attachment's contents
)

// PipelineSpec describes a render pipeline of triangle lists with counter-clockwise front faces.
type PipelineSpec struct {
	Shader           *Shader
	Vertex, Fragment string      // entry points; with no Fragment, only depth is drawn
	Attributes       []Attribute // packed in one vertex buffer; the index in the list is the @location
	Groups           []*Bindings // the index in the list is the @group
	Colors           []Format
	Depth            bool // test and write a Depth32F attachment; greater is nearer
	DepthTies        bool // with Depth: the test is "greater or equal"
	DepthEqual       bool // with Depth: the test is "equal", and depth is not written
	DepthAlways      bool // with Depth: every fragment passes
	CullBack         bool
	Blend            Blend // for the first colour attachment
}

func (spec *PipelineSpec) depthTest() driver.DepthTest {
	switch {
	case !spec.Depth:
		return driver.NoDepthAttachment
	case spec.DepthEqual:
		return driver.DepthEqual
	case spec.DepthAlways:
		return driver.DepthAlways
	case spec.DepthTies:
		return driver.DepthGreaterEqual
	}
	return driver.DepthGreater
}

// Pipeline is a render pipeline.
type Pipeline struct{ raw driver.RenderPipeline }

// Pipeline makes a render pipeline.
func (s *Scope) Pipeline(spec PipelineSpec) *Pipeline {
	if s.err != nil {
		return nil
	}
	desc := driver.RenderPipelineDesc{
		Label: spec.Shader.label, Shader: spec.Shader.raw, Vertex: spec.Vertex, Fragment: spec.Fragment,
		Groups: rawGroups(spec.Groups), Blend: driver.Blend(spec.Blend),
		DepthTest: spec.depthTest(), DepthWrite: !spec.DepthEqual, CullBack: spec.CullBack,
	}
	for _, attribute := range spec.Attributes {
		desc.Attributes = append(desc.Attributes, driver.VertexFormat(attribute))
	}
	for _, format := range spec.Colors {
		desc.Colors = append(desc.Colors, driver.Format(format))
	}
	state := spec
	state.Shader, state.Groups = nil, nil
	raw, ok := s.cached(desc.Label, pipelineKey(spec.Shader, spec.Groups, state), func() (releaser, error) {
		return s.device.raw.NewRenderPipeline(desc)
	}).(driver.RenderPipeline)
	if !ok || !s.await(desc.Label, raw.Await) {
		return nil
	}
	return &Pipeline{raw}
}

// Precompile compiles the pipelines that some work needs, without doing the work: it calls record, and drops all commands
// that are recorded meanwhile. The pipelines stay in the device's cache, where the real work finds them. Record must release
// what it makes, since nothing that it has computed on the GPU is valid.
//
// A browser compiles them in the background, several at a time, and Precompile does not wait for that. From then on,
// making a pipeline on this device waits for its compilation.
func (d *Device) Precompile(record func()) {
	d.raw.CompileInBackground()
	d.precompiling = true
	defer func() { d.precompiling = false }()
	record()
}
