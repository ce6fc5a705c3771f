package wgsl

import (
	"errors"
	"strings"
	"testing"
)

// program returns a program that imports the module "main". The variadic arguments alternate between a module's name and its text.
func program(constants map[string]any, modules ...string) Program {
	p := Program{Imports: []string{"main"}, Constants: constants, Files: map[string]File{}}
	for i := 0; i < len(modules); i += 2 {
		p.Files[modules[i]] = File{Path: modules[i] + ".wgsl", Text: modules[i+1]}
	}
	return p
}

func composed(t *testing.T, p Program) string {
	t.Helper()
	c, err := p.compose()
	if err != nil {
		t.Fatal(err)
	}
	return c.text.String()
}

func wantError(t *testing.T, err error, path string, line int, mention string) {
	t.Helper()
	var e *Error
	if !errors.As(err, &e) || e.Path != path || e.Line != line || !strings.Contains(e.Message, mention) || strings.ContainsAny(e.Message, "\n│") {
		t.Errorf("got %q, want one line at %s:%d that mentions %q", err, path, line, mention)
	}
}

func TestModuleIsIncludedOnce(t *testing.T) {
	p := program(nil, "main", "#import a\n#import b\nmain", "a", "#import c\r\na\r\n", "b", "  #import c\n#import main\nb", "c", "c")
	p.Imports = append(p.Imports, "c")
	if got := composed(t, p); got != "c\na\nb\nmain\n" {
		t.Errorf("got %q", got)
	}
}

func TestFilesTakePrecedence(t *testing.T) {
	if got := composed(t, program(nil, "main", "#import tess/types")); !strings.Contains(got, "struct Patch") {
		t.Errorf("the built-in module is %q", got)
	}
	base := program(map[string]any{"N": 1}, "main", "#import tess/types", "tess/types", "old")
	joined := base.With(program(map[string]any{"N": 2}, "tess/types", "new"))
	if got := composed(t, base) + composed(t, joined); got != "const N: u32 = 1u;\nold\nconst N: u32 = 2u;\nnew\n" {
		t.Errorf("got %q", got)
	}
}

func TestConditions(t *testing.T) {
	const text = "#if A\n1\n#if !B\n2\n#else\n#import three\n#endif\n#else\n4\n#if B\n5\n#else\n6\n#endif\n#endif\n7"
	for flags, want := range map[[2]bool]string{{true, false}: "1 2 7", {true, true}: "1 3 7", {false, true}: "4 5 7", {false, false}: "4 6 7"} {
		lines := strings.Split(composed(t, program(map[string]any{"A": flags[0], "B": flags[1]}, "main", text, "three", "3")), "\n")
		if got := strings.Join(lines[2:len(lines)-1], " "); got != want {
			t.Errorf("with %v: %q, want %q", flags, got, want)
		}
	}
	composed(t, program(map[string]any{"A": false}, "main", "#if A\n#import missing\n#if UNSET\n#endif\n#endif"))
}

func TestConstants(t *testing.T) {
	got := composed(t, program(map[string]any{"C": 0.25, "A": true, "B": 7}, "main", ""))
	if want := "const A: bool = true;\nconst B: u32 = 7u;\nconst C: f32 = 2.5e-01;\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := program(map[string]any{"WORD": "x"}, "main", "").compose(); err == nil || !strings.Contains(err.Error(), "WORD") {
		t.Errorf("a string constant gives %v", err)
	}
	if _, err := (Program{}).compose(); err == nil {
		t.Error("a program of no modules is accepted")
	}
}

func TestDirectiveErrors(t *testing.T) {
	for _, c := range []struct {
		text    string
		line    int
		mention string
	}{
		{"\n#import nowhere", 2, `"nowhere"`},
		{"#import", 1, "#import"},
		{"#import a b", 1, "#import a b"},
		{"#if UNSET\n#endif", 1, "UNSET"},
		{"#if NUMBER\n#endif", 1, "bool"},
		{"#if", 1, "#if"},
		{"#if ON\nx", 2, "#endif"},
		{"x\n#else", 2, "#else"},
		{"#if ON\n#endif\n#endif", 3, "#endif"},
		{"#define X", 1, "#define"},
	} {
		_, err := program(map[string]any{"ON": true, "NUMBER": 1}, "main", "\n\n\n\n#import part", "part", c.text).compose()
		wantError(t, err, "part.wgsl", c.line, c.mention)
	}
}
