//go:build !js

package gputest

/*
#include <stddef.h>
#include <stdint.h>

// From wgpu.h. The binding links the library.
enum { backends = 4, kinds = 16 };
typedef struct { size_t allocated, kept, released, errors, element_size; } registry;
typedef struct { registry surfaces; uint32_t backend; registry hubs[backends][kinds]; } report;
void wgpuGenerateReport(void *instance, report *out);
*/
import "C"

import (
	"reflect"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
)

// kinds names the registries of a report, in the order of wgpu.h.
var kinds = [C.kinds]string{
	"adapters", "devices", "queues", "pipeline layouts", "shaders", "bind group layouts", "bind groups", "command buffers",
	"render bundles", "render pipelines", "compute pipelines", "query sets", "buffers", "textures", "texture views", "samplers",
}

// LiveObjects returns how many objects of each kind a device has, as the WebGPU library counts them. Wait for the device first.
func LiveObjects(device *gpu.Device) map[string]int {
	driver := reflect.ValueOf(device).Elem().FieldByName("raw").Elem()
	wrapper := driver.FieldByName("instance").UnsafePointer() // a struct whose only field is the C pointer
	var report C.report
	C.wgpuGenerateReport(*(*unsafe.Pointer)(wrapper), &report)
	live := map[string]int{}
	for _, hub := range report.hubs {
		for i, registry := range hub {
			live[kinds[i]] += int(registry.allocated)
		}
	}
	return live
}
