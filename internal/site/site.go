// Package site writes a static web page that shows a scene.
package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/web"
)

// Names within a site, which web/download.js and web/index.html know too.
const (
	manifestName = "site.json"
	sceneFolder  = "scene"
	stillName    = "still.jpg"
	pageName     = "index.html"
)

// Site is what to publish.
type Site struct {
	Title string
	View  scarp.View

	Name     string              // of the scene file, without its extension
	Document *scenefile.Document // or nil for the built-in landscape as it is
	Used     []string            // the files and folders that the document was built from

	// Still returns a JPEG of the site's own copy of the scene, or nil if it cannot draw.
	Still func(*scenefile.Document) ([]byte, error)
}

// manifest tells the page what to download, and a later run what it may replace.
type manifest struct {
	Scene string           `json:"scene"`
	View  scarp.View       `json:"view"`
	Files map[string]int64 `json:"files"` // their sizes, by their paths in the scene's folder
	Wasm  int64            `json:"wasm"`
}

// Write writes a site into a folder that exists. It replaces an earlier site there, but no other file,
// and changes nothing until the new one is whole.
func (s Site) Write(ctx context.Context, dir string) error {
	stage, err := os.MkdirTemp(dir, ".scarp-")
	if err != nil {
		return fmt.Errorf("%s: %w", dir, errors.Unwrap(err))
	}
	defer func() { _ = os.RemoveAll(stage) }() // what matters has been moved out
	if err := s.assemble(ctx, stage); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return install(stage, dir)
}

func (s Site) assemble(ctx context.Context, dir string) (err error) {
	m := manifest{View: s.View, Files: map[string]int64{}}
	copied := ""
	if s.Document != nil {
		m.Scene = s.Name + ".toml"
		copied = filepath.Join(dir, sceneFolder, m.Scene)
		if err := copyScene(ctx, s.Document.Clone(), s.Used, copied); err != nil {
			return err
		}
		if m.Files, err = sizesIn(filepath.Join(dir, sceneFolder)); err != nil {
			return err
		}
	}
	if m.Wasm, err = provideViewer(ctx, dir); err != nil {
		return err
	}
	document, err := scenefile.Open(copied, nil)
	if err != nil {
		return err
	}
	still, err := s.Still(document)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = template.Must(template.ParseFS(web.Files, pageName)).Execute(&page, map[string]any{
		"Title": s.Title, "Published": s.Document != nil, "Still": still != nil,
	})
	text, errJSON := json.MarshalIndent(m, "", "  ")
	if err := errors.Join(err, errJSON, os.CopyFS(dir, web.Files)); err != nil {
		return err
	}
	for name, data := range map[string][]byte{pageName: page.Bytes(), manifestName: text, stillName: still} {
		if data != nil {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o644))
		}
	}
	return err
}

// sizesIn returns the size of each file in a folder, by its path from there.
func sizesIn(dir string) (map[string]int64, error) {
	sizes := map[string]int64{}
	return sizes, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[name] = info.Size()
		}
		return err
	})
}

// earlier lists the files of the site that is in a folder, if there is one.
func earlier(dir string) (names []string) {
	var m manifest
	if text, err := os.ReadFile(filepath.Join(dir, manifestName)); err != nil || json.Unmarshal(text, &m) != nil || m.Wasm == 0 {
		return nil
	}
	_ = fs.WalkDir(web.Files, ".", func(name string, entry fs.DirEntry, _ error) error { // what is embedded can be read
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	for name := range m.Files {
		if fs.ValidPath(name) && filepath.IsLocal(name) {
			names = append(names, sceneFolder+"/"+name)
		}
	}
	return append(names, manifestName, stillName, wasmName, runtimeName)
}

// install moves the files of a site into a folder, in place of those of an earlier one.
func install(stage, dir string) error {
	files, err := sizesIn(stage)
	if err != nil {
		return err
	}
	old := earlier(dir)
	for name := range files {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) && !slices.Contains(old, name) {
			return fmt.Errorf("%s is in the way, and is no part of an earlier site; choose another folder", filepath.Join(dir, name))
		}
	}
	for _, name := range old {
		if _, stays := files[name]; !stays {
			path := filepath.Join(dir, name)
			for os.Remove(path) == nil && filepath.Dir(path) != filepath.Clean(dir) { // and then the folders that it leaves empty
				path = filepath.Dir(path)
			}
		}
	}
	for name := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(filepath.Join(stage, name), path)); err != nil {
			return err
		}
	}
	return nil
}
