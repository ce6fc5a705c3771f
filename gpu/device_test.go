package gpu

// These tests run natively, and in Chromium through test/e2e.

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// newScope returns a scope on a device of the test's own, so that no late error reaches another test.
func newScope(t *testing.T) (*Device, *Scope) {
	t.Helper()
	device, err := Open()
	must(t, err)
	scope := device.NewScope()
	t.Cleanup(func() {
		if err := device.Wait(); err != nil {
			t.Errorf("an error was left over: %v", err)
		}
		scope.Release()
		device.Close()
	})
	return device, scope
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantWords(t *testing.T, b *Buffer, want ...uint32) {
	t.Helper()
	got, err := ReadAs[uint32](b, b.Size()/4)
	must(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("the buffer holds %v, want %v", got, want)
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

func TestAdapterInfo(t *testing.T) {
	device, _ := newScope(t)
	info := device.Info()
	t.Logf("%+v", info)
	if info.Name == "" || info.Backend == "" || strings.HasPrefix(info.Name, "0x") || strings.Contains(info.Name, "undefined") {
		t.Errorf("%+v does not name the adapter", info)
	}
	software := strings.Contains(info.Name, "llvmpipe") || strings.Contains(info.Name, "swiftshader")
	if (software || runtime.GOOS == "js") && (!software || !info.Software) { // the tests' browser is told to use SwiftShader
		t.Errorf("%+v is not described as the software adapter", info)
	}
	all, err := Adapters()
	must(t, err)
	if !slices.Contains(all, info) {
		t.Errorf("the adapters %+v lack the open one", all)
	}
}

func TestCompileErrorHasItsLine(t *testing.T) {
	for name, statement := range map[string]string{
		"syntax":       "let x = ;",
		"unknown name": "let x = nowhere;",
		"types":        "let x = dot(vec2f(1.0), vec3f(1.0));",
	} {
		t.Run(name, func(t *testing.T) {
			device, scope := newScope(t)
			scope.Shader("faulty", "// one\n@compute @workgroup_size(1)\nfn main() {\n  let fine = 1;\n  "+statement+"\n}\n")
			var compile *CompileError
			if !errors.As(scope.Err(), &compile) || compile.Line != 5 || compile.Message == "" {
				t.Fatalf("got %v, want a CompileError on line 5", scope.Err())
			}
			wantOneLine(t, scope.Err(), "faulty")
			if err := device.Wait(); err != nil {
				t.Errorf("the error is reported a second time: %v", err)
			}
		})
	}
}

func TestInvalidObjectFailsItsScope(t *testing.T) {
	_, scope := newScope(t)
	scope.Bindings(Constants(scope.Buffer("not uniform", 16, Storage)))
	wantOneLine(t, scope.Err(), "usage")
	if scope.Buffer("later", 16, Storage) != nil {
		t.Error("a failed scope made a buffer")
	}
	scope.Release()
	if scope.Buffer("again", 16, Storage) == nil {
		t.Errorf("a released scope is still failed: %v", scope.Err())
	}
}

func TestInvalidCommandIsAnError(t *testing.T) {
	device, scope := newScope(t)
	from, to := scope.BufferOf("from", Bytes([]uint32{7}), Storage), scope.Buffer("to", 4, Storage)
	must(t, scope.Err())
	c := device.Begin()
	c.Copy(to, 0, from, 0, 64)
	wantOneLine(t, errors.Join(c.Submit(), device.Wait()), "copy")

	c = device.Begin()
	c.Copy(to, 0, from, 0, 4)
	must(t, c.Submit())
	wantWords(t, to, 7)
}

func TestDefaultLimitsHold(t *testing.T) {
	_, scope := newScope(t)
	nine := make([]Binding, 9)
	for i := range nine {
		nine[i] = ReadWrite(scope.Buffer("one of nine", 4, Storage))
	}
	scope.Bindings(nine[:8]...)
	must(t, scope.Err())
	scope.Bindings(nine...)
	wantOneLine(t, scope.Err(), "storage")
}

func TestBytesFollowScopes(t *testing.T) {
	device, scope := newScope(t)
	scope.Buffer("buffer", 1000, Storage)
	scope.Texture(TextureSpec{Label: "texture", Width: 4, Height: 2, Layers: 3, Mips: 2, Format: RGBA8})
	must(t, scope.Err())
	if got, want := device.Bytes(), int64(1000+(8+2)*3*4); got != want {
		t.Errorf("%d bytes, want %d", got, want)
	}
	scope.Release()
	if got := device.Bytes(); got != 0 {
		t.Errorf("%d bytes after the release", got)
	}
}
