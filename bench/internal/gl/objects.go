//go:build linux && (amd64 || arm64)

package gl

import (
	"errors"
	"strings"
	"unsafe"
)

// Create makes one object with a function such as glCreateFramebuffers.
func Create(function string) uintptr {
	var name uint32
	Call(function, 1, uintptr(unsafe.Pointer(&name)))
	return uintptr(name)
}

// CreateFor is Create for the functions that take a target.
func CreateFor(function string, target uintptr) uintptr {
	var name uint32
	Call(function, target, 1, uintptr(unsafe.Pointer(&name)))
	return uintptr(name)
}

// Buffer is an immutable buffer, which drivers keep in the GPU's own memory.
type Buffer struct {
	Name  uintptr
	Bytes int
}

// NewBuffer returns a buffer of some values.
func NewBuffer[T any](values []T) Buffer {
	if len(values) == 0 {
		return EmptyBuffer(16) // no buffer may be empty
	}
	b := Buffer{Create("glCreateBuffers"), len(values) * int(unsafe.Sizeof(values[0]))}
	Call("glNamedBufferStorage", b.Name, uintptr(b.Bytes), uintptr(unsafe.Pointer(&values[0])), 0)
	return b
}

// EmptyBuffer returns a buffer for a shader to fill.
func EmptyBuffer(bytes int) Buffer {
	b := Buffer{Create("glCreateBuffers"), bytes}
	Call("glNamedBufferStorage", b.Name, uintptr(bytes), 0, 0)
	return b
}

// Read fills a slice from the start of a buffer.
func Read[T any](b Buffer, values []T) {
	Call("glGetNamedBufferSubData", b.Name, 0, uintptr(len(values))*unsafe.Sizeof(values[0]), uintptr(unsafe.Pointer(&values[0])))
}

// Delete frees a buffer. On the zero value it does nothing.
func (b Buffer) Delete() {
	name := uint32(b.Name)
	Call("glDeleteBuffers", 1, uintptr(unsafe.Pointer(&name)))
}

// NewTexture returns a texture, with values for its one channel unless they are nil.
func NewTexture(format uintptr, width, height, levels int, values []float32) uintptr {
	name := CreateFor("glCreateTextures", Texture2D)
	Call("glTextureStorage2D", name, uintptr(levels), format, uintptr(width), uintptr(height))
	if values != nil {
		Call("glTextureSubImage2D", name, 0, 0, 0, uintptr(width), uintptr(height), Red, Float, uintptr(unsafe.Pointer(&values[0])))
	}
	filter := uintptr(Linear)
	if levels > 1 {
		Call("glGenerateTextureMipmap", name)
		filter = LinearMipmapLinear
	}
	Call("glTextureParameteri", name, TextureMinFilter, filter)
	return name
}

// QueryResult waits for a query.
func QueryResult(query uintptr) (value uint64) {
	Call("glGetQueryObjectui64v", query, queryResult, uintptr(unsafe.Pointer(&value)))
	return value
}

// NewProgram compiles and links a program from the source of each shader stage.
func NewProgram(sources map[uintptr]string) (uintptr, error) {
	check := func(kind string, name, status uintptr) error {
		var ok int32
		Call("glGet"+kind+"iv", name, status, uintptr(unsafe.Pointer(&ok)))
		if ok != 0 {
			return nil
		}
		var log [2048]byte
		var length int32
		Call("glGet"+kind+"InfoLog", name, uintptr(len(log)), uintptr(unsafe.Pointer(&length)), uintptr(unsafe.Pointer(&log)))
		return errors.New(strings.Join(strings.Fields(string(log[:length])), " "))
	}
	program := uintptr(uint32(Call("glCreateProgram")))
	for stage, source := range sources {
		shader := uintptr(uint32(Call("glCreateShader", stage)))
		text, length := unsafe.StringData(source), int32(len(source))
		Call("glShaderSource", shader, 1, uintptr(unsafe.Pointer(&text)), uintptr(unsafe.Pointer(&length)))
		Call("glCompileShader", shader)
		if err := check("Shader", shader, compileStatus); err != nil {
			return 0, err
		}
		Call("glAttachShader", program, shader)
	}
	Call("glLinkProgram", program)
	return program, check("Program", program, linkStatus)
}
