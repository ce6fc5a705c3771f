// Package site writes a static web page that shows a scene, and publishes only the data that the scene draws.
//
// [NewScene] lists the files that a scene file names, and checks them against the user's [Consent]. [Site.Write] then
// works in two steps. It assembles the whole site in a temporary staging folder: the scene's files, copied through package
// scrub; the viewer's WebAssembly; a still; and the page. Then an installation moves the staged files into the output
// folder, using the previous site's checksums (a record) to replace only files that Scarp wrote.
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

// Names within a site. web/download.js and web/index.html use them too.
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
	Scene *Scene           // or nil for the unmodified built-in landscape
	Build *scenefile.Build // of that scene's document

	// Prepare, if not nil, is [scarp.Prepare] with a display of progress. It gets the site's own copy of the scene.
	Prepare func(*scarp.Scene) error
	// Still returns a JPEG of the site's own copy of the scene, or nil if it cannot draw.
	Still func(*scarp.Scene) ([]byte, error)
}

// manifest tells the page what to download.
type manifest struct {
	Scene string           `json:"scene"`
	View  scarp.View       `json:"view"`
	Files map[string]int64 `json:"files"` // sizes in bytes, by path in the scene's folder
	Wasm  int64            `json:"wasm"`  // the size of demo.wasm in bytes
}

// Report is what has been published.
type Report struct {
	Files map[string]int64 // sizes in bytes, by path in the site
	Notes []string         // about the user's files that were kept
}

// Write writes a site into a folder, replacing any earlier one. It changes nothing until the new site is complete.
// The guard must have recorded the document's inputs.
func (s Site) Write(ctx context.Context, dir string, guard *output.Guard) (Report, error) {
	if s.Scene != nil {
		s.Scene.recordInputs(guard)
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

// assemble stages everything but the manifest, which it returns: installation may still rename the scene's files.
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
	m.Wasm, err = provideViewer(stage)
	if err != nil {
		return m, err
	}
	scene, err := loadCopy(stage.ctx, copied, s.Build)
	if err == nil && s.Prepare != nil {
		err = s.Prepare(scene)
	}
	if err == nil {
		err = publishHierarchies(stage, scene)
	}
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
		data, _ := web.Files.ReadFile(name) // reading embedded files cannot fail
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
	_ = fs.WalkDir(web.Files, ".", func(name string, entry fs.DirEntry, _ error) error { // reading embedded files cannot fail
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}
