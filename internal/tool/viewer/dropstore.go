package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// DropStore opens files for a front end that is handed copies of them and cannot reach their neighbours, as a page is.
//
// Each drop lies in a folder of its own in the working folder, named .drop1, .drop2 and so on, and no file there is ever
// replaced. So files of one name stay apart, and every step of the history keeps the files that it had. A file that a scene or
// a model lacks can come in a later drop: it is then linked into the place where it is wanted.
type DropStore struct {
	v       *Viewer
	folders []string            // oldest first
	models  map[string]*outline // by path

	// The last drop that was opened, and the scene that was open then. While that still is, a later drop may complete it.
	tried []string
	over  *origin

	held     []string            // a drop that waits for the user's leave to replace unsaved work
	givenUp  *scenefile.Document // the unsaved work that the user has last agreed to lose
	hasTiles map[string]bool     // the folders that were made for loose tiles
}

// NewDropStore returns a store that opens its files in a viewer, and belongs to that viewer's goroutine.
func NewDropStore(v *Viewer) *DropStore {
	return &DropStore{v: v, models: map[string]*outline{}, hasTiles: map[string]bool{}}
}

// Take adds a new drop's files to the scene or model that lacks them, or else opens them as [Viewer.Drop] does.
// If it is to ask, a drop that would replace unsaved work is held back for [DropStore.Confirm].
func (s *DropStore) Take(folder string, ask bool) (held bool, err error) {
	s.folders, s.held = append(s.folders, folder), nil
	paths := s.tried
	if s.openOrigin() != s.over || s.complete(usedByDrop(paths), folder) == nil {
		if changed := s.complete(s.usedByScene(), folder); changed != nil {
			s.v.start(plan{input: changed[0], changed: changed, make: func(from *step) (*step, error) { return new(*from), nil }})
			return false, nil
		}
		if paths, err = s.pathsToOpen(folder); err != nil {
			return false, err
		}
	}
	if ask && s.v.Unsaved() && s.v.want.doc != s.givenUp && s.v.DropReplaces(paths) {
		s.held = paths
		return true, nil
	}
	s.open(paths)
	return false, nil
}

// Confirm opens the drop that Take has held back.
func (s *DropStore) Confirm() {
	if paths := s.held; paths != nil {
		s.held, s.givenUp = nil, s.v.want.doc
		s.open(paths)
	}
}

func (s *DropStore) open(paths []string) {
	lacking := missing(s.references(usedByDrop(paths)))
	if lacking != nil || s.over != s.openOrigin() || !anyRequired(missing(s.references(usedByDrop(s.tried)))) { // or else that goes on waiting
		s.tried, s.over = paths, s.openOrigin()
	}
	s.v.start(plan{input: paths[0], changed: paths, make: func(from *step) (*step, error) {
		next, err := dropOn(from, paths)
		if err != nil {
			return nil, err
		}
		if input := next.origin.input; extension(input) == ".toml" && (from == nil || from.origin != next.origin) {
			confine(next.doc, dropOf(input))
			confine(next.base, dropOf(input))
		}
		if anyRequired(lacking) {
			if _, err := next.doc.Build(scenefile.BuildOptions{}); err != nil { // a scene may name a file that it does not use
				return nil, errors.New(askFor(next.origin.input, lacking))
			}
		}
		return next, nil
	}})
}

// Announce says which files the open scene does without, if any.
func (s *DropStore) Announce() {
	if lacking := missing(s.references(s.usedByScene())); lacking != nil {
		s.v.Tell(askFor(cmp.Or(s.v.want.origin.input, s.v.want.origin.name), lacking))
	}
}

// Choose gives a setting the file in a new drop. Any others there are what that file comes with.
func (s *DropStore) Choose(key, folder string) {
	s.folders = append(s.folders, folder)
	paths := entriesOf(folder)
	chosen := slices.IndexFunc(paths, meshfile.Is)
	if chosen < 0 {
		chosen = max(slices.IndexFunc(paths, func(p string) bool { return !isCompanion(p) }), 0)
	}
	s.supply(paths[chosen:chosen+1], folder, false)
	if s.v.Set(key, paths[chosen]); s.v.failure == "" {
		s.Announce()
	}
}

// Set is [Viewer.Set], but a file's name as the user knows it means that of the latest drop that has one.
func (s *DropStore) Set(key, value string) {
	if s.v.want != nil {
		if doc := s.v.want.doc.Clone(); doc.Set(key, value) == nil && slices.Contains(filesOf(doc), value) {
			for _, folder := range slices.Backward(s.folders) {
				if p := inDrop(folder, value); exists(p) {
					value = p
					break
				}
			}
		}
	}
	s.v.Set(key, value)
}

