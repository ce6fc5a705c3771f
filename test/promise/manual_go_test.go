package promise

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/slow"
)

// fragmentRunner is a main package that runs the Go fragments of the page that its argument names.
// It declares the variables that fragments use without declaring them.
const fragmentRunner = `
var (
	ctx     = context.Background()
	err     error
	x, z    float64
	another = &scarp.Object{Mesh: mesh.Box(1), Transform: mesh.Identity()}
	file    = io.Discard

	width, height        int
	hostDevice           *wgpu.Device
	hostColor, hostDepth *wgpu.Texture
	pass                 *wgpu.RenderPassEncoder
	scope                *gpu.Scope
	program              wgsl.Program
	groups               []*gpu.Bindings
	forward, up          [3]float64
	fov, near            float64

	pages = map[string]func() error{}
)

// use panics if any value is an error. It stands in for the checks that the pages leave out.
func use(values ...any) {
	for _, value := range values {
		if err, failed := value.(error); failed {
			panic(err)
		}
	}
}

func main() { use(pages[os.Args[1]]()) }
`

// A page's fragments run in order, and each can use the variables of the earlier ones. Whole programs, whole functions
// and fragments that mention a host need their own device or window, so they are only compiled. The examples run the same calls.
func TestTheManualsGoCompilesAndRuns(t *testing.T) {
	slow.SkipIfShort(t)
	const folder = "test/promise/manual" // it exists only in the compiler's overlay
	overlay := map[string]string{}
	add := func(name, text string) {
		overlay[inRepo(folder, name)] = filepath.Join(scratchDir, "go", name)
		writeFile(filepath.Join(scratchDir, "go", name), []byte(text))
	}
	add("driver.go", withImports(fragmentRunner))
	var standalone []string
	var running []page
	for _, p := range manual() {
		body, depth := "", 0
		for _, b := range p.blocksIn("go") {
			place := fmt.Sprintf("\n//line %s:%d\n", inRepo(b.page), b.line)
			if strings.HasPrefix(b.text, "func ") {
				b.text, place = withImports(place+b.text), ""
			}
			switch {
			case strings.Contains("\n"+b.text, "\npackage "):
				name := fmt.Sprint("whole", len(standalone))
				add(name+"/main.go", place+b.text)
				standalone = append(standalone, "./"+folder+"/"+name)
			case strings.Contains(b.text, "host"):
				body += "if false {" + place + withErrorChecks(t, b) + "}\n"
			default:
				body, depth = body+"{"+place+withErrorChecks(t, b), depth+1
			}
		}
		if body != "" {
			add(path.Base(p.name)+".go", withImports(fmt.Sprintf(
				"func init() {\npages[%q] = func() error {\n%s%s\nreturn nil\n}\n}\n", p.name, body, strings.Repeat("}", depth))))
			running = append(running, p)
		}
	}
	if len(standalone) < 2 || len(running) < 3 {
		t.Fatalf("only %d programs and %d pages of fragments were found", len(standalone), len(running))
	}

	list, binary := filepath.Join(scratchDir, "overlay.json"), filepath.Join(scratchDir, "manual.exe")
	writeFile(list, must(json.Marshal(map[string]any{"Replace": overlay})))
	if _, err := run(inRepo(), "go", append([]string{"list", "-export", "-overlay", list}, standalone...)...); err != nil {
		t.Error(err)
	}
	if _, err := run(inRepo(), "go", "build", "-overlay", list, "-ldflags=-s -w", "-o", binary, "./"+folder); err != nil {
		t.Fatal(err)
	}
	for _, p := range running {
		if _, err := run(workDirFor(t, p), binary, p.name); err != nil {
			t.Error(err)
		}
	}
}

// withErrorChecks returns a fragment with a call of use after each assignment, and with its picture size made tiny.
func withErrorChecks(t *testing.T, b block) string {
	const head = "package p; func _() {"
	text := head + strings.ReplaceAll(b.text, "1280, 720", "16, 9")
	file, err := parser.ParseFile(token.NewFileSet(), b.String(), text+"}", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, statement := range slices.Backward(file.Decls[0].(*ast.FuncDecl).Body.List) {
		assigned, ok := statement.(*ast.AssignStmt)
		if !ok {
			continue
		}
		var names []string
		for _, left := range assigned.Lhs {
			if name, ok := left.(*ast.Ident); ok && name.Name != "_" {
				names = append(names, name.Name)
			}
		}
		end := assigned.End() - file.FileStart
		text = text[:end] + "; use(" + strings.Join(names, ", ") + ")" + text[end:]
	}
	return text[len(head):]
}

var (
	comment   = regexp.MustCompile(`//.*`)
	qualifier = regexp.MustCompile(`[^\w.](\w+)\.[A-Z]`)
)

// withImports returns a Go file of package main with the declarations, and imports of the packages that they use.
func withImports(declarations string) string {
	paths := map[string]string{"wgpu": "github.com/cogentcore/webgpu/wgpu"}
	for name := range strings.FieldsSeq("context errors fmt image image/png io log math os os/signal time") {
		paths[path.Base(name)] = name
	}
	for _, p := range packages() {
		if p.isPublic() {
			paths[p.Name] = p.ImportPath
		}
	}
	head := "package main\n"
	for _, match := range qualifier.FindAllStringSubmatch(comment.ReplaceAllString(declarations, ""), -1) {
		if name, known := paths[match[1]]; known {
			head += fmt.Sprintf("import %q\n", name)
			delete(paths, match[1])
		}
	}
	return head + declarations
}
