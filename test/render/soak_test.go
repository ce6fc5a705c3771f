//go:build linux

package render_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

var (
	soakFrames = flag.Int("soak.frames", 96, "the number of frames that TestSoak draws")
	soakSwaps  = flag.Int("soak.swaps", 12, "the number of scenes in TestSoak, each drawn at a different size: a multiple of 4, and at least 12")
)

// soakScene returns one of four kinds of scene. Its terrain, mesh and maps are new, so all must be uploaded.
func soakScene(kind int) *scarp.Scene {
	ground := terrainOf(33, 33, 10, ridgeHeight)
	box := &scarp.Object{Mesh: mesh.Box(40), Transform: mesh.Translate(0, ground.HeightAt(0, 0), 0), Materials: []material.Material{cobbles(30, 1)}}
	var scene *scarp.Scene
	switch kind {
	case 0:
		scene = sceneOf(ground, terrain.Layer{Material: cobbles(30, 1)})
	case 1:
		box.Materials[0].Alpha.Mode = material.AlphaBlend
		scene = must(scarp.NewScene(nil, box))
		scene.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, scene.Camera.Eye)}
	case 2:
		scene = sceneOf(pagedOf(rastertest.New(2100, 40, ridgeHeight, 2, 4)))
		scene.Terrain.CacheMB = 16
	case 3:
		scene = sceneOf(ground)
		scene.Objects = []*scarp.Object{box}
	}
	scene.Tessellation.Budget, scene.Shadows.Resolution, scene.Shadows.Cascades = 5000, 32, 1
	return scene
}

// resourceUsage is what the process has allocated. Sizes are in bytes.
type resourceUsage struct {
	objects                  map[string]int
	gpuBytes, heap, resident int64
	goroutines               int
}

func measureResources(t *testing.T, device *gpu.Device) resourceUsage {
	if err := device.Wait(); err != nil {
		t.Fatal(err)
	}
	runtime.GC() // a sync.Pool takes two collections to empty
	debug.FreeOSMemory()
	gputest.TrimHeap()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var size, pages int64
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &size, &pages))
	return resourceUsage{gputest.LiveObjects(device), device.Bytes(), int64(memory.HeapAlloc), pages * int64(os.Getpagesize()), runtime.NumGoroutine()}
}

// Memory must stay flat over many frames and scenes. `make soak` runs this at its full length.
func TestSoak(t *testing.T) {
	const kinds, warmUp = 4, 8
	device, r := gputest.Device(t), newRenderer(t)
	var first, last resourceUsage
	for swap := range *soakSwaps {
		scene, scope := soakScene(swap%kinds), device.NewScope()
		width, height := 16+swap%23, 9+swap%7
		measured := swap%kinds == kinds-1 && swap >= warmUp-1
		if measured {
			width, height = 16, 9
		}
		target := scope.Texture(gpu.TextureSpec{Label: "target", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
		for frame := range *soakFrames / *soakSwaps {
			scene.Camera.Eye.X, scene.Sun.Azimuth = scene.Camera.Eye.X+0.5, scene.Sun.Azimuth+float64(frame%8/7)
			must(0, r.Draw(target, scene, scarp.Shaded))
			must(0, device.Wait()) // as a window does
		}
		if must(r.Stats()).TrianglesDrawn == 0 {
			t.Fatalf("scene %d shows nothing", swap)
		}
		must(r.Image(scene, scarp.Shaded, width, height))
		scope.Release()
		if scene.Terrain != nil {
			must(0, scene.Terrain.Grid.Close())
		}
		if !measured {
			continue
		}
		last = measureResources(t, device)
		if first.objects == nil {
			first = last
		}
		t.Logf("after %d scenes: %d kB on the GPU, a heap of %d kB, %d MB resident", swap+1, last.gpuBytes>>10, last.heap>>10, last.resident>>20)
		if !maps.Equal(last.objects, first.objects) || last.gpuBytes != first.gpuBytes {
			t.Fatalf("after %d scenes the GPU holds\n%+v, and after %d it held\n%+v", swap+1, last, warmUp, first)
		}
	}
	t.Log(last.objects)
	if last.objects["buffers"] == 0 || last.heap > first.heap+1<<20 || last.resident > first.resident+32<<20 || last.goroutines > first.goroutines {
		t.Errorf("the process holds\n%+v, and after %d scenes it held\n%+v", last, warmUp, first)
	}
}
