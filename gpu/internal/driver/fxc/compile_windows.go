package fxc

// #include <stddef.h>
// #include <stdint.h>
import "C"

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

var (
	library    = syscall.NewLazyDLL("d3dcompiler_47.dll")
	compile    = library.NewProc("D3DCompile")
	createBlob = library.NewProc("D3DCreateBlob")
)

// HRESULT values.
const (
	succeeded = 0
	failed    = 0x80004005
)

// blob is a COM ID3DBlob, which starts with its table of methods.
type blob struct {
	methods *struct{ _, _, release, pointer, size uintptr }
}

func (b *blob) release() {
	if b != nil {
		_, _, _ = syscall.SyscallN(b.methods.release, uintptr(unsafe.Pointer(b)))
	}
}

func (b *blob) bytes() []byte {
	if b == nil {
		return nil
	}
	address, _, _ := syscall.SyscallN(b.methods.pointer, uintptr(unsafe.Pointer(b)))
	size, _, _ := syscall.SyscallN(b.methods.size, uintptr(unsafe.Pointer(b)))
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size) // the compiler owns the memory
}

// newBlob creates a blob with a copy of content, and reports whether it succeeded.
func newBlob(out **blob, content []byte) bool {
	result, _, _ := createBlob.Call(uintptr(len(content)), uintptr(unsafe.Pointer(out)))
	return uint32(result) == succeeded && copy((*out).bytes(), content) == len(content)
}

// D3DCompile is not for Go programs to call. The linker gives it to the WebGPU library in place of Windows's
// function of that name, to which it passes the call on with these changes:
//
//   - The source goes through [Rewrite], and [Flags] are added.
//   - Results are cached in the user's cache folder, since FXC takes half a minute over a scene's shaders.
//   - A shader on which FXC itself crashes, as it does where a tessellator's source returns constants, is compiled again with [IEEEStrictness].
//   - Messages lose their terminating NUL, on which the library would abort the program.
//
//export D3DCompile
func D3DCompile(source *C.char, size C.size_t, name, defines, include C.uintptr_t, entry, target *C.char, flags, effectFlags C.uint32_t, code, messages unsafe.Pointer) C.uint32_t {
	if compile.Find() != nil {
		return failed
	}
	hlsl := Rewrite(C.GoStringN(source, C.int(size)))
	flags |= C.uint32_t(Flags(hlsl))
	key := fmt.Sprintln(C.GoString(entry), C.GoString(target), flags, effectFlags) + hlsl
	var cache Cache
	if dir, err := os.UserCacheDir(); err == nil && defines == 0 && include == 0 { // a host program's own shaders may have those
		cache.Dir = filepath.Join(dir, "scarp", "fxc")
	}
	if messages != nil {
		*(**blob)(messages) = nil
	}
	if cached := cache.Get(key); cached != nil && newBlob((**blob)(code), cached) {
		return succeeded
	}

	var diagnostics *blob
	try := func(flags C.uint32_t) uint32 {
		result, _, _ := compile.Call(uintptr(unsafe.Pointer(unsafe.StringData(hlsl))), uintptr(len(hlsl)), uintptr(name), uintptr(defines), uintptr(include),
			uintptr(unsafe.Pointer(entry)), uintptr(unsafe.Pointer(target)), uintptr(flags), uintptr(effectFlags), uintptr(code), uintptr(unsafe.Pointer(&diagnostics)))
		return uint32(result)
	}
	result := try(flags)
	if result != succeeded && bytes.Contains(diagnostics.bytes(), []byte("internal error")) {
		diagnostics.release()
		diagnostics = nil
		result = try(flags | IEEEStrictness)
	}
	if result == succeeded {
		cache.Put(key, (*(**blob)(code)).bytes())
	} else if text := diagnostics.bytes(); bytes.HasSuffix(text, []byte{0}) {
		text[len(text)-1] = '\n'
	}
	if messages != nil {
		*(**blob)(messages) = diagnostics
	} else {
		diagnostics.release()
	}
	return C.uint32_t(result)
}
