package dem

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

// registerOnly replaces the registry's contents for one test.
func registerOnly(t *testing.T, list ...Format) {
	t.Cleanup(func() { formats = nil })
	formats = nil
	for _, f := range list {
		f.Decode = func(context.Context, File) (*Model, error) { return nil, nil }
		Register(f)
	}
}

func TestDetectionIgnoresTheOrderOfRegistration(t *testing.T) {
	list := []Format{
		{Name: "z ranked", Rank: 1, Extensions: []string{".z"}, Magic: []string{"AB?D"}},
		{Name: "a", Extensions: []string{".a"}, Magic: []string{"AB"}},
		{Name: "b", Extensions: []string{".b"}, Match: func(head []byte) bool { return head[0] == 'A' }},
		{Name: "headerless", Extensions: []string{".h"}},
		{Name: "raw", Extensions: []string{".r"}, UsesRawLayout: true},
		{Name: "weak", Extensions: []string{".w"}, Magic: []string{"W"}, AfterHeaderless: true},
	}
	random, sized := rand.New(rand.NewPCG(1, 2)), RawLayout{Size: [2]int{2, 2}}
	for range 20 {
		random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		registerOnly(t, list...)
		if got := Extensions(); !slices.Equal(got, []string{".z", ".a", ".b", ".h", ".r", ".w"}) {
			t.Fatalf("the extensions are %q", got)
		}
		for _, c := range []struct {
			file       File
			head, want string
		}{
			{File{Name: "x.a"}, "ABCD", "z ranked"},
			{File{Name: "x.h"}, "ABC", "a"},
			{File{Name: "x", Raw: sized}, "A", "b"},
			{File{Name: "x.H", Raw: sized}, "W", "headerless"},
			{File{Name: "x.w", Raw: sized}, "W", "raw"},
			{File{Name: "x"}, "W", "weak"},
			{File{Name: "x.a"}, "?", ""},
		} {
			var got string
			if f := Detect(c.file, []byte(c.head)); f != nil {
				got = f.Name
			}
			if got != c.want {
				t.Fatalf("%+v is detected as %q", c, got)
			}
		}
	}
}

func TestBadExtensionsPanic(t *testing.T) {
	for _, extension := range []string{".taken", "bare", ".UPPER", ""} {
		t.Run(extension, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was registered")
				}
			}()
			registerOnly(t, Format{Name: "a", Extensions: []string{".taken"}}, Format{Name: "b", Extensions: []string{extension}})
		})
	}
}
