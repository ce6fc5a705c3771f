// Package dropstore opens files for a front end that is given copies of them and cannot reach their neighbours, as a web page is.
//
// Each drop lies in a folder of its own in the working folder, named .drop1, .drop2 and so on, and no file there is ever
// replaced. So files of the same name stay apart, and every step of the history keeps the files that it had. A file that a scene
// or a model lacks can come in a later drop: it is then hard-linked to the path where it is expected.
//
// Its tests drive a whole viewer, and so are in package viewer.
package dropstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// Store keeps track of the drops. It belongs to the viewer's main loop.
type Store struct {
	doc     document.Document
	notices *notice.Board

	folders     []string            // of the drops, oldest first
	tileFolders map[string]bool     // that were made for loose elevation tiles
	models      map[string]*outline // by path

	// The last drop that was opened, and the source that was current then. If that source still is,
	// the drop has failed or has only added to it, and a later drop may complete it.
	lastOpened []string
	openedOver *document.Source

	held      []string            // a drop that waits for the user's consent to replace unsaved work
	discarded *scenefile.Document // the unsaved work that the user last agreed to lose
}

// New returns a store that opens its files in a document.
func New(doc document.Document, notices *notice.Board) *Store {
	return &Store{doc: doc, notices: notices, models: map[string]*outline{}, tileFolders: map[string]bool{}}
}

// Take adds a new drop's files to the scene or model that lacks them, or else opens them as package drop does.
// If ask is set, a drop that would replace unsaved work is held back for [Store.Confirm].
func (s *Store) Take(folder string, ask bool) (held bool, err error) {
	s.folders, s.held = append(s.folders, folder), nil
	paths := s.lastOpened
	if s.currentSource() != s.openedOver || s.complete(usedByDrop(paths), folder) == nil {
		if changed := s.complete(s.usedByScene(), folder); changed != nil {
			s.doc.Loader.Start(document.Job{Name: changed[0], Changed: changed, Make: func(current *document.Step) (*document.Step, error) {
				return new(*current), nil
			}})
			return false, nil
		}
		paths, err = s.pathsToOpen(folder)
		if err != nil {
			return false, err
		}
	}
	if current := s.doc.History.Current(); ask && s.doc.Files.Unsaved() && current.Doc != s.discarded && drop.Replaces(current, paths) {
		s.held = paths
		return true, nil
	}
	s.open(paths)
	return false, nil
}

// Confirm opens the drop that Take has held back.
func (s *Store) Confirm() {
	if paths := s.held; paths != nil {
		s.held, s.discarded = nil, s.doc.History.Current().Doc
		s.open(paths)
	}
}

func (s *Store) open(paths []string) {
	absent := missing(s.references(usedByDrop(paths)))
	// A complete drop does not displace an earlier one that is still waiting for files.
	if absent != nil || s.openedOver != s.currentSource() || !anyRequired(missing(s.references(usedByDrop(s.lastOpened)))) {
		s.lastOpened, s.openedOver = paths, s.currentSource()
	}
	job := drop.Job(paths)
	apply := job.Make
	job.Make = func(current *document.Step) (*document.Step, error) {
		next, err := apply(current)
		if err != nil {
			return nil, err
		}
		if input := next.Source.Input; document.Extension(input) == ".toml" && (current == nil || current.Source != next.Source) {
			confine(next.Doc, dropOf(input))
			confine(next.Base, dropOf(input))
		}
		if anyRequired(absent) {
			if _, err := next.Doc.Build(scenefile.BuildOptions{}); err != nil { // a scene may name a file that it does not use
				return nil, errors.New(missingFilesMessage(next.Source.Input, absent))
			}
		}
		return next, nil
	}
	s.doc.Loader.Start(job)
}

// ReportMissing tells the user which files the open scene is shown without, if any.
func (s *Store) ReportMissing() {
	if absent := missing(s.references(s.usedByScene())); absent != nil {
		source := s.currentSource()
		s.notices.Tell(missingFilesMessage(cmp.Or(source.Input, source.Name), absent))
	}
}

