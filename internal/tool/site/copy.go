package site

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/scenehash"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/scrub"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/scenefile"
)

// copyTo writes the scene file at path, and beside it scrubbed copies of the files that the build draws.
func (s *Scene) copyTo(ctx context.Context, build *scenefile.Build, path string) error {
	dir, given, drawn := filepath.Dir(path), maps.Collect(s.document.Given()), drawnMaps(build.Scene)
	folders := map[string]string{} // the copies' folder for each source folder, since files in different folders may share a name
	copies := map[sourceID]string{}
	for _, src := range s.sources {
		if _, read := slices.BinarySearch(build.Files, src.path); !read {
			continue
		} else if src.err != nil {
			return src.err
		}
		if src.kind == textureSetSource && len(src.drawnFiles(drawn)) == 0 && slices.Equal(src.keys, []string{"material.source"}) {
			continue // every layer and object has its own
		}
		if folders[src.root] == "" {
			folders[src.root] = filepath.Join(dir, output.Numbered("files", len(folders)+1))
		}
		name, err := src.copyTo(folder{ctx, folders[src.root]}, given, drawn)
		if err != nil {
			return fmt.Errorf("%s: %w", src.path, err)
		}
		copies[src.sourceID] = filepath.Join(folders[src.root], name)
	}
	document := s.document.Clone()
	_ = document.Relocate(func(key, path string) (string, error) { return copies[sourceID{path, kindOf(key)}], nil }) // Relocate fails only if this function does
	var text bytes.Buffer
	if err := document.Write(&text, dir); err != nil {
		return err
	}
	return folder{ctx, dir}.writeBytes(filepath.Base(path), slices.Concat(s.notices, withoutUnusedTables(text.Bytes(), document)))
}

// copyTo copies the drawn parts of a source, and returns the name that its settings must have in the copied scene.
func (s *source) copyTo(to folder, given map[string]string, drawn map[[2]string]bool) (string, error) {
	from := os.DirFS(s.root)
	switch s.kind {
	case elevationSource:
		return s.name, copyRasters(to.ctx, from, s.name, s.files, scrub.Heights, to.write)
	case drapeSource:
		return s.name, copyRasters(to.ctx, from, s.name, s.files, scrub.Drape, to.write)
	case textureSetSource:
		return s.copySet(s.drawnFiles(drawn), to)
	case shaderSource:
		text, err := fs.ReadFile(from, s.name)
		if err != nil {
			return "", err
		}
		return to.Add(s.name, scrub.WGSL(text))
	case lightmapSource: // it holds only numbers, so there is nothing to scrub
		return s.name, to.write(s.name, func(w io.Writer) error { return copyStream(w, filepath.Join(s.root, s.name)) })
	case modelSource:
		root, err := os.OpenRoot(s.root) // as when it was loaded, links may not lead out of its folder
		if err != nil {
			return "", err
		}
		defer func() { _ = root.Close() }() // opened only for reading
		return scrub.Model(root.FS(), s.name, materialUse(s.keys, given), to)
	}
	for _, name := range s.files {
		if err := to.copyImage(from, name, name); err != nil {
			return "", err
		}
	}
	return s.name, nil
}

// loadCopy loads the site's copy of a scene. A bake stores a hash of its materials, which covers data that scrubbing
// removes, such as the comments of shaders. If the bake was fresh for the original, its file is rewritten with the copy's hash.
func loadCopy(ctx context.Context, path string, original *scenefile.Build) (*scarp.Scene, error) {
	document, err := scenefile.Open(path, nil)
	if err != nil {
		return nil, err
	}
	scene, err := await(ctx, func() (*scarp.Scene, error) {
		scene, _, err := document.Scene()
		return scene, err
	})
	if err != nil || scene.Lightmap == nil {
		return scene, err
	}
	baked, now := *(*storedbake.Opaque)(scene.Lightmap).Unwrap(), scenehash.Of(scene).Materials
	if baked.Scene.Materials == now || baked.Scene.Materials != scenehash.Of(original.Scene).Materials {
		return scene, nil
	}
	baked.Scene.Materials = now
	var file bytes.Buffer
	if err := (*lightmap.Lightmap)(storedbake.Wrap(baked)).Write(&file); err != nil {
		return nil, err
	}
	return scene, os.WriteFile(maps.Collect(document.Given())["lightmap.source"], file.Bytes(), 0o644)
}

// await runs work, but returns as soon as the context is cancelled. It is for work that cannot be interrupted, such as shader compilation.
func await[T any](ctx context.Context, work func() (T, error)) (none T, err error) {
	var result T
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-finished:
		return result, err
	}
}
