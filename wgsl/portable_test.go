package wgsl

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

// unportable lists WGSL that Vulkan runs as written and another native back end does not. See docs/platforms.md.
var unportable = []struct {
	pattern *regexp.Regexp
	why     string
}{
	{regexp.MustCompile(`\bnum_workgroups\b`), "it is 0 in an indirect dispatch on Direct3D 12, so pass the count in a buffer"},
	{regexp.MustCompile(`-> array\b`), "the HLSL for calling it does not compile, so return a struct"},
	{regexp.MustCompile(`var<workgroup> \w+: (bool|[uif]32|vec)`), "Apple's compiler can miss another thread's store to it, so make it atomic"},
}

func TestModulesAvoidWhatOtherBackEndsGetWrong(t *testing.T) {
	paths, err := modulePaths()
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d modules, %v", len(paths), err)
	}
	for _, path := range paths {
		text, err := builtin.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			code, _, _ := strings.Cut(line, "//")
			for _, rule := range unportable {
				if found := rule.pattern.FindString(code); found != "" && found != "var<workgroup> broadcast: u32" { // which tess/broadcast guards
					t.Errorf("%s:%d: %s: %s", path, i+1, found, rule.why)
				}
			}
		}
	}
}

func modulePaths() (paths []string, err error) {
	err = fs.WalkDir(builtin, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}
