//go:build cgo || js

package driver

// These tests run natively, and in Chromium through test/e2e. Package gpu's tests cover the rest of the API.

import (
	"os"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantOneLine(t *testing.T, err error, mention string) {
	t.Helper()
	if err == nil {
		t.Fatal("no error")
	}
	if text := err.Error(); strings.Contains(text, "\n") || !strings.Contains(strings.ToLower(text), mention) {
		t.Errorf("the error is %q, want one line that mentions %q", text, mention)
	}
}

// openDevice opens a device for one test, on the adapter that the environment names.
func openDevice(t *testing.T) *Device {
	t.Helper()
	d, err := Open(Options{Adapter: os.Getenv("SCARP_ADAPTER"), Backend: os.Getenv("SCARP_BACKEND")})
	must(t, err)
	t.Cleanup(func() {
		if err := d.Wait(); err != nil {
			t.Errorf("an error was left over: %v", err)
		}
		d.Close()
	})
	return d
}

func newBuffer(t *testing.T, d *Device, size int, usage BufferUsage) Buffer {
	t.Helper()
	b, err := d.NewBuffer("buffer", size, usage)
	must(t, err)
	t.Cleanup(b.Release)
	return b
}

// newAttachment returns a colour attachment of one texel.
func newAttachment(t *testing.T, d *Device) (Texture, TextureView) {
	t.Helper()
	texture, err := d.NewTexture(TextureDesc{Width: 1, Height: 1, Layers: 1, Mips: 1, Format: RGBA8, Usage: TextureAttachment})
	must(t, err)
	t.Cleanup(texture.Release)
	view, err := d.NewView(texture, ViewDesc{Format: RGBA8, Mips: 1, Layers: 1})
	must(t, err)
	t.Cleanup(view.Release)
	return texture, view
}

// submit submits the commands that record makes, or none if it is nil.
func submit(d *Device, record func(*Encoder) error) error {
	e, err := d.NewEncoder()
	if err != nil {
		return err
	}
	defer e.Release()
	if record != nil {
		if err := record(&e); err != nil {
			return err
		}
	}
	return e.Submit()
}
