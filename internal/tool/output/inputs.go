package output

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

const sceneRole = "the scene file that is read"

// ReadsDocument records the input that a document was opened from, and the files that it names.
// That is enough to refuse most clashes before a large file is loaded.
func (g *Guard) ReadsDocument(input string, document *scenefile.Document) {
	if strings.EqualFold(filepath.Ext(input), ".toml") {
		g.Reads(input, sceneRole)
	} else {
		g.Reads(input, "the input")
	}
	_ = document.Clone().Relocate(func(key, source string) (string, error) { // Relocate fails only if this function does
		g.Reads(source, "the input "+key)
		if key == "terrain.source" || key == "terrain.drape.source" || strings.HasPrefix(key, "terrain.splat.") {
			g.deferredInputs = append(g.deferredInputs, func() { g.readsRaster(key, source) })
		}
		return source, nil
	})
}

// ReadsBuild records the files that a document's own files refer to, such as a model's textures.
func (g *Guard) ReadsBuild(build *scenefile.Build) {
	for _, path := range build.Files {
		g.Reads(path, "an input that a model or a texture set uses")
	}
}

// readsRaster records the tiles of a folder, and the files beside each raster that georeference it.
func (g *Guard) readsRaster(key, source string) {
	whole, _ := filepath.Abs(source) // a source that cannot be listed cannot be loaded either, or is a URL
	dir := filepath.Dir(whole)
	names, _ := elevation.Files(context.Background(), os.DirFS(dir), filepath.Base(whole))
	for _, name := range names {
		g.Reads(filepath.Join(dir, name), "a part of the input "+key)
	}
}
