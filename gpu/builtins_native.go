//go:build !js

package gpu

import (
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
)

var (
	wgslStruct = regexp.MustCompile(`\bstruct\s+(\w+)\s*\{([^}]*)`)
	wgslHeader = regexp.MustCompile(`\bfn\s+(\w+)\s*\(([^{]*)`)
	wgslWord   = regexp.MustCompile(`\w+`)
	wgslCount  = regexp.MustCompile(`@\s*builtin\s*\(\s*num_workgroups\b`)
)

// readersOfWorkgroupCount returns the functions that take the builtin num_workgroups, as a parameter or in a struct.
func readersOfWorkgroupCount(source string) (names []string) {
	if !strings.Contains(source, "num_workgroups") {
		return nil
	}
	source = wgslcomment.Replace(source, func(string) string { return " " })
	holders := map[string]bool{}
	for _, match := range wgslStruct.FindAllStringSubmatch(source, -1) {
		holders[match[1]] = wgslCount.MatchString(match[2])
	}
	for _, match := range wgslHeader.FindAllStringSubmatch(source, -1) {
		takesHolder := slices.ContainsFunc(wgslWord.FindAllString(match[2], -1), func(word string) bool { return holders[word] })
		if takesHolder || wgslCount.MatchString(match[2]) {
			names = append(names, match[1])
		}
	}
	return names
}
