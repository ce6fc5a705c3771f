//go:build !js

// Pipelines makes a pipeline of every entry point in some WGSL files, so that the back end that SCARP_BACKEND
// names translates and compiles each. It prints those that fail.
//
// It uses the binding directly, as a host program would, because it needs WebGPU's automatic pipeline layouts.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strconv"

	"github.com/cogentcore/webgpu/wgpu"
	"github.com/scarp3d/scarp/gpu"
)

var (
	entryPoint = regexp.MustCompile(`(?m)^@(compute|vertex|fragment)\b[^{]*?\bfn (\w+)\(([^{]*)`)
	attribute  = regexp.MustCompile(`@location\((\d+)\) \w+: (\w+)`)
	formats    = map[string]wgpu.VertexFormat{"u32": wgpu.VertexFormatUint32, "vec3f": wgpu.VertexFormatFloat32x3, "vec4f": wgpu.VertexFormatFloat32x4}
)

func main() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	made, failed := 0, 0
	for _, path := range os.Args[1:] {
		source, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		for entry, err := range makePipelines(device.WGPU(), string(source)) {
			made++
			if err != nil {
				failed++
				fmt.Printf("%s: %s: %v\n", path, entry, err)
			}
		}
	}
	fmt.Printf("%d of %d pipelines of %d shaders failed on %s\n", failed, made, len(os.Args)-1, device.Info().Backend)
	os.Exit(min(failed, 1))
}

// makePipelines returns the result for each entry point. A fragment shader is paired with the vertex shader before it.
func makePipelines(device *wgpu.Device, source string) map[string]error {
	module, err := device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{Label: "shader", WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: source}})
	if err != nil {
		return map[string]error{"module": err}
	}
	defer module.Release()
	results := map[string]error{}
	noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	draw := wgpu.RenderPipelineDescriptor{
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		Multisample:  wgpu.MultisampleState{Count: 1, Mask: 1},
		DepthStencil: &wgpu.DepthStencilState{Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: true, DepthCompare: wgpu.CompareFunctionGreater, StencilFront: noStencil, StencilBack: noStencil},
	}
	for _, match := range entryPoint.FindAllStringSubmatch(source, -1) {
		switch stage, name := match[1], match[2]; stage {
		case "compute":
			results[name] = released(device.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{Compute: wgpu.ProgrammableStageDescriptor{Module: module, EntryPoint: name}}))
		case "vertex":
			draw.Vertex, draw.Fragment = wgpu.VertexState{Module: module, EntryPoint: name, Buffers: vertexBuffers(source, match[3])}, nil
			results[name] = released(device.CreateRenderPipeline(&draw))
		case "fragment":
			draw.Fragment = &wgpu.FragmentState{Module: module, EntryPoint: name}
			results[name] = released(device.CreateRenderPipeline(&draw))
		}
	}
	return results
}

func released[T interface{ Release() }](pipeline T, err error) error {
	if err == nil {
		pipeline.Release()
	}
	return err
}

// vertexBuffers returns a layout for a vertex shader's parameters, or for the struct that is its one parameter.
func vertexBuffers(source, header string) []wgpu.VertexBufferLayout {
	if input := regexp.MustCompile(`^\w+: (\w+)\)`).FindStringSubmatch(header); input != nil {
		header = regexp.MustCompile(`struct ` + input[1] + ` \{[^}]*`).FindString(source)
	}
	layout := wgpu.VertexBufferLayout{ArrayStride: 16, StepMode: wgpu.VertexStepModeVertex}
	for _, match := range attribute.FindAllStringSubmatch(header, -1) {
		location, _ := strconv.Atoi(match[1]) // the pattern admits only digits
		layout.Attributes = append(layout.Attributes, wgpu.VertexAttribute{Format: formats[match[2]], ShaderLocation: uint32(location)})
	}
	if layout.Attributes == nil {
		return nil
	}
	return []wgpu.VertexBufferLayout{layout}
}
