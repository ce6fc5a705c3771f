//go:build cgo

package driver

import (
	"encoding/binary"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/slow"
)

func TestReadbacksSurviveGarbageCollection(t *testing.T) {
	slow.SkipIfShort(t)
	d := openDevice(t)
	counter := newBuffer(t, d, 4, BufferCopySrc|BufferCopyDst)

	var collector sync.WaitGroup
	defer collector.Wait()
	done := make(chan struct{})
	defer close(done)
	collector.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				runtime.GC()
				for i := range garbage { // overwrites whatever was freed too early
					garbage[i] = new(^uint64(0))
				}
			}
		}
	})
	for i := uint32(0); i < 10_000 && !t.Failed(); i++ {
		must(t, d.WriteBuffer(counter, 0, binary.LittleEndian.AppendUint32(nil, i)))
		data, err := readBack(d, counter)
		must(t, err)
		if got := binary.LittleEndian.Uint32(data); got != i {
			t.Errorf("read %d, want %d", got, i)
		}
	}
}

var garbage [4096]*uint64

// readBack returns the contents of a [BufferCopySrc] buffer, through a new staging buffer.
func readBack(d *Device, b Buffer) ([]byte, error) {
	staging, err := d.NewBuffer("staging", b.size, BufferMapRead|BufferCopyDst)
	if err != nil {
		return nil, err
	}
	defer staging.Release()
	if err := submit(d, func(e *Encoder) error { return e.CopyBuffer(staging, 0, b, 0, b.size) }); err != nil {
		return nil, err
	}
	mapped, err := d.Map(staging)
	if err != nil {
		return nil, err
	}
	data := slices.Clone(mapped)
	return data, staging.Unmap()
}
