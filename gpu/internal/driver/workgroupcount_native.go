//go:build cgo

package driver

import (
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/wgslcomment"
)

var (
	wgslStruct        = regexp.MustCompile(`\bstruct\s+(\w+)\s*\{([^}]*)`)
	wgslSignature     = regexp.MustCompile(`\bfn\s+(\w+)\s*\(([^{]*)`)
	wgslWord          = regexp.MustCompile(`\w+`)
	wgslNumWorkgroups = regexp.MustCompile(`@\s*builtin\s*\(\s*num_workgroups\b`)
)

// workgroupCountReaders returns the functions that take the builtin num_workgroups, as a parameter or in a struct.
func workgroupCountReaders(source string) (names []string) {
	if !strings.Contains(source, "num_workgroups") {
		return nil
	}
	source = wgslcomment.Replace(source, func(string) string { return " " })
	structHasBuiltin := map[string]bool{}
	for _, match := range wgslStruct.FindAllStringSubmatch(source, -1) {
		structHasBuiltin[match[1]] = wgslNumWorkgroups.MatchString(match[2])
	}
	for _, match := range wgslSignature.FindAllStringSubmatch(source, -1) {
		viaStruct := slices.ContainsFunc(wgslWord.FindAllString(match[2], -1), func(word string) bool { return structHasBuiltin[word] })
		if viaStruct || wgslNumWorkgroups.MatchString(match[2]) {
			names = append(names, match[1])
		}
	}
	return names
}
