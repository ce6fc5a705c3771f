package promise

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// badInitialisers returns the initialisers of if and switch statements that are not := declarations.
func badInitialisers(file *ast.File) (bad []ast.Stmt) {
	for node := range ast.Preorder(file) {
		var initialiser ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			initialiser = statement.Init
		case *ast.SwitchStmt:
			initialiser = statement.Init
		case *ast.TypeSwitchStmt:
			initialiser = statement.Init
		}
		assignment, isAssignment := initialiser.(*ast.AssignStmt)
		if initialiser != nil && (!isAssignment || assignment.Tok != token.DEFINE) {
			bad = append(bad, initialiser)
		}
	}
	return bad
}

// A reader takes `if x = y; cond` for a test, and misses that it also changes x.
func TestInitialisersOnlyDeclare(t *testing.T) {
	files := token.NewFileSet()
	for _, name := range goFiles() {
		for _, initialiser := range badInitialisers(must(parser.ParseFile(files, inRepo(name), nil, parser.SkipObjectResolution))) {
			t.Errorf("%s:%d: an if or switch may start only with a := declaration; move this statement to a line of its own", name, files.Position(initialiser.Pos()).Line)
		}
	}
}

func TestBadInitialisersAreFound(t *testing.T) {
	for statement, want := range map[string]int{
		"if ok {}":                         0,
		"if err := f(); err != nil {}":     0,
		"switch v := x.(type) {}":          0,
		"for i = 0; i < n; i++ {}":         0,
		"if x = y; ok {}":                  1,
		"if x += y; ok {}":                 1,
		"if f(); ok {}":                    1,
		"if ok {} else if n++; ok {}":      1,
		"switch x = y; x {}":               1,
		"switch x = y; v := x.(type) {}":   1,
		"go func() { if c <- 1; ok {} }()": 1,
	} {
		file := must(parser.ParseFile(token.NewFileSet(), "", "package p; func _() { "+statement+" }", 0))
		if got := len(badInitialisers(file)); got != want {
			t.Errorf("%s: %d were found, want %d", statement, got, want)
		}
	}
}
