package weburl

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestRedact(t *testing.T) {
	for name, want := range map[string]string{
		"what?.tif": "what?.tif",
		"https://me:secret@example.org:8/a.tif?token=secret#secret": "https://example.org:8/a.tif",
		"https://example.org/11/385/803@2x.png?token=a/secret b":    "https://example.org/11/385/803@2x.png",
		"https://me:secret@example.org":                             "https://example.org",
		"https://example.org/100%.tif?token=secret":                 "https://example.org/100%.tif",
		"https://me:sec/ret@example.org/a.tif":                      "https://example.org/a.tif",
		"https://me:sec#ret@example.org/a.tif":                      "https://",
	} {
		if got := Redact(name); got != want {
			t.Errorf("%s becomes %s, want %s", name, got, want)
		}
	}
}

func TestRedactError(t *testing.T) {
	err := RedactError(fmt.Errorf(`open http://a/b?c=d: "https://e:f@g/h?i": %w`, fs.ErrNotExist))
	if err.Error() != `open http://a/b: "https://g/h": file does not exist` || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
