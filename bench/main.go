//go:build linux && (amd64 || arm64)

// Bench is scarp bench with its two baselines, fixed-function tessellation and a static mesh, both in OpenGL.
// docs/benchmark.md has the method.
//
// A harness holds the scene on the GPU. A drawer is one baseline at one setting (hardware_terrain.go, hardware_mesh.go,
// static.go). A search finds the fastest setting whose error is no more than Scarp's.
package main

import (
	"os"
	"runtime"

	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/tool/cli"
)

func main() { os.Exit(cli.Run(bench.Command(baseline))) }

func baseline(contestant string, t *bench.Trial, adapter gpu.Info, goal bench.Entry) (entry bench.Entry, renderer string, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	context, err := gl.Open(adapter.Software)
	if err != nil {
		return entry, "", err
	}
	defer context.Close()
	s := search{harness: newHarness(t, adapter.Software), goal: goal}
	if contestant == bench.Hardware {
		entry = s.hardware()
	} else {
		entry = s.static()
	}
	entry.Contestant = contestant
	return entry, context.Renderer, s.failure()
}
