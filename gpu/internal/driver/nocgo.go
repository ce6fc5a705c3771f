//go:build !cgo && !js

package driver

// This file lets programs that only read and write files build without cgo, although those packages import package gpu.
// Open and Adapters fail, so no device exists and nothing else here is ever called. The other builds document the API.

import (
	"image"
	"time"
)

var errNoCgo = noAdapterError("this program was built without cgo, which the GPU needs; build it with CGO_ENABLED=1 and a C compiler")

func Adapters(time.Duration) ([]AdapterInfo, error) { return nil, errNoCgo }
func Open(Options) (*Device, error)                 { return nil, errNoCgo }

const TimestampsAreNanoseconds = false

// stub is embedded in every object that can be released.
type stub struct{}

func (stub) Release() {}

type (
	Device          struct{}
	Buffer          struct{ stub }
	Texture         struct{ stub }
	TextureView     struct{ stub }
	Sampler         struct{ stub }
	QuerySet        struct{ stub }
	BindGroup       struct{ stub }
	Shader          struct{ stub }
	ComputePipeline struct{ stub }
	RenderPipeline  struct{ stub }
	Surface         struct{ stub }
	Encoder         struct{ stub }
	Mapping         struct{ stub }
	ComputePass     struct{}
	RenderPass      struct{}
)

func (*Device) Info() AdapterInfo     { panic(errNoCgo) }
func (*Device) HasTimestamps() bool   { panic(errNoCgo) }
func (*Device) Lost() <-chan struct{} { panic(errNoCgo) }
func (*Device) Wait() error           { panic(errNoCgo) }
func (*Device) CompileInBackground()  { panic(errNoCgo) }
func (*Device) Close()                { panic(errNoCgo) }

func (*Device) NewBuffer(string, int, BufferUsage) (Buffer, error) { panic(errNoCgo) }
func (*Device) NewTexture(TextureDesc) (Texture, error)            { panic(errNoCgo) }
func (*Device) NewView(Texture, ViewDesc) (TextureView, error)     { panic(errNoCgo) }
func (*Device) NewSampler(bool) (Sampler, error)                   { panic(errNoCgo) }
func (*Device) NewQuerySet(int) (QuerySet, error)                  { panic(errNoCgo) }
func (*Device) NewBindGroup([]Binding) (BindGroup, error)          { panic(errNoCgo) }
func (*Device) NewShader(string, string) (*Shader, error)          { panic(errNoCgo) }
func (*Device) NewSurface(Window) (*Surface, error)                { panic(errNoCgo) }
func (*Device) NewEncoder() (Encoder, error)                       { panic(errNoCgo) }

func (*Device) NewComputePipeline(*Shader, string, []BindGroup) (*ComputePipeline, error) {
	panic(errNoCgo)
}
func (*Device) NewRenderPipeline(RenderPipelineDesc) (RenderPipeline, error) { panic(errNoCgo) }

func (*Device) Map(Buffer) ([]byte, error)                                         { panic(errNoCgo) }
func (*Device) WriteBuffer(Buffer, int, []byte) error                              { panic(errNoCgo) }
func (*Device) WriteTexture(Texture, int, int, image.Rectangle, []byte, int) error { panic(errNoCgo) }

func (Buffer) Size() int                            { panic(errNoCgo) }
func (Buffer) Unmap() error                         { panic(errNoCgo) }
func (BindGroup) LayoutID() uintptr                 { panic(errNoCgo) }
func (*ComputePipeline) Await(*Device) error        { panic(errNoCgo) }
func (RenderPipeline) Await(*Device) error          { panic(errNoCgo) }
func (*ComputePipeline) CheckIndirect(string) error { panic(errNoCgo) }

func (*Device) NewMapping(Buffer) Mapping { panic(errNoCgo) }
func (Mapping) Start()                    { panic(errNoCgo) }
func (Mapping) Poll() ([]byte, bool)      { panic(errNoCgo) }
func (Mapping) Unmap()                    { panic(errNoCgo) }

func (*Surface) Size() (int, int)           { panic(errNoCgo) }
func (*Surface) Format() Format             { panic(errNoCgo) }
func (*Surface) Resize(int, int)            { panic(errNoCgo) }
func (*Surface) View() (TextureView, error) { panic(errNoCgo) }
func (*Surface) Present()                   { panic(errNoCgo) }

func (*Encoder) Submit() error                                                   { panic(errNoCgo) }
func (*Encoder) ClearBuffer(Buffer) error                                        { panic(errNoCgo) }
func (*Encoder) CopyBuffer(Buffer, int, Buffer, int, int) error                  { panic(errNoCgo) }
func (*Encoder) CopyTexture(Texture, Texture, int, int) error                    { panic(errNoCgo) }
func (*Encoder) CopyTextureToBuffer(Buffer, int, Texture, image.Rectangle) error { panic(errNoCgo) }
func (*Encoder) WriteTimestamp(QuerySet, int) error                              { panic(errNoCgo) }
func (*Encoder) ResolveQueries(Buffer, QuerySet, int) error                      { panic(errNoCgo) }
func (*Encoder) BeginCompute() ComputePass                                       { panic(errNoCgo) }
func (*Encoder) BeginRender(*RenderPassDesc) RenderPass                          { panic(errNoCgo) }

func (*ComputePass) SetPipeline(*ComputePipeline) { panic(errNoCgo) }
func (*ComputePass) SetBindGroup(int, BindGroup)  { panic(errNoCgo) }
func (*ComputePass) Dispatch(int, int)            { panic(errNoCgo) }
func (*ComputePass) DispatchIndirect(Buffer, int) { panic(errNoCgo) }
func (*ComputePass) End() error                   { panic(errNoCgo) }

func (*RenderPass) SetPipeline(RenderPipeline)      { panic(errNoCgo) }
func (*RenderPass) SetBindGroup(int, BindGroup)     { panic(errNoCgo) }
func (*RenderPass) SetGeometry(Buffer, Buffer)      { panic(errNoCgo) }
func (*RenderPass) SetViewport(image.Rectangle)     { panic(errNoCgo) }
func (*RenderPass) SetScissor(image.Rectangle)      { panic(errNoCgo) }
func (*RenderPass) Draw(int)                        { panic(errNoCgo) }
func (*RenderPass) DrawIndirect(Buffer, int)        { panic(errNoCgo) }
func (*RenderPass) DrawIndexedIndirect(Buffer, int) { panic(errNoCgo) }
func (*RenderPass) End() error                      { panic(errNoCgo) }
