// Stands in front of the Vulkan loader, REAL. It adds a byte to the file SUBMITS for each submission,
// and loses the device for good once it finds the file LOSE, which it removes.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { VK_ERROR_DEVICE_LOST = -4 };
typedef void *(*finder)(void *owner, const char *name);

static finder find_in_device;
static int (*real_submit)(void *queue, uint32_t count, const void *submissions, void *fence);
static int lost;

static int submit(void *queue, uint32_t count, const void *submissions, void *fence) {
	if (lost || unlink(LOSE) == 0) {
		lost = 1;
		return VK_ERROR_DEVICE_LOST;
	}
	FILE *log = fopen(SUBMITS, "a");
	fputc('.', log);
	fclose(log);
	return real_submit(queue, count, submissions, fence);
}

static void *spy_on_device(void *device, const char *name) {
	void *found = find_in_device(device, name);
	if (strcmp(name, "vkQueueSubmit") != 0) return found;
	real_submit = found;
	return submit;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
	void *found = ((finder)dlsym(dlopen(REAL, RTLD_NOW), "vkGetInstanceProcAddr"))(instance, name);
	if (strcmp(name, "vkGetDeviceProcAddr") != 0 || !found) return found;
	find_in_device = found;
	return spy_on_device;
}
