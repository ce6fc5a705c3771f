//go:build !js

package diskcache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func store(key, content string, failure error) {
	Store(key, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return errors.Join(err, failure)
	})
}

func load(key string) (content string) {
	Load(key, func(r io.ReaderAt, size int64) {
		data, _ := io.ReadAll(io.NewSectionReader(r, 0, size))
		content = string(data)
	})
	return content
}

func TestEntriesAreWholeAndPrivate(t *testing.T) {
	t.Setenv(cacheVariable, t.TempDir())
	key := Key("a")
	store(key, "first", nil)
	store(key, "second", errors.New("the disk is full"))
	files, _ := filepath.Glob(filepath.Join(cacheFolder(), "*"))
	if load(key) != "first" || load(Key("b")) != "" || len(files) != 1 {
		t.Fatalf("the entry is %q, among %v", load(key), files)
	}
	for _, path := range []string{files[0], cacheFolder()} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestThereIsNoCacheWhenItIsOffOrInATest(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, value := range []string{"off", ""} {
		t.Setenv(cacheVariable, value)
		store(Key("a"), "content", nil)
		if files, _ := os.ReadDir("."); Enabled() || load(Key("a")) != "" || len(files) > 0 {
			t.Errorf("with %q there is a cache", value)
		}
	}
}

func TestPruningKeepsWhatWasUsedLastAndWhatIsNotItsOwn(t *testing.T) {
	t.Setenv(cacheVariable, t.TempDir())
	store(Key("folder"), "", nil)
	name := func(digit, suffix string) string { return strings.Repeat(digit, keyLength) + entrySuffix + suffix }
	for file, hours := range map[string]time.Duration{
		name("1", ""): 1, name("2", ""): 2, name("3", ""): 900, name("4", ""): 4, name("5", ".77"): 0, name("6", ".77"): 2, "notes" + entrySuffix: 900,
	} {
		path, then := filepath.Join(cacheFolder(), file), time.Now().Add(-hours*time.Hour)
		if err := errors.Join(os.WriteFile(path, make([]byte, 10), 0o600), os.Chtimes(path, then, then)); err != nil {
			t.Fatal(err)
		}
	}
	load(strings.Repeat("4", keyLength))
	for _, c := range []struct {
		size int64
		want string
	}{{100, "1245n"}, {25, "145n"}, {1, "45n"}} {
		prune(cacheFolder(), c.size)
		files, _ := os.ReadDir(cacheFolder())
		got := ""
		for _, file := range slices.DeleteFunc(files, func(f os.DirEntry) bool { return strings.HasPrefix(f.Name(), Key("folder")) }) {
			got += file.Name()[:1]
		}
		if got != c.want {
			t.Errorf("within %d bytes, %s are left, want %s", c.size, got, c.want)
		}
	}
}

func TestKeysTellInputsApart(t *testing.T) {
	large := make([]byte, 1<<20)
	keys := []string{Key("a"), Key("b"), Key("a", []byte("xy"), nil), Key("a", nil, []byte("xy")), Key("a", large)}
	large[len(large)-1] = 1
	keys = append(keys, Key("a", large))
	slices.Sort(keys)
	if len(slices.Compact(slices.Clone(keys))) != len(keys) || len(keys[0]) != keyLength {
		t.Errorf("the keys are %v", keys)
	}
}
