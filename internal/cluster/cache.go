//go:build !js

package cluster

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scarp3d/scarp/mesh"
)

// The cache on disk. Whatever goes wrong with it only costs a build, so its errors are dropped.
const (
	cacheVariable = "SCARP_CACHE"
	entrySuffix   = ".clusters"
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

func loadCached(key string, vertices []mesh.Vertex) *Hierarchy {
	folder := cacheFolder()
	if folder == "" {
		return nil
	}
	file, err := os.Open(filepath.Join(folder, key+entrySuffix))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now())
	return decode(file, info.Size(), vertices)
}

// storeCached writes an entry under a temporary name and renames it, so that no reader sees a part of one.
func storeCached(key string, h *Hierarchy) {
	folder := cacheFolder()
	if folder == "" || os.MkdirAll(folder, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(folder, key+entrySuffix+".*") // only its owner may read it
	if err != nil {
		return
	}
	w := bufio.NewWriterSize(file, 1<<20)
	if errors.Join(Encode(w, h), w.Flush(), file.Close()) != nil || os.Rename(file.Name(), filepath.Join(folder, key+entrySuffix)) != nil {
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
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range entries {
		size -= info.Size()
		if i > 0 && size < 0 || time.Since(info.ModTime()) > maxEntryAge {
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
}
