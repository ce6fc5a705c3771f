// Package site writes a static web page that shows a scene, and publishes nothing but what that draws.
package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/atomicfile"
	"github.com/scarp3d/scarp/internal/tool/output"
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

	Name  string           // of the scene file, without its extension
	Scene *Scene           // or nil for the built-in landscape as it is
	Build *scenefile.Build // of that scene's document

	// Still returns a JPEG of the site's own copy of the scene, or nil if it cannot draw.
	Still func(*scarp.Scene) ([]byte, error)
}

// manifest tells the page what to download.
type manifest struct {
	Scene string           `json:"scene"`
	View  scarp.View       `json:"view"`
	Files map[string]int64 `json:"files"` // their sizes, by their paths in the scene's folder
	Wasm  int64            `json:"wasm"`
}

// Report is what has been published.
type Report struct {
	Files map[string]int64 // their sizes, by their paths in the site
	Notes []string         // of the files that were kept as someone had changed them
}

// Write writes a site into a folder, in place of an earlier one. It changes nothing until the new one is whole.
// The guard knows the scene's inputs.
func (s Site) Write(ctx context.Context, dir string, guard *output.Guard) (Report, error) {
	if s.Scene != nil {
		s.Scene.tell(guard)
	}
	in := &installation{ctx: ctx, dir: dir, guard: guard}
	err := guard.Together(func(files *output.Batch) error {
		if err := files.Folder(dir); err != nil {
			return err
		}
		return atomicfile.Hold(func() error {
			stage, err := os.MkdirTemp(dir, ".scarp-")
			if err != nil {
				return fmt.Errorf("%s: %w", dir, errors.Unwrap(err))
			}
			defer func() { _ = os.RemoveAll(stage) }() // the batch has its own copies
			m, err := s.assemble(folder{ctx, stage})
			if err != nil {
				return err
			}
			return in.install(files, stage, m)
		})
	})
	if err == nil {
		in.removeEmptyFolders()
	}
	return in.report, err
}

// assemble stages all of a site but its manifest, since the scene's place is not yet settled.
func (s Site) assemble(stage folder) (m manifest, err error) {
	m.View = s.View
	copied := ""
	if s.Scene != nil {
		m.Scene = s.Name + ".toml"
		copied = filepath.Join(stage.dir, sceneFolder, m.Scene)
		if err := s.Scene.copyTo(stage.ctx, s.Build, copied); err != nil {
			return m, err
		}
	}
	if m.Wasm, err = provideViewer(stage); err != nil {
		return m, err
	}
	scene, err := loadCopy(stage.ctx, copied, s.Build)
	if err != nil {
		return m, err
	}
	still, err := await(stage.ctx, func() ([]byte, error) { return s.Still(scene) })
	if err == nil && still != nil {
		err = stage.writeBytes(stillName, still)
	}
	if err != nil {
		return m, err
	}
	var page bytes.Buffer
	err = template.Must(template.ParseFS(web.Files, pageName)).Execute(&page, map[string]any{
		"Title": s.Title, "Published": s.Scene != nil, "Still": still != nil,
	})
	for _, name := range webFiles() {
		data, _ := web.Files.ReadFile(name) // what is embedded can be read
		if name == pageName {
			data = page.Bytes()
		}
		if err == nil {
			err = stage.writeBytes(name, data)
		}
	}
	return m, err
}

func webFiles() (names []string) {
	_ = fs.WalkDir(web.Files, ".", func(name string, entry fs.DirEntry, _ error) error { // what is embedded can be read
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}
