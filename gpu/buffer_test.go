package gpu

import (
	"slices"
	"testing"
)

func TestBufferWriteAndRead(t *testing.T) {
	_, scope := newScope(t)
	b := scope.Buffer("words", 16, Storage)
	must(t, scope.Err())
	must(t, b.Write(4, Bytes([]uint32{0xdeadbeef, 2})))
	must(t, b.Write(0, nil))
	wantWords(t, b, 0, 0xdeadbeef, 2, 0)

	part, err := b.Read(8, 4)
	must(t, err)
	if !slices.Equal(part, []byte{2, 0, 0, 0}) {
		t.Errorf("read %v at offset 8", part)
	}
	wantOneLine(t, b.Write(12, make([]byte, 8)), "outside")
	_, err = b.Read(2, 4)
	wantOneLine(t, err, "unaligned")
}

func TestCopyThenClear(t *testing.T) {
	device, scope := newScope(t)
	from, to := scope.BufferOf("from", Bytes([]uint32{1, 2, 3}), Storage), scope.Buffer("to", 16, Storage)
	must(t, scope.Err())
	c := device.Begin()
	c.Copy(to, 8, from, 4, 8)
	c.Clear(from)
	must(t, c.Submit())
	wantWords(t, to, 0, 0, 2, 3)
	wantWords(t, from, 0, 0, 0)
}
