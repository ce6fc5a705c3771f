package desktop

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// debounceTime is how long files must be left alone before they are read. A program saves in many writes.
const debounceTime = 150 * time.Millisecond

// watcher reports changes to some files and folders. It watches the folders that they are in,
// because editors save by putting a new file in the old one's place.
type watcher struct {
	system  *fsnotify.Watcher
	given   []string
	folders map[string]bool

	mu     sync.Mutex
	wanted map[string]string // from the path that a change is reported under to the one that was given
}

// newWatcher calls changed on a goroutine of its own.
func newWatcher(changed func(paths []string)) (*watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{system: system}
	go func() {
		var quiet <-chan time.Time
		paths := map[string]bool{}
		for {
			select {
			case event, open := <-system.Events:
				if !open {
					return
				}
				if path, ok := w.match(event.Name); ok && event.Op != fsnotify.Chmod {
					paths[path], quiet = true, time.After(debounceTime)
				}
			case <-system.Errors: //nolint:errcheck // events were lost, and the next save brings more
			case <-quiet:
				changed(slices.Sorted(maps.Keys(paths)))
				clear(paths)
			}
		}
	}()
	return w, nil
}

func (w *watcher) match(path string) (given string, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if given, ok := w.wanted[path]; ok {
		return given, true
	}
	name := filepath.Base(path)
	folder, ok := w.wanted[filepath.Dir(path)]
	return filepath.Join(folder, name), ok && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "~")
}

// watch replaces the files and folders that are watched. They need not exist yet.
func (w *watcher) watch(paths []string) (err error) {
	if slices.Equal(paths, w.given) {
		return nil
	}
	wanted, folders := map[string]string{}, map[string]bool{}
	for _, given := range paths {
		path, _ := filepath.Abs(given) // it fails only without a working folder
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		wanted[path], folders[filepath.Dir(path)] = given, true
		if target, err := filepath.EvalSymlinks(path); err == nil {
			wanted[target], folders[pick(isFolder(target), target, filepath.Dir(target))] = given, true
		}
	}
	w.mu.Lock()
	w.wanted = wanted
	w.mu.Unlock()
	for folder := range w.folders {
		if !folders[folder] {
			_ = w.system.Remove(folder) // it may be gone
		}
	}
	for folder := range folders {
		if failure := w.system.Add(folder); failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = fmt.Errorf("changes in %s will not be noticed: %w", folder, failure)
		}
	}
	w.given, w.folders = paths, folders
	return err
}

func (w *watcher) close() { _ = w.system.Close() } // nothing was written
