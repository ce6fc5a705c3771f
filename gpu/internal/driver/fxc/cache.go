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

// maxUnusedAge is how long an entry is kept after its last use. Each edit of a shader leaves entries that are never used again.
const maxUnusedAge = 30 * 24 * time.Hour

// Cache keeps compiled shaders in files. It reports no errors: an entry that is missing or damaged is compiled again.
type Cache struct {
	Dir string // if empty, nothing is cached
}

func (c Cache) path(key string) string {
	return filepath.Join(c.Dir, fmt.Sprintf("%x.dxbc", sha256.Sum256([]byte(key))))
}

// Get returns the code stored under a key, or nil.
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

// Put stores code after its checksum, which also detects a truncated write, and removes old entries.
func (c Cache) Put(key string, code []byte) {
	if c.Dir == "" || os.MkdirAll(c.Dir, 0o700) != nil {
		return
	}
	sum := sha256.Sum256(code)
	_ = os.WriteFile(c.path(key), slices.Concat(sum[:], code), 0o600)
	entries, _ := os.ReadDir(c.Dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".dxbc" && time.Since(info.ModTime()) > maxUnusedAge {
			_ = os.Remove(filepath.Join(c.Dir, entry.Name()))
		}
	}
}
