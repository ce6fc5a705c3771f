//go:build cgo

package driver

/*
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// From webgpu.h and wgpu.h. The binding links the library.
typedef struct {
	uint32_t texture_1d, texture_2d, texture_3d, array_layers, bind_groups, groups_and_vertex_buffers, bindings_per_group;
	uint32_t dynamic_uniforms, dynamic_storage, sampled_textures, samplers, storage_buffers, storage_textures, uniform_buffers;
	uint64_t uniform_binding_size, storage_binding_size;
	uint32_t uniform_alignment, storage_alignment, vertex_buffers;
	uint64_t buffer_size;
	uint32_t attributes, vertex_stride, stage_components, stage_variables, color_attachments, color_bytes;
	uint32_t workgroup_storage, workgroup_threads, workgroup_size[3], workgroups;
} device_limits;

void wgpuAdapterRequestDevice(void *adapter, const void *descriptor,
                              void (*callback)(uint32_t status, void *device, const char *message, void *out), void *out);

static void store_device(uint32_t status, void *device, const char *message, void *out) { *(void **)out = status == 0 ? device : NULL; }

// Every limit is undefined, which leaves it at the library's default.
static device_limits undefined_limits(void) {
	device_limits limits;
	memset(&limits, 0xff, sizeof limits);
	return limits;
}

// Returns NULL if the adapter refuses. A feature of 0 is none.
static void *request_device(void *adapter, device_limits limits, uint32_t feature) {
	struct { const void *next; device_limits limits; } required = {NULL, limits};
	struct {
		const void *next, *label;
		size_t feature_count;
		const uint32_t *features;
		const void *limits, *default_queue[2], *on_lost[2], *on_error[3];
	} descriptor = {.feature_count = feature != 0, .features = &feature, .limits = &required};
	void *device = NULL;
	wgpuAdapterRequestDevice(adapter, &descriptor, store_device, &device);
	return device;
}
*/
import "C"

import "github.com/cogentcore/webgpu/wgpu"

// newDevice replaces the binding's RequestDevice, which leaves maxNonSamplerBindings uninitialised.
// Direct3D 12 sizes its descriptor heap by that, so creating bind groups would fail at random. It returns nil if the adapter refuses.
func newDevice(adapter *wgpu.Adapter, timestamps bool) *wgpu.Device {
	// The limits that Scarp comes close to are set to the defaults of the WebGPU specification.
	limits := C.undefined_limits()
	limits.texture_2d, limits.array_layers = MaxTextureSize, 256
	limits.bind_groups, limits.sampled_textures, limits.storage_buffers, limits.storage_textures = MaxBindGroups, 16, 8, 4
	limits.uniform_binding_size, limits.storage_binding_size, limits.buffer_size = 64<<10, MaxStorageBinding, 256<<20
	limits.workgroup_storage, limits.workgroup_threads, limits.workgroups = 16<<10, 256, 65535

	var feature C.uint32_t
	if timestamps {
		feature = C.uint32_t(wgpu.FeatureNameTimestampQuery)
	}
	object := C.request_device(handle(adapter), limits, feature)
	if object == nil {
		return nil
	}
	device := new(wgpu.Device)
	*handleField(device) = object
	return device
}