func (s *DropStore) openOrigin() *origin {
	if s.v.want == nil {
		return nil
	}
	return s.v.want.origin
}

// usedByScene lists the dropped files and folders that the open scene names.
func (s *DropStore) usedByScene() []string {
	if s.v.want == nil {
		return nil
	}
	return slices.DeleteFunc(filesOf(s.v.want.doc), func(p string) bool { return dropOf(p) == "" })
}

// usedByDrop lists the files and folders that opening some paths would name.
func usedByDrop(paths []string) []string {
	i := slices.IndexFunc(paths, func(p string) bool { return extension(p) == ".toml" })
	if i < 0 {
		if model := slices.IndexFunc(paths, meshfile.Is); model >= 0 {
			return paths[model : model+1] // the rest may be its files
		}
		return paths
	}
	doc, err := scenefile.Open(paths[i], nil)
	if err != nil {
		return nil // opening it will say what is wrong
	}
	confine(doc, dropOf(paths[i]))
	return filesOf(doc)
}

// pathsToOpen returns what [Viewer.Drop] is to get of a drop. Folders are what people give a page, since it cannot reach a
// file's neighbours, so they stand for the one scene file in them, or for the one model.
func (s *DropStore) pathsToOpen(folder string) ([]string, error) {
	paths := entriesOf(folder)
	scenes, models := mainFiles(folder)
	switch {
	case len(scenes) == 1:
		s.supply(usedByDrop(scenes), folder, false)
		return scenes, nil
	case len(models) == 1:
		s.supply(models, folder, true)
		return append(models, slices.DeleteFunc(paths, s.holdsPartOf(models[0]))...), nil
	case len(paths) > 1:
		return s.gatherTiles(folder, paths)
	case len(scenes) > 1 && scenefile.KindOf(paths[0]) != scenefile.Elevation:
		return nil, fmt.Errorf("%s holds several scenes: %s. Drop the one to open, and then the folder", paths[0], listOf(scenes))
	}
	return paths, nil
}

// holdsPartOf returns a test for the paths that are, or hold, a model or a file that it names. Such a folder is no texture set to dress it in.
func (s *DropStore) holdsPartOf(model string) func(string) bool {
	references := s.references([]string{model})
	return func(p string) bool {
		return slices.ContainsFunc(append(walk(p), p), func(file string) bool {
			return slices.ContainsFunc(references, func(r reference) bool { return sharedEnding(file, r.path) > 0 })
		})
	}
}

// gatherTiles gives loose elevation tiles a folder, which a saved scene can name. Any other paths it returns as they are.
func (s *DropStore) gatherTiles(folder string, paths []string) ([]string, error) {
	several := false
	for i, p := range paths {
		if scenefile.KindOf(p) != scenefile.Elevation {
			return paths, nil
		}
		several = several || slices.ContainsFunc(paths[:i], func(other string) bool { return path.Ext(other) == path.Ext(p) })
	}
	tiles := path.Join(folder, "tiles")
	if !several || exists(tiles) || !elevation.IsTiles(folder) {
		return paths, nil
	}
	s.hasTiles[tiles] = true
	return []string{tiles}, link(folder, tiles)
}

// mainFiles returns the scene files and the models at the first level of a drop that has any. Below the top of a dropped folder
// only scenes count, and only such TOML files as are scenes.
func mainFiles(folder string) (scenes, models []string) {
	for level, depth := entriesOf(folder), 0; level != nil && scenes == nil && models == nil; depth++ {
		var below []string
		for _, p := range level {
			switch {
			case strings.HasPrefix(path.Base(p), "."):
			case isFolder(p):
				below = append(below, entriesOf(p)...)
			case meshfile.Is(p) && depth < 2:
				models = append(models, p)
			case extension(p) == ".toml" && (depth < 2 || isScene(p)):
				scenes = append(scenes, p)
			}
		}
		level = below
	}
	return scenes, models
}

func isScene(p string) bool {
	_, err := scenefile.Open(p, nil)
	return err == nil
}

func entriesOf(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // a file has none
	for _, entry := range entries {
		paths = append(paths, path.Join(folder, entry.Name()))
	}
	return paths
}

func exists(p string) bool {
	_, err := os.Stat(p)
	return err == nil
}

func isFolder(p string) bool {
	info, err := os.Stat(p)
	return err == nil && info.IsDir()
}
