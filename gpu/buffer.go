package gpu

import (
	"fmt"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// BufferUsage says what a buffer is for, besides being written, copied and read back.
type BufferUsage uint32

// Buffer usages, to be combined with |.
const (
	Uniform  = BufferUsage(wgpu.BufferUsageUniform)
	Storage  = BufferUsage(wgpu.BufferUsageStorage)
	Vertex   = BufferUsage(wgpu.BufferUsageVertex)
	Index    = BufferUsage(wgpu.BufferUsageIndex)
	Indirect = BufferUsage(wgpu.BufferUsageIndirect)
)

// Buffer is GPU memory, zero at first.
type Buffer struct {
	device *Device
	raw    *wgpu.Buffer
	label  string
	size   int
}

// Buffer makes a buffer of size bytes, a multiple of 4.
func (s *Scope) Buffer(label string, size int, usage BufferUsage) *Buffer {
	return s.buffer(label, size, wgpu.BufferUsage(usage)|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
}

// BufferOf makes a buffer that holds data.
func (s *Scope) BufferOf(label string, data []byte, usage BufferUsage) *Buffer {
	b := s.Buffer(label, len(data), usage)
	if b != nil {
		s.Fail(b.Write(0, data))
	}
	return b
}

func (s *Scope) buffer(label string, size int, usage wgpu.BufferUsage) *Buffer {
	raw, ok := create(s, label, func() (*wgpu.Buffer, error) {
		return s.device.raw.CreateBuffer(&wgpu.BufferDescriptor{Label: label, Size: uint64(size), Usage: usage})
	})
	if !ok {
		return nil
	}
	s.account(int64(size), func() { freeBuffer(raw) })
	return &Buffer{s.device, raw, label, size}
}

// Size returns the buffer's size in bytes.
func (b *Buffer) Size() int { return b.size }

// Write copies data to a byte offset, ahead of the next submission. Both are multiples of 4 bytes.
func (b *Buffer) Write(offset int, data []byte) error {
	if err := b.holds(offset, len(data)); err != nil || len(data) == 0 {
		return err
	}
	return b.device.writeBuffer(b.raw, offset, data)
}

// Read waits for all submitted work and returns size bytes from an offset, both multiples of 4.
func (b *Buffer) Read(offset, size int) ([]byte, error) {
	if err := b.holds(offset, size); err != nil || size == 0 {
		return nil, err
	}
	data := make([]byte, size)
	err := b.device.readBack(size,
		func(c *Commands, staging *Buffer) { c.Copy(staging, 0, b, offset, size) },
		func(mapped []byte) { copy(data, mapped) })
	return data, err
}

func (b *Buffer) holds(offset, size int) error {
	if offset < 0 || size < 0 || offset+size > b.size || (offset|size)%4 != 0 {
		return fmt.Errorf("%s: %d bytes at offset %d are unaligned or outside its %d", b.label, size, offset, b.size)
	}
	return nil
}

// readBack has fill copy into a staging buffer, and shows the result to use.
func (d *Device) readBack(size int, fill func(*Commands, *Buffer), use func(mapped []byte)) error {
	scope := d.NewScope()
	defer scope.Release()
	staging := scope.buffer("readback", size, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	if staging == nil {
		return scope.Err()
	}
	commands := d.Begin()
	fill(commands, staging)
	if err := commands.Submit(); err != nil {
		return err
	}
	if err := d.mapForReading(staging.raw, size); err != nil {
		return fmt.Errorf("readback: %w", err)
	}
	use(staging.raw.GetMappedRange(0, uint(size)))
	return oneLine(staging.raw.Unmap())
}

// Bytes returns the memory of values, without copying. T holds no pointers.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// BytesOf returns the memory of one value, without copying. T holds no pointers.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

// ReadAs is [Buffer.Read] for the first count values of a buffer that holds an array of T.
func ReadAs[T any](b *Buffer, count int) ([]T, error) {
	values := make([]T, count)
	data, err := b.Read(0, len(Bytes(values)))
	copy(Bytes(values), data)
	return values, err
}
