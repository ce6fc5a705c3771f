package gpu

import (
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// BufferUsage says what a buffer is for, besides being written, copied and read back.
type BufferUsage uint32

// Buffer usages, to be combined with |.
const (
	Uniform  = BufferUsage(driver.BufferUniform)
	Storage  = BufferUsage(driver.BufferStorage)
	Vertex   = BufferUsage(driver.BufferVertex)
	Index    = BufferUsage(driver.BufferIndex)
	Indirect = BufferUsage(driver.BufferIndirect)
)

// Buffer is GPU memory, initially zero.
type Buffer struct {
	device *Device
	raw    driver.Buffer
	label  string
}

// Buffer makes a buffer of size bytes, a multiple of 4.
func (s *Scope) Buffer(label string, size int, usage BufferUsage) *Buffer {
	return s.buffer(label, size, driver.BufferUsage(usage)|driver.BufferCopySrc|driver.BufferCopyDst)
}

// BufferOf makes a buffer that holds data.
func (s *Scope) BufferOf(label string, data []byte, usage BufferUsage) *Buffer {
	b := s.Buffer(label, len(data), usage)
	if b != nil {
		s.Fail(b.Write(0, data))
	}
	return b
}

func (s *Scope) buffer(label string, size int, usage driver.BufferUsage) *Buffer {
	if s.err != nil {
		return nil
	}
	raw, err := s.device.raw.NewBuffer(label, size, usage)
	if !s.own(label, raw, err) {
		return nil
	}
	s.trackBytes(int64(size))
	return &Buffer{s.device, raw, label}
}

// Size returns the buffer's size in bytes.
func (b *Buffer) Size() int { return b.raw.Size() }

// Write copies data to a byte offset, before the next submission. The offset and the length are multiples of 4 bytes.
func (b *Buffer) Write(offset int, data []byte) error {
	if err := b.checkRange(offset, len(data)); err != nil || len(data) == 0 {
		return err
	}
	return b.device.raw.WriteBuffer(b.raw, offset, data)
}

// Read waits for all submitted work and returns size bytes from an offset, both multiples of 4.
func (b *Buffer) Read(offset, size int) ([]byte, error) {
	if err := b.checkRange(offset, size); err != nil || size == 0 {
		return nil, err
	}
	data := make([]byte, size)
	err := b.device.readBack(size,
		func(c *Commands, staging *Buffer) { c.Copy(staging, 0, b, offset, size) },
		func(mapped []byte) { copy(data, mapped) })
	return data, err
}

func (b *Buffer) checkRange(offset, size int) error {
	if offset < 0 || size < 0 || offset+size > b.raw.Size() || (offset|size)%4 != 0 {
		return fmt.Errorf("%s: %d bytes at offset %d are unaligned or outside its %d", b.label, size, offset, b.raw.Size())
	}
	return nil
}

// readBack makes a staging buffer of size bytes, has record copy into it, waits, and passes its contents to consume.
func (d *Device) readBack(size int, record func(*Commands, *Buffer), consume func(mapped []byte)) error {
	scope := d.NewScope()
	defer scope.Release()
	staging := scope.buffer("readback", size, driver.BufferMapRead|driver.BufferCopyDst)
	if staging == nil {
		return scope.Err()
	}
	commands := d.Begin()
	record(commands, staging)
	if err := commands.Submit(); err != nil {
		return err
	}
	mapped, err := d.raw.Map(staging.raw)
	if err != nil {
		return fmt.Errorf("readback: %w", err)
	}
	consume(mapped)
	return staging.raw.Unmap()
}

// Bytes returns the memory of values, without copying. T must contain no pointers.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// BytesOf returns the memory of one value, without copying. T must contain no pointers.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

// ReadAs is [Buffer.Read] for the first count values of a buffer that holds an array of T.
func ReadAs[T any](b *Buffer, count int) ([]T, error) {
	values := make([]T, count)
	data, err := b.Read(0, len(Bytes(values)))
	copy(Bytes(values), data)
	return values, err
}
