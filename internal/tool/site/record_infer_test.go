package site

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The page and the still in testdata are as Scarp 0.1.0 wrote them.
func TestEditsAreFoundInASiteWithNoChecksums(t *testing.T) {
	const manifestText = "{\n  \"scene\": \"a.toml\",\n  \"view\": \"shaded\",\n  \"files\": {\n    \"a.toml\": 5\n  },\n  \"wasm\": 4\n}"
	edits := map[string][2]string{
		pageName: {"<title>A", "<title>B"}, stillName: {"\xff\xdb", "\xff\xe0"}, manifestName: {"\n}", "\n}\n"}, wasmName: {"asm", "asm2"}, "scene/a.toml": {"1", "2"},
	}
	for edited, edit := range edits {
		dir, past := t.TempDir(), time.Now().Add(-time.Hour)
		err := errors.Join(os.CopyFS(dir, os.DirFS("testdata")), os.Mkdir(filepath.Join(dir, sceneFolder), 0o755))
		for name, text := range map[string]string{manifestName: manifestText, wasmName: "\x00asm", "scene/a.toml": "a = 1"} {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644), os.Chtimes(filepath.Join(dir, name), past, past))
		}
		data, errRead := os.ReadFile(filepath.Join(dir, edited))
		err = errors.Join(err, errRead, os.WriteFile(filepath.Join(dir, edited), []byte(strings.Replace(string(data), edit[0], edit[1], 1)), 0o644))
		if err != nil {
			t.Fatal(err)
		}
		r := readRecord(dir)
		for name := range edits {
			if ours := r[name] == checksum(filepath.Join(dir, name)); ours == (name == edited) {
				t.Errorf("after an edit of %s, %s is Scarp's: %t", edited, name, ours)
			}
		}
	}
}
