package promise

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A package takes the row of the nearest folder above it that has one. Internal helpers that have none
// are judged through those that use them, since all that a package depends on counts.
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
	for _, p := range packages() {
		row, listed := rowOf(p.folder())
		if !listed {
			if p.folder() != "" && !strings.HasPrefix(p.folder(), "internal/") {
				t.Errorf("the table lacks %s", p.folder())
			}
			continue
		}
		for _, dependency := range p.Deps {
			if other, listed := rowOf(goPackage{ImportPath: dependency}.folder()); listed && other < row {
				t.Errorf("%s depends on %s, which is above it", p.folder(), dependency)
			}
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
