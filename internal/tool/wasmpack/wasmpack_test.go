//go:build !js

package wasmpack

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// memoryOf has Node instantiate a module, and prints a digest of the memory that it starts with.
const memoryOf = `
const module = new WebAssembly.Module(require("fs").readFileSync(0));
const { exports } = new WebAssembly.Instance(module, { gojs: new Proxy({}, { get: () => () => {} }) });
console.log(require("crypto").createHash("sha256").update(new Uint8Array(exports.mem.buffer)).digest("hex"));`

func output(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	text, err := c.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", c.Path, err, text)
	}
	return string(text)
}

func TestAGoProgramKeepsItsMemoryAndCompressesBetter(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o644); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "main.wasm", "main.go")
	build.Dir, build.Env = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	module, err := os.ReadFile(filepath.Join(dir, "main.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	packed, err := Pack(module)
	if err != nil {
		t.Fatal(err)
	}
	measure := func(module []byte) (memory string, size int) {
		node := exec.CommandContext(t.Context(), "node", "-e", memoryOf)
		node.Stdin = bytes.NewReader(module)
		var compressed bytes.Buffer
		w := gzip.NewWriter(&compressed)
		_, _ = w.Write(module) // a buffer takes everything
		_ = w.Close()
		return strings.TrimSpace(output(t, node)), compressed.Len()
	}
	wantMemory, before := measure(module)
	if memory, after := measure(packed); memory != wantMemory || after > before*98/100 {
		t.Errorf("the memory goes from %s to %s, and the compressed size from %d to %d", wantMemory, memory, before, after)
	}
	if again, err := Pack(packed); err != nil || !bytes.Equal(again, packed) {
		t.Errorf("packing it again changes it: %v", err)
	}
}

func TestOtherModulesAreRefused(t *testing.T) {
	const header = magic + "\x01\x00\x00\x00"
	for name, module := range map[string]string{
		"text":              "text",
		"cut short":         header + "\x0b\x09\x01",
		"a passive segment": header + "\x0b\x04\x01\x01\x01x",
		"overlapping":       header + "\x0b\x0e\x02\x00\x41\x01\x0b\x02ab\x00\x41\x02\x0b\x01c",
		"a data count":      header + "\x0c\x01\x00",
	} {
		if _, err := Pack([]byte(module)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
