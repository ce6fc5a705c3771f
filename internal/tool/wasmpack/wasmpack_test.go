//go:build !js

package wasmpack

import (
	"bytes"
	"compress/gzip"
	"errors"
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

// buildAndPack compiles main.go, out of some files, to WebAssembly.
func buildAndPack(t *testing.T, files map[string]string) (module, packed []byte) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "main.wasm", "main.go")
	build.Dir, build.Env = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	module, err := os.ReadFile(filepath.Join(dir, "main.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	packed, err = Pack(module)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Pack(packed); err != nil || !bytes.Equal(again, packed) {
		t.Errorf("packing it again changes it: %v", err)
	}
	return module, packed
}

func TestAGoProgramKeepsItsMemoryAndCompressesBetter(t *testing.T) {
	module, packed := buildAndPack(t, map[string]string{"main.go": "package main\nfunc main() {}"})
	measure := func(module []byte) (memory string, size int) {
		node := exec.CommandContext(t.Context(), "node", "-e", memoryOf)
		node.Stdin = bytes.NewReader(module)
		return strings.TrimSpace(output(t, node)), compressedSize(module)
	}
	wantMemory, before := measure(module)
	if memory, after := measure(packed); memory != wantMemory || after > before*98/100 {
		t.Errorf("the memory goes from %s to %s, and the compressed size from %d to %d", wantMemory, memory, before, after)
	}
}

func TestEmbeddedShadersLoseTheirCommentsAndKeepTheirLines(t *testing.T) {
	const shader = "// Why.\r\n#if A\nfn a() -> f32 { // mètres\n    return/* one /* two */ */1.0 / /* three\n */ 2.0;\n}\n#endif\n"
	const minified = "\n#if A\nfn a() -> f32 {\nreturn 1.0 /\n2.0;\n}\n#endif\n"
	const other = "  https://example.org/ // not a shader\n"
	_, packed := buildAndPack(t, map[string]string{"a/b/c.wgsl": shader, "a/empty.wgsl": "", "a/other.txt": other, "main.go": `package main
import "embed"
//go:embed a
var files embed.FS
var lookalike = []string{"d.wgsl", "  // kept\n"}
func main() {
	shader, _ := files.ReadFile("a/b/c.wgsl")
	other, _ := files.ReadFile("a/other.txt")
	print(string(shader), string(other), lookalike[1])
}`})
	want := minified + strings.Repeat(" ", len(shader)-len(minified)) + other + "  // kept\n"
	if got := output(t, nodeCommand(t, packed)); got != want {
		t.Errorf("the program reads %q, want %q", got, want)
	}
}

// The program does all that makes the runtime read its table of functions: it grows its stack, collects garbage, recovers and panics.
func TestAStrippedProgramRunsAndNamesItsFunctions(t *testing.T) {
	module, packed := buildAndPack(t, map[string]string{"main.go": `package main
import "runtime"
type catcher struct{}
func (catcher) catch() { println("caught", recover() != nil) }
//go:noinline
func tooDeep() { println("too deep", recover() != nil) }
func (catcher) miss() { tooDeep() }
//go:noinline
func deep(n int, p *int) int {
	if n == 0 { runtime.GC(); return 0 }
	return deep(n-1, new(n)) + *p
}
func guarded(c interface{ catch(); miss() }) {
	defer c.catch()
	defer c.miss()
	panic("on purpose")
}
//go:noinline
func outOfRange(list []int, i int) int { return list[i] }
func main() {
	println(deep(1000, new(0)))
	guarded(&catcher{})
	outOfRange(nil, 7)
}`})
	stripped, err := Strip(module)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Strip(stripped); err != nil || !bytes.Equal(again, stripped) {
		t.Errorf("stripping it again changes it: %v", err)
	}
	text, _ := nodeCommand(t, stripped).CombinedOutput() // it ends in a panic
	for _, want := range []string{"500499\ntoo deep false\ncaught true\n", "index out of range [7] with length 0", "main.outOfRange(", "main.main()"} {
		if !strings.Contains(string(text), want) || strings.Contains(string(text), "main.go") {
			t.Errorf("the program prints %q, want %q and no file", text, want)
		}
	}
	if before, after := compressedSize(packed), compressedSize(stripped); after > before*93/100 {
		t.Errorf("the compressed size goes from %d to %d", before, after)
	}
}

// nodeCommand returns the command that runs a module.
func nodeCommand(t *testing.T, module []byte) *exec.Cmd {
	t.Helper()
	path := filepath.Join(t.TempDir(), "packed.wasm")
	if err := os.WriteFile(path, module, 0o644); err != nil {
		t.Fatal(err)
	}
	goRoot := strings.TrimSpace(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT")))
	node := exec.CommandContext(t.Context(), "node", filepath.Join(goRoot, "lib", "wasm", "wasm_exec_node.js"), path)
	node.Env = []string{} // Go's loader has little space for the environment
	return node
}

func compressedSize(module []byte) int {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(module) // a buffer takes everything
	_ = w.Close()
	return compressed.Len()
}

func TestOtherModulesAreRefused(t *testing.T) {
	const header = magic + "\x01\x00\x00\x00"
	for name, module := range map[string]string{
		"text":              "text",
		"cut short":         header + "\x0b\x09\x01",
		"a passive segment": header + "\x0b\x04\x01\x01\x01x",
		"overlapping":       header + "\x0b\x0e\x02\x00\x41\x01\x0b\x02ab\x00\x41\x02\x0b\x01c",
		"a huge address":    header + "\x0b\x0b\x01\x00\x41\x80\x80\x80\x80\x04\x0b\x01x",
		"a data count":      header + "\x0c\x01\x00",
	} {
		if _, err := Pack([]byte(module)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
