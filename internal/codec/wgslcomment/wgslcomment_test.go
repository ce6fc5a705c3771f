package wgslcomment

import "testing"

func TestReplace(t *testing.T) {
	for source, want := range map[string]string{
		"a / b * c":               "a / b * c",
		"a /* b /* c */ d */ e":   "a </* b /* c */ d */> e",
		"a // b /*\r\nc /*/ */*d": "a <// b /*>\r\nc </*/ */>*d",
		"/**//* // */a//":         "</**/></* // */>a<//>",
		"a /* b":                  "a </* b>",
	} {
		if got := Replace(source, func(comment string) string { return "<" + comment + ">" }); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}
