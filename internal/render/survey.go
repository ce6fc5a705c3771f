package render

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// Probe is a point of the emitted triangles: Probe in wgsl/trace/survey.wgsl.
type Probe struct {
	Position [3]float32 // from the frame's eye
	Root     uint32
	Data     [3]float32
	Size     float32 // in metres, that the surface is averaged over
}

// Finding is what the surface function says of a probe: Finding in wgsl/trace/survey.wgsl.
type Finding struct {
	Normal      [3]float32 // of the base surface
	Alpha       float32
	Reflectance [3]float32 // the share of light that bounces
	UnusedA     uint32
	Emission    [3]float32
	UnusedB     uint32
}

// SurveyBatch is the most probes at a time.
const SurveyBatch = 1 << 16

// Survey runs the surface function on points of the frame that was last tessellated, until the next.
type Survey struct {
	device                      *gpu.Device
	eye                         [3]float32
	constants, probes, findings *gpu.Buffer
	groups                      []*gpu.Bindings
	kernel                      *gpu.Kernel
}

// NewSurvey returns a survey that the scope owns. The eye is the frame's.
func (r *Renderer) NewSurvey(scope *gpu.Scope, eye vec.V3) (*Survey, error) {
	s := &Survey{
		device: r.device, eye: eye.Float32(),
		constants: scope.Buffer("survey", 16, gpu.Uniform),
		probes:    scope.Buffer("probes", SurveyBatch*int(unsafe.Sizeof(Probe{})), gpu.Storage),
		findings:  scope.Buffer("findings", SurveyBatch*int(unsafe.Sizeof(Finding{})), gpu.Storage),
	}
	s.groups = r.world.groups(scope.Bindings(gpu.Constants(s.constants), gpu.ReadOnly(s.probes), gpu.ReadWrite(s.findings)))
	s.kernel = scope.Kernel(r.world.programs.look.With(wgsl.Program{Imports: []string{"trace/survey"}}).Compile(scope), "survey", s.groups...)
	return s, scope.Err()
}

// Run waits for the findings of up to [SurveyBatch] probes.
func (s *Survey) Run(probes []Probe) ([]Finding, error) {
	c := s.device.Begin()
	c.Fail(s.constants.Write(0, gpu.Bytes(append(s.eye[:], float32(len(probes))))))
	c.Fail(s.probes.Write(0, gpu.Bytes(probes)))
	c.Dispatch(s.kernel, (len(probes)+63)/64, s.groups...)
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return gpu.ReadAs[Finding](s.findings, len(probes))
}

// Shine returns the lamp as the renderer's shaders have it, from an eye: the start of Lamp in wgsl/render/lamps.wgsl.
func (l *Lamp) Shine(eye vec.V3) (position [3]float32, reach float32, color [3]float32, coneScale float32, axis [3]float32, coneOffset float32) {
	c := l.constants(eye)
	return c.Position, c.Range, c.Color, c.ConeScale, c.Axis, c.ConeOffset
}
