//go:build linux && (amd64 || arm64)

// Package gl is the subset of OpenGL 4.5 and headless EGL that the baselines need. It loads EGL at run time,
// so it builds without headers or libraries. A context belongs to the locked thread that opened it.
package gl

/*
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

typedef uintptr_t word;

static word call(void *function, word *a) {
	return ((word (*)(word, word, word, word, word, word, word, word, word))function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
}

static void *find(const char *name) {
	static void *(*get_address)(const char *);
	if (!get_address) {
		void *library = dlopen("libEGL.so.1", RTLD_NOW);
		get_address = library ? dlsym(library, "eglGetProcAddress") : 0;
	}
	return get_address ? get_address(name) : 0;
}

static const char *text(word address) { return (const char *)address; }
*/
import "C"

import (
	"sync"
	"unsafe"
)

var (
	functions     = map[string]unsafe.Pointer{}
	functionsLock sync.Mutex
)

func find(name string) unsafe.Pointer {
	functionsLock.Lock()
	defer functionsLock.Unlock()
	if functions[name] == nil {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		functions[name] = C.find(text)
	}
	return functions[name]
}

// Call calls a function of OpenGL or EGL that takes up to nine integers and pointers, and no floats.
// On these processors each takes one word, and a function ignores words that it does not expect.
// A pointer must be converted in the call itself, which keeps it alive and in place.
//
//go:uintptrescapes
func Call(name string, arguments ...uintptr) uintptr {
	function := find(name)
	if function == nil {
		panic("gl: the driver lacks " + name)
	}
	var words [9]C.word
	for i, argument := range arguments {
		words[i] = C.word(argument)
	}
	return uintptr(C.call(function, &words[0]))
}

func textAt(address uintptr) string { return C.GoString(C.text(C.word(address))) }
