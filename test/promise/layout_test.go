package promise

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A package belongs to the row of the nearest folder that contains it. Indirect imports count too.
func TestImportsPointDownTheTableOfPackages(t *testing.T) {
	_, section, _ := strings.Cut(readText(inRepo("docs", "architecture.md")), "\n## Packages\n")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := map[string]int{}
	for row, cell := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(section, -1) {
		for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(cell, -1) {
			rows[path.Clean(name[1])] = row
		}
	}
	rowOf := func(folder string) (row int, listed bool) {
		for row, listed = rows[folder]; !listed && strings.Contains(folder, "/"); row, listed = rows[folder] {
			folder = path.Dir(folder)
		}
		return row, listed
	}
	const testHelpers = "internal/testutil/"
	for _, p := range packages() {
		if p.folder() == "" || strings.HasPrefix(p.folder(), testHelpers) {
			continue
		}
		row, listed := rowOf(p.folder())
		if !listed {
			t.Errorf("the table lacks %s", p.folder())
			continue
		}
		for _, dependency := range p.Deps {
			folder := goPackage{ImportPath: dependency}.folder()
			if other, listed := rowOf(folder); listed && other < row {
				t.Errorf("%s depends on %s, which is above it", p.folder(), dependency)
			}
			if strings.HasPrefix(folder, testHelpers) && row > 0 && !strings.HasSuffix(p.Name, "test") {
				t.Errorf("%s depends on %s, which is for tests", p.folder(), dependency)
			}
		}
	}
	for folder := range rows {
		if _, err := os.Stat(inRepo(folder)); err != nil {
			t.Errorf("the table lists a folder that is not there: %v", err)
		}
	}
}

func TestEachPublicPackageHasACommentAndAnExample(t *testing.T) {
	for _, p := range packages() {
		if !p.isPublic() {
			continue
		}
		for _, want := range []string{"// Package " + p.Name + " ", "\nfunc Example"} {
			has := func(file string) bool { return strings.Contains(readText(file), want) }
			if !slices.ContainsFunc(must(filepath.Glob(inRepo(p.folder(), "*.go"))), has) {
				t.Errorf("%s has no %q", p.ImportPath, strings.TrimSpace(want))
			}
		}
	}
}
