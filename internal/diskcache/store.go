//go:build !js

package diskcache

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"
	"testing"
	"time"
)

const (
	cacheVariable = "SCARP_CACHE"
	entrySuffix   = ".entry"
	maxCacheBytes = 4 << 30
	maxEntryAge   = 30 * 24 * time.Hour // since its last use
	maxWriteTime  = time.Hour           // after which a temporary file is taken to be abandoned
)

// cacheFolder returns where entries are kept, or "" for nowhere. A test binary has a cache only if it names one.
func cacheFolder() string {
	root := os.Getenv(cacheVariable)
	if root == "off" || root == "" && testing.Testing() {
		return ""
	}
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		root = filepath.Join(user, "scarp")
	}
	return filepath.Join(root, "clusters")
}

// Enabled reports whether there is a cache.
func Enabled() bool { return cacheFolder() != "" }

// Load calls read with an entry, if there is one.
func Load(key string, read func(r io.ReaderAt, size int64)) {
	folder := cacheFolder()
	if folder == "" {
		return
	}
	file, err := os.Open(filepath.Join(folder, key+entrySuffix))
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now())
	read(file, info.Size())
}

// Store writes an entry under a temporary name and renames it, so that no reader sees a part of one.
func Store(key string, write func(io.Writer) error) {
	folder := cacheFolder()
	if folder == "" || os.MkdirAll(folder, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(folder, key+entrySuffix+".*") // only its owner may read it
	if err != nil {
		return
	}
	w := bufio.NewWriterSize(file, 1<<20)
	if errors.Join(write(w), w.Flush(), file.Close()) != nil || os.Rename(file.Name(), filepath.Join(folder, key+entrySuffix)) != nil {
		_ = os.Remove(file.Name())
	}
	prune(folder, maxCacheBytes)
}

// prune removes old entries, and then the least recently used until the rest fit in a size. It keeps the newest, and any file not its own.
func prune(folder string, size int64) {
	files, _ := os.ReadDir(folder)
	var entries []fs.FileInfo
	for _, file := range files {
		key, temporary, isEntry := strings.Cut(file.Name(), entrySuffix)
		info, err := file.Info()
		switch {
		case err != nil || !isEntry || len(key) != keyLength || !info.Mode().IsRegular():
		case temporary == "":
			entries = append(entries, info)
		case time.Since(info.ModTime()) > maxWriteTime:
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
	sort.Slice(entries, func(i, j int) bool { return entries[i].ModTime().After(entries[j].ModTime()) })
	for i, info := range entries {
		size -= info.Size()
		if i > 0 && size < 0 || time.Since(info.ModTime()) > maxEntryAge {
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
}
