package environment

import (
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/wgsl"
)

// probeShader calls every function of the environment's modules on each probe, so that one kernel serves all tests.
const probeShader = `
#import gpuscene/environment/brdf
#import gpuscene/environment/background
#import render/post/tone_curves
struct Probe {
    albedo: vec3f, metallic: f32, normal: vec3f, roughness: f32, view: vec4f, position: vec4f,
    direct: vec4f, ambient: vec4f, irradiance: vec4f, radiance: vec4f, background: vec4f, through_air: vec4f, tone_mapped: vec4f,
}
@group(0) @binding(AT_PROBES) var<storage, read_write> probes: array<Probe>;
@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&probes) { return; }
    var p = probes[id.x];
    let s = Shading(p.albedo, p.metallic, p.normal, p.roughness);
    let toward = normalize(p.position.xyz);
    p.direct = vec4f(reflect_light(s, brdf_lobes(s, p.view.xyz), p.view.xyz, toward), 0.0);
    p.irradiance = vec4f(sky_irradiance(p.normal), 0.0);
    p.ambient = vec4f(reflect_environment(s, brdf_lobes(s, p.view.xyz), p.view.xyz, p.irradiance.rgb, 1.0), 0.0);
    p.radiance = vec4f(environment_radiance(toward, p.roughness), 0.0);
    p.background = vec4f(background(toward, 0.002), 0.0);
    p.through_air = vec4f(aerial_perspective(p.albedo, vec3f(0.0), p.position.xyz), 0.0);
    p.tone_mapped = vec4f(tone_map(p.albedo), 0.0);
    probes[id.x] = p;
}`

// padded is a vec3f in a vec4f.
type padded struct {
	value texel
	_     float32
}

func pad(v vec.V3) padded { return padded{value: v.Float32()} }
func (p padded) rgb() rgb { return vec.Of(p.value) }

// probe is Probe in probeShader: the inputs, and then the results. The position is also the direction to the light or the sky,
// and the albedo is also the radiance for aerial perspective and for tone mapping.
type probe struct {
	albedo         texel
	metallic       float32
	normal         texel
	roughness      float32
	view, position padded

	direct, ambient, irradiance, radiance, background, throughAir, toneMapped padded
}

// evaluator runs probes in one environment.
type evaluator struct {
	*Environment
	t      *testing.T
	scope  *gpu.Scope
	kernel *gpu.Kernel
}

func newEvaluator(t *testing.T, image *sky.Image) *evaluator {
	scope := gputest.Scope(t)
	return &evaluator{Environment: New(scope, image), t: t, scope: scope}
}

// evaluate updates the environment, and returns the probes with their results.
func (p *evaluator) evaluate(s sky.Settings, v View, probes ...probe) []probe {
	p.t.Helper()
	buffer := p.scope.BufferOf("probes", gpu.Bytes(probes), gpu.Storage)
	group := bind.New(p.scope, p.Bindings(), bind.Set{"probes": gpu.ReadWrite(buffer)})
	if p.kernel == nil {
		program := wgsl.Program{Imports: []string{"probe"}, Files: map[string]wgsl.File{"probe": {Path: "probe", Text: probeShader}}}
		p.kernel = p.scope.Kernel(program.With(Program()).With(group.Numbers).Compile(p.scope), "probe", group.Bindings)
	}
	if err := p.scope.Err(); err != nil {
		p.t.Fatal(err)
	}
	c := p.scope.Device().Begin()
	p.Update(c, s, v)
	c.Dispatch(p.kernel, (len(probes)+63)/64, group.Bindings)
	if err := c.Submit(); err != nil {
		p.t.Fatal(err)
	}
	results, err := gpu.ReadAs[probe](buffer, len(probes))
	if err != nil {
		p.t.Fatal(err)
	}
	return results
}
