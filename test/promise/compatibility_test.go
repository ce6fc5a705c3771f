package promise

import (
	"flag"
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/promised.txt")

func TestWhatWasPromisedIsStillThere(t *testing.T) {
	now := slices.Concat(apiLines(), commandLines("scarp", programs()["./cmd/scarp"]), commandLines("demo", programs()["./cmd/demo"]), settingLines())
	slices.Sort(now)
	now = slices.Compact(now)
	path := inRepo("testdata", "promised.txt")
	if *update {
		writeFile(path, []byte(strings.Join(now, "\n")+"\n"))
	}
	promised := strings.Split(strings.TrimSpace(readText(path)), "\n")
	for _, line := range promised {
		if _, found := slices.BinarySearch(now, line); !found {
			t.Errorf("gone or changed: %s", line)
		}
	}
	for _, kind := range []string{"api scarp: func ", "api gpu: method ", "command scarp render: --", "command demo: --", "setting "} {
		if !slices.ContainsFunc(promised, func(line string) bool { return strings.HasPrefix(line, kind) }) {
			t.Errorf("the list has no line like %q", kind)
		}
	}
}

// apiLines returns a line for each name that a program outside the module can use. The names of parameters and the
// values of numeric constants may change, so they are left out.
func apiLines() (lines []string) {
	exports := map[string]string{}
	for _, p := range packages() {
		exports[p.ImportPath] = p.Export
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, p := range packages() {
		if !p.isPublic() {
			continue
		}
		l := apiLister{pkg: must(from.Import(p.ImportPath))}
		for _, name := range l.pkg.Scope().Names() {
			if token.IsExported(name) {
				l.addObject(l.pkg.Scope().Lookup(name))
			}
		}
		for _, line := range l.lines {
			lines = append(lines, "api "+strings.TrimPrefix(strings.TrimPrefix(p.ImportPath, "github.com/scarp3d/"), "scarp/")+": "+line)
		}
	}
	return lines
}

// apiLister collects the lines of one package's API.
type apiLister struct {
	pkg   *types.Package
	lines []string
}

func (l *apiLister) add(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *apiLister) addObject(object types.Object) {
	switch name := object.Name(); o := object.(type) {
	case *types.Const:
		if o.Val().Kind() == constant.String {
			l.add("const %s %s = %s", name, l.typeString(o.Type()), o.Val())
		} else {
			l.add("const %s %s", name, l.typeString(o.Type()))
		}
	case *types.Var:
		l.add("var %s %s", name, l.typeString(o.Type()))
	case *types.Func:
		l.add("func %s%s", name, strings.TrimPrefix(l.typeString(o.Type()), "func"))
	case *types.TypeName:
		l.addType(name, o.Type())
	}
}

func (l *apiLister) addType(name string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		l.add("type %s struct", name)
		for field := range under.Fields() {
			if field.Exported() {
				l.add("field %s.%s %s", name, field.Name(), l.typeString(field.Type()))
			}
		}
	case *types.Interface: // on one line, since a new method would break its implementations
		var methods []string
		for method := range under.Methods() {
			if method.Exported() {
				methods = append(methods, method.Name()+strings.TrimPrefix(l.typeString(method.Type()), "func"))
			}
		}
		l.add("type %s interface{%s}", name, strings.Join(methods, "; "))
	default:
		l.add("type %s %s", name, l.typeString(under))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if o := method.Obj(); o.Exported() {
			receiver := "(*" + name + ")"
			if types.NewMethodSet(t).Lookup(o.Pkg(), o.Name()) != nil {
				receiver = name
			}
			l.add("method %s.%s%s", receiver, o.Name(), strings.TrimPrefix(l.typeString(o.Type()), "func"))
		}
	}
}

func (l *apiLister) typeString(t types.Type) string {
	return types.TypeString(withoutParameterNames(t), func(p *types.Package) string {
		if p == l.pkg {
			return ""
		}
		return p.Name()
	})
}

// withoutParameterNames removes the names of a function type's parameters and results.
func withoutParameterNames(t types.Type) types.Type {
	function, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range tuple.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", withoutParameterNames(v.Type())))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(function.Params()), strip(function.Results()), function.Variadic())
}

var (
	helpCommands = regexp.MustCompile(`(?s)\nAvailable Commands:\n(.*?)\n\n`)
	helpFlag     = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)`)
)

// commandLines returns a line for a command, and for each flag that its help lists, and then the lines of its subcommands.
func commandLines(name, program string, args ...string) []string {
	help := string(must(run(scratchDir, program, append(args, "--help")...)))
	lines := []string{"command " + name}
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, match := range helpFlag.FindAllStringSubmatch(flags, -1) {
		lines = append(lines, "command "+name+": "+match[2])
		if match[1] != "" {
			lines = append(lines, "command "+name+": "+match[1]+" for "+match[2])
		}
	}
	if match := helpCommands.FindStringSubmatch(help); match != nil {
		for line := range strings.Lines(match[1]) {
			sub := strings.Fields(line)[0]
			lines = append(lines, commandLines(name+" "+sub, program, append(slices.Clone(args), sub)...)...)
		}
	}
	return lines
}

var wordList = regexp.MustCompile(`^[a-z][\w-]*(, [a-z][\w-]*)+$`)

// settingLines returns a line for each key, and for each value of an enumerated key. It reads docs/settings.md,
// which package scenefile's tests keep up to date.
func settingLines() (lines []string) {
	list := ""
	for line := range strings.Lines(readText(inRepo("docs", "settings.md"))) {
		if heading, ok := strings.CutPrefix(strings.TrimSpace(line), "## "); ok {
			list = ""
			if strings.HasPrefix(heading, "[[") {
				list = heading + " "
			}
		}
		if !strings.HasPrefix(line, "| `") {
			continue
		}
		cells := strings.Split(line, " | ")
		key := "setting " + list + strings.Trim(cells[0], "|` ")
		lines = append(lines, key)
		if values := cells[len(cells)-2]; wordList.MatchString(values) {
			for word := range strings.SplitSeq(values, ", ") {
				lines = append(lines, key+" = "+word)
			}
		}
	}
	return lines
}
