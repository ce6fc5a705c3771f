package site

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/scrub"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// kind is how a setting reads its file or folder. Sources are copied in this order: a TIFF that several of them
// share is then copied for the one that needs the most of it, and models, which can rename their files, come last.
type kind int

const (
	heights kind = iota
	drape        // or a splat map
	textureSet
	cubeMap
	picture
	shader
	bake
	model
)

func kindOf(key string) kind {
	parts := strings.Split(key, ".")
	last := parts[len(parts)-1]
	switch {
	case key == "terrain.source":
		return heights
	case strings.HasPrefix(key, "terrain.drape."), strings.HasPrefix(key, "terrain.splat."):
		return drape
	case key == "lightmap.source":
		return bake
	case len(parts) == 3 && parts[0] == "objects":
		return model
	case key == "sky.source", texturesKey.MatchString(key):
		return picture
	case last == "cube_map":
		return cubeMap
	case last == "function", last == "surface":
		return shader
	case last == "source", last == "top":
		return textureSet
	}
	return picture
}

// texturesKey matches the images of a surface function, whose names are the user's own.
var texturesKey = regexp.MustCompile(`^(material|materials\.[^.]+|.+\.\d+\.material)\.(linear_)?textures\.`)

// source is a file or folder that a scene names.
type source struct {
	sourceID
	keys []string // of the settings that name it

	root, name string // a folder with no links in its path, and as much of the rest as the reader goes by
	isFolder   bool
	files      []string      // from root: all that it may publish, but for what a model refers to
	set        *material.Set // without its images
	err        error         // of finding those, which loading the scene reports better
}

type sourceID struct {
	path string // as the document has it
	kind kind
}

// Scene is a document whose files may be published.
type Scene struct {
	notices  []byte // of its file, as comments
	document *scenefile.Document
	sources  []*source
}

// NewScene lists a document's files. Before anything is loaded, it refuses a URL, and any file that the user has not allowed out.
func NewScene(ctx context.Context, document *scenefile.Document, consent Consent) (*Scene, error) {
	s := &Scene{document: withoutUnusedMaterials(document)}
	if consent.isSceneFile() {
		text, err := os.ReadFile(consent.Input)
		if err != nil {
			return nil, err
		}
		s.notices = scrub.TOMLNotices(text)
	}
	found := map[sourceID]*source{}
	err := s.document.Relocate(func(key, path string) (string, error) {
		if weburl.Is(path) {
			return "", fmt.Errorf("%s is a URL, and a site makes no outside request; download the file, and name that", key)
		}
		id := sourceID{path, kindOf(key)}
		if found[id] == nil {
			found[id] = &source{sourceID: id}
			s.sources = append(s.sources, found[id])
		}
		found[id].keys = append(found[id].keys, key)
		return path, nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.sources, func(a, b *source) int { return int(a.kind - b.kind) })
	for _, src := range s.sources {
		src.err = src.list(ctx)
	}
	return s, consent.check(s.sources)
}

// tell has a guard protect all of the scene's files, such as the maps in a folder.
func (s *Scene) tell(guard *output.Guard) {
	for _, src := range s.sources {
		for _, name := range src.files {
			guard.Reads(filepath.Join(src.root, name), "a part of the input "+src.keys[0])
		}
	}
}

// list finds a source's files.
func (s *source) list(ctx context.Context) error {
	if err := s.split(); err != nil {
		return err
	}
	files := os.DirFS(s.root)
	info, err := fs.Stat(files, s.name)
	if err != nil {
		return err
	}
	s.isFolder, s.files = info.IsDir(), []string{s.name}
	if !s.isFolder && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", s.path)
	}
	var names []string
	switch s.kind {
	case heights, drape:
		names, err = elevation.Files(ctx, files, s.name)
	case cubeMap:
		names, err = cubeFiles(files, s.name)
	case textureSet:
		if s.set, err = readRoles(filepath.Join(s.root, s.name)); err == nil && s.isFolder {
			for _, member := range slices.Compact(slices.Sorted(maps.Values(s.set.Files))) {
				names = append(names, s.name+"/"+member)
			}
		}
	}
	if err == nil && names != nil {
		s.files = names
	}
	return err
}

// webTile matches the end of a path whose folders tell its place on the Earth, as in 11/385/803.png, or 11/385 for a folder.
var webTile = regexp.MustCompile(`(?:^|\D)(\d{1,2}[/_-]\d+(?:[/_-]\d+(?:@2x)?\.\w+)?)$`)

// split sets a source's root and name.
func (s *source) split() (err error) {
	path := cmp.Or(strings.TrimRight(filepath.FromSlash(s.path), string(filepath.Separator)), s.path) // as a shell completes a folder's name
	dir, err := realPath(filepath.Dir(path))
	if err != nil {
		return err
	}
	whole := filepath.Join(dir, filepath.Base(path))
	if s.kind == model { // its files are beside the real one
		if whole, err = realPath(whole); err != nil {
			return err
		}
	}
	s.root = filepath.Dir(whole)
	if tile := webTile.FindStringSubmatch(filepath.ToSlash(path)); s.kind == heights && tile != nil {
		for range strings.Count(tile[1], "/") {
			s.root = filepath.Dir(s.root)
		}
	}
	name, err := filepath.Rel(s.root, whole)
	s.name = filepath.ToSlash(name)
	return err
}

// realPath returns an absolute path with no symbolic links.
func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here) // so that .. is the real parent
	}
	if err == nil && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		return filepath.Join(here, path), nil
	}
	return filepath.Abs(path)
}

// recorder notes the files that a reader opens.
type recorder struct {
	files fs.FS
	names []string
}

func (r *recorder) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(r.files, name); err == nil && !info.IsDir() && !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
	return r.files.Open(name)
}

func cubeFiles(files fs.FS, dir string) ([]string, error) {
	r := &recorder{files: files}
	faces, err := fs.Sub(r, dir)
	if err == nil {
		_, err = material.ReadCube(faces)
	}
	return r.names, err
}
