package gpu

import "github.com/scarp3d/scarp/gpu/internal/driver"

// readbackDepth is how many copies of a [Readback] can be on their way at once. A GPU runs up to three frames behind the CPU.
const readbackDepth = 4

// Readback brings a few bytes from the GPU without waiting for it. [Commands.ReadLater] records a copy,
// and [Readback.Poll] returns it some frames later. Natively, neither allocates.
type Readback struct {
	slots    []stagingSlot
	recorded int // the serial number of the last copy that was recorded

	latest       []byte
	latestSerial int
}

// stagingSlot is a buffer that takes one copy at a time.
type stagingSlot struct {
	buffer  *Buffer
	mapping driver.Mapping
	state   slotState
	serial  int
	next    *stagingSlot // in the list of a recording's copies
}

type slotState int

const (
	slotFree     slotState = iota
	slotRecorded           // its copy is not submitted yet, so it must not be mapped
	slotMapping
	slotReleased
)

// Readback makes a readback of size bytes, a multiple of 4. It may be released while copies are on their way.
func (s *Scope) Readback(label string, size int) *Readback {
	return s.readback(label, size, readbackDepth)
}

func (s *Scope) readback(label string, size, depth int) *Readback {
	r := &Readback{slots: make([]stagingSlot, depth)}
	for i := range r.slots {
		slot := &r.slots[i]
		slot.buffer = s.buffer(label, size, driver.BufferMapRead|driver.BufferCopyDst)
		if slot.buffer == nil {
			return nil
		}
		slot.mapping = s.device.raw.NewMapping(slot.buffer.raw)
		s.own(label, slot, nil)
	}
	r.latest = make([]byte, size)
	return r
}

// Release abandons the slot's copy. The scope releases its buffer.
func (slot *stagingSlot) Release() {
	slot.mapping.Release()
	slot.state = slotReleased
}

// ReadLater records a copy to a readback, from a byte offset of a buffer. It returns the copy's serial number, which counts from 1.
// If too many copies are on their way, or the recording has failed, it records nothing and returns 0.
func (c *Commands) ReadLater(r *Readback, from *Buffer, offset int) (serial int) {
	slot := r.freeSlot()
	if slot == nil || !c.prepareEncoder() {
		return 0
	}
	c.Fail(c.encoder.CopyBuffer(slot.buffer.raw, 0, from.raw, offset, len(r.latest)))
	if c.err != nil {
		return 0
	}
	r.recorded++
	slot.state, slot.serial = slotRecorded, r.recorded
	slot.next, c.readbacks = c.readbacks, slot
	return slot.serial
}

// freeSlot returns a slot that can take a copy, or nil.
func (r *Readback) freeSlot() *stagingSlot {
	r.Poll()
	for i := range r.slots {
		if r.slots[i].state == slotFree {
			return &r.slots[i]
		}
	}
	return nil
}

// startReadbacks maps the slots that the recording copies to, once it is submitted. If it failed, they are free again.
func (c *Commands) startReadbacks() {
	for slot := c.readbacks; slot != nil; slot = slot.next {
		switch {
		case slot.state == slotReleased:
		case c.err != nil:
			slot.state = slotFree
		default:
			slot.mapping.Start()
			slot.state = slotMapping
		}
	}
	c.readbacks = nil
}

// Poll returns the latest copy that has arrived and its serial number, or nil and 0 if none has yet.
// The bytes are valid until the next Poll or [Commands.ReadLater]. In a browser, copies arrive only while the program is blocked or idle.
func (r *Readback) Poll() (data []byte, serial int) {
	for i := range r.slots {
		slot := &r.slots[i]
		if slot.state != slotMapping {
			continue
		}
		mapped, done := slot.mapping.Poll()
		if !done {
			continue
		}
		if mapped != nil { // a mapping fails only with the device, which other calls report
			if slot.serial > r.latestSerial {
				copy(r.latest, mapped)
				r.latestSerial = slot.serial
			}
			slot.mapping.Unmap()
		}
		slot.state = slotFree
	}
	if r.latestSerial == 0 {
		return nil, 0
	}
	return r.latest, r.latestSerial
}
