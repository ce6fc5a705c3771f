package fxc

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// keptFor is how long an entry outlasts its last use. Each edit of a shader leaves entries that are never used again.
const keptFor = 30 * 24 * time.Hour

// Cache keeps compiled shaders in files. It reports no errors: an entry that is missing or damaged is compiled again.
type Cache struct {
	Dir string // with none, nothing is kept
}

func (c Cache) path(key string) string {
	return filepath.Join(c.Dir, fmt.Sprintf("%x.dxbc", sha256.Sum256([]byte(key))))
}

// Get returns what was put under a key, or nil.
func (c Cache) Get(key string) []byte {
	if c.Dir == "" {
		return nil
	}
	entry, err := os.ReadFile(c.path(key))
	if err != nil || len(entry) < sha256.Size {
		return nil
	}
	code := entry[sha256.Size:]
	if sum := sha256.Sum256(code); !bytes.HasPrefix(entry, sum[:]) {
		return nil
	}
	_ = os.Chtimes(c.path(key), time.Time{}, time.Now())
	return code
}

// Put stores code behind its checksum, which also exposes a write that was cut short, and removes old entries.
func (c Cache) Put(key string, code []byte) {
	if c.Dir == "" || os.MkdirAll(c.Dir, 0o700) != nil {
		return
	}
	sum := sha256.Sum256(code)
	_ = os.WriteFile(c.path(key), slices.Concat(sum[:], code), 0o600)
	entries, _ := os.ReadDir(c.Dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".dxbc" && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(c.Dir, entry.Name()))
		}
	}
}
