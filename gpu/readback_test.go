package gpu

import (
	"encoding/binary"
	"errors"
	"runtime"
	"testing"
	"time"
)

// eventually calls done until it returns true, and lets a browser's event loop run in between.
func eventually(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing arrived")
		}
	}
}

// wantCopy waits for a copy of one word to arrive.
func wantCopy(t *testing.T, r *Readback, serial int, word uint32) {
	t.Helper()
	eventually(t, func() bool {
		_, arrived := r.Poll()
		return arrived == serial
	})
	if data, _ := r.Poll(); binary.LittleEndian.Uint32(data) != word {
		t.Errorf("copy %d holds %v, want %d", serial, data, word)
	}
}

func TestReadbackGivesTheLatestCopy(t *testing.T) {
	device, scope := newScope(t)
	words, r := scope.BufferOf("words", Bytes([]uint32{10, 11, 12, 13, 14}), Storage), scope.Readback("word", 4)
	must(t, scope.Err())
	for round := range 3 {
		c := device.Begin()
		for i := range readbackDepth {
			if serial := c.ReadLater(r, words, 4*i); serial != round*readbackDepth+i+1 {
				t.Fatalf("copy %d of round %d has the serial number %d", i, round, serial)
			}
		}
		if c.ReadLater(r, words, 4*readbackDepth) != 0 {
			t.Error("a full readback took a copy")
		}
		if data, serial := r.Poll(); serial != round*readbackDepth || (data == nil) != (round == 0) {
			t.Errorf("before the submission, Poll gives %v and %d", data, serial)
		}
		must(t, c.Submit())
		wantCopy(t, r, (round+1)*readbackDepth, 10+readbackDepth-1)
		eventually(t, func() bool { // a browser may map them in any order
			r.Poll()
			return r.slots[0].state|r.slots[1].state|r.slots[2].state == slotFree
		})
	}
}

func TestReadbackOutlivesFailedRecordings(t *testing.T) {
	device, scope := newScope(t)
	word, r := scope.BufferOf("word", Bytes([]uint32{7}), Storage), scope.Readback("word", 4)
	must(t, scope.Err())
	for range 2 * readbackDepth {
		c := device.Begin()
		c.ReadLater(r, word, 0)
		c.Fail(errors.New("failed"))
		wantOneLine(t, c.Submit(), "failed")
	}
	c := device.Begin()
	serial := c.ReadLater(r, word, 0)
	must(t, c.Submit())
	wantCopy(t, r, serial, 7)
}

func TestReadbackIsReleasedOnItsWay(t *testing.T) {
	device, scope := newScope(t)
	word := scope.BufferOf("word", Bytes([]uint32{7}), Storage)
	for i := range 50 {
		inner := device.NewScope()
		r := inner.Readback("word", 4)
		must(t, inner.Err())
		c := device.Begin()
		c.ReadLater(r, word, 0)
		must(t, c.Submit())
		if i%2 == 0 {
			must(t, device.Wait()) // so that it is mapped, or about to be
		}
		inner.Release()
		if data, _ := r.Poll(); data != nil {
			t.Fatal("a released readback delivered")
		}
	}
	runtime.GC()
	wantWords(t, word, 7)
}