// Choose sets a setting to the main file of a new drop. Any other files in it are that file's companions.
func (s *Store) Choose(key, folder string) {
	s.folders = append(s.folders, folder)
	paths := entriesOf(folder)
	chosen := slices.IndexFunc(paths, meshfile.Is)
	if chosen < 0 {
		chosen = max(slices.IndexFunc(paths, func(p string) bool { return !drop.IsCompanion(p) }), 0)
	}
	s.supply(paths[chosen:chosen+1], folder, false)
	s.doc.Editor.Set(key, paths[chosen])
	if s.notices.Failure() == "" {
		s.ReportMissing()
	}
}

// Set is [document.Editor.Set], except that a file's name means the file of that name in the latest drop that has one.
func (s *Store) Set(key, value string) {
	if current := s.doc.History.Current(); current != nil {
		if doc := current.Doc.Clone(); doc.Set(key, value) == nil && slices.Contains(filesOf(doc), value) {
			for _, folder := range slices.Backward(s.folders) {
				if p := inDrop(folder, value); exists(p) {
					value = p
					break
				}
			}
		}
	}
	s.doc.Editor.Set(key, value)
}

func (s *Store) currentSource() *document.Source {
	if current := s.doc.History.Current(); current != nil {
		return current.Source
	}
	return nil
}

// usedByScene lists the dropped files and folders that the open scene names.
func (s *Store) usedByScene() []string {
	current := s.doc.History.Current()
	if current == nil {
		return nil
	}
	return slices.DeleteFunc(filesOf(current.Doc), func(p string) bool { return dropOf(p) == "" })
}

// usedByDrop lists the files and folders that opening some paths would name.
func usedByDrop(paths []string) []string {
	i := slices.IndexFunc(paths, func(p string) bool { return document.Extension(p) == ".toml" })
	if i < 0 {
		if model := slices.IndexFunc(paths, meshfile.Is); model >= 0 {
			return paths[model : model+1] // the rest may be its files
		}
		return paths
	}
	doc, err := scenefile.Open(paths[i], nil)
	if err != nil {
		return nil // opening it will report the error
	}
	confine(doc, dropOf(paths[i]))
	return filesOf(doc)
}

// pathsToOpen returns the paths of a drop to pass to [drop.Job]. A page cannot reach a file's neighbours, so users drop
// whole folders, and a folder stands for the one scene file in it, or else for the one model.
func (s *Store) pathsToOpen(folder string) ([]string, error) {
	paths := entriesOf(folder)
	scenes, models := mainFiles(folder)
	switch {
	case len(scenes) == 1:
		s.supply(usedByDrop(scenes), folder, false)
		return scenes, nil
	case len(models) == 1:
		s.supply(models, folder, true)
		return append(models, slices.DeleteFunc(paths, s.containsPartOf(models[0]))...), nil
	case len(paths) > 1:
		return s.gatherTiles(folder, paths)
	case len(scenes) > 1 && scenefile.KindOf(paths[0]) != scenefile.Elevation:
		return nil, fmt.Errorf("%s holds several scenes: %s. Drop the one to open, and then the folder", paths[0], joinNames(scenes))
	}
	return paths, nil
}

// containsPartOf returns a test for the paths that are, or contain, a model or a file that it names.
// Such a folder must not be taken for a texture set to assign to the model.
func (s *Store) containsPartOf(model string) func(string) bool {
	references := s.references([]string{model})
	return func(p string) bool {
		return slices.ContainsFunc(append(walk(p), p), func(file string) bool {
			return slices.ContainsFunc(references, func(r reference) bool { return commonSuffix(file, r.path) > 0 })
		})
	}
}

// gatherTiles gives loose elevation tiles a folder, which a saved scene can name. It returns any other paths unchanged.
func (s *Store) gatherTiles(folder string, paths []string) ([]string, error) {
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
	s.tileFolders[tiles] = true
	return []string{tiles}, link(folder, tiles)
}

// mainFiles returns the scene files and the models at the shallowest level of a drop that has any. Below the top of a dropped
// folder, models do not count, and a TOML file counts only if it is a valid scene.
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
			case document.Extension(p) == ".toml" && (depth < 2 || isScene(p)):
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
