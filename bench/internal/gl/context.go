//go:build linux && (amd64 || arm64)

package gl

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

const (
	eglNone           = 0x3038
	eglSurfaceType    = 0x3033
	eglPbufferBit     = 0x0001
	eglRenderableType = 0x3040
	eglOpenGLBit      = 0x0008
	eglOpenGLAPI      = 0x30A2
	eglMajorVersion   = 0x3098
	eglMinorVersion   = 0x30FB
	eglProfileMask    = 0x30FD
	eglCoreProfileBit = 0x0001
	eglPlatformDevice = 0x313F
)

// Context is an OpenGL 4.5 context without a window.
type Context struct {
	Renderer        string
	display, handle uintptr
}

// Open creates a context and makes it current. It uses the first software renderer if software is set, or else the first GPU.
func Open(software bool) (*Context, error) {
	if find("eglQueryDevicesEXT") == nil {
		return nil, errors.New("the baselines need libEGL.so.1 and a driver that lists its devices (on Debian, libegl1)")
	}
	var devices [32]uintptr
	var count int32
	Call("eglQueryDevicesEXT", uintptr(len(devices)), uintptr(unsafe.Pointer(&devices)), uintptr(unsafe.Pointer(&count)))
	var others []string
	for _, device := range devices[:count] {
		c, err := open(device)
		if err != nil {
			others = append(others, err.Error())
			continue
		}
		if strings.Contains(c.Renderer, "llvmpipe") == software {
			return c, nil
		}
		others = append(others, c.Renderer)
		c.Close()
	}
	return nil, fmt.Errorf("no EGL device with OpenGL 4.5 is of the same kind as Scarp's adapter: there are %q", others)
}

func open(device uintptr) (*Context, error) {
	failed := func(step string) error { return fmt.Errorf("%s: EGL error %#x", step, uint32(Call("eglGetError"))) }
	c := &Context{display: Call("eglGetPlatformDisplayEXT", eglPlatformDevice, device, 0)}
	if c.display == 0 || uint32(Call("eglInitialize", c.display, 0, 0)) == 0 || uint32(Call("eglBindAPI", eglOpenGLAPI)) == 0 {
		return nil, failed("opening a display")
	}
	var config uintptr
	var count int32
	wanted := [...]int32{eglSurfaceType, eglPbufferBit, eglRenderableType, eglOpenGLBit, eglNone}
	Call("eglChooseConfig", c.display, uintptr(unsafe.Pointer(&wanted)), uintptr(unsafe.Pointer(&config)), 1, uintptr(unsafe.Pointer(&count)))
	version := [...]int32{eglMajorVersion, 4, eglMinorVersion, 5, eglProfileMask, eglCoreProfileBit, eglNone}
	c.handle = Call("eglCreateContext", c.display, config, 0, uintptr(unsafe.Pointer(&version)))
	if c.handle == 0 {
		return nil, failed("making a context")
	}
	if uint32(Call("eglMakeCurrent", c.display, 0, 0, c.handle)) == 0 {
		defer c.Close()
		return nil, failed("using a context")
	}
	c.Renderer = textAt(Call("glGetString", Renderer)) + ", OpenGL " + textAt(Call("glGetString", Version))
	return c, nil
}

// Close frees the context and its objects. The display stays open, because Vulkan may be using the same driver.
func (c *Context) Close() {
	Call("eglMakeCurrent", c.display, 0, 0, 0)
	Call("eglDestroyContext", c.display, c.handle)
}

// Err returns the first error since it was last called.
func Err() error {
	if code := uint32(Call("glGetError")); code != 0 {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return nil
}
