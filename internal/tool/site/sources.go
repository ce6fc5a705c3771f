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

// sourceKind is how a setting reads its file or folder. Sources are copied in this order, so a TIFF that several settings
// share is copied for the use that keeps the most of it. Models come last, because they can rename their files.
type sourceKind int

const (
	elevationSource sourceKind = iota
	drapeSource                // or a splat map, or a scatter's mask
	textureSetSource
	cubeMapSource
	imageSource
	shaderSource
	lightmapSource
	modelSource
)

func kindOf(key string) sourceKind {
	parts := strings.Split(key, ".")
	last := parts[len(parts)-1]
	switch {
	case key == "terrain.source":
		return elevationSource
	case strings.HasPrefix(key, "terrain.drape."), strings.HasPrefix(key, "terrain.splat."), len(parts) == 3 && parts[0] == "scatter" && last == "mask":
		return drapeSource
	case key == "lightmap.source":
		return lightmapSource
	case len(parts) == 3 && (parts[0] == "objects" || parts[0] == "scatter"):
		return modelSource
	case key == "sky.source", texturesKey.MatchString(key):
		return imageSource
	case last == "cube_map":
		return cubeMapSource
	case last == "function", last == "surface":
		return shaderSource
	case last == "source", last == "top":
		return textureSetSource
	}
	return imageSource
}

// texturesKey matches the images of a surface function, whose names are the user's own.
var texturesKey = regexp.MustCompile(`^(material|materials\.[^.]+|.+\.\d+\.material)\.(linear_)?textures\.`)

// source is a file or folder that a scene names.
type source struct {
	sourceID
	keys []string // of the settings that name it

	root, name string // a real folder, and the path from it: the base name, or z/x/y.png for a web tile
	isFolder   bool
	files      []string      // relative to root: all that may be published, except the files that a model refers to
	set        *material.Set // without its images
	err        error         // from listing the files; deferred, because loading the scene gives a better message
}

type sourceID struct {
	path string // as the document has it
	kind sourceKind
}

// Scene is a document whose files may be published.
type Scene struct {
	notices  []byte // the scene file's copyright and licence notices, as TOML comments
	document *scenefile.Document
	sources  []*source
}

// NewScene lists a document's files. Before anything is loaded, it refuses a URL, and any file that the user has not allowed.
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

// recordInputs makes a guard protect all of the scene's files, such as the maps in a folder.
func (s *Scene) recordInputs(guard *output.Guard) {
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
	case elevationSource, drapeSource:
		names, err = elevation.Files(ctx, files, s.name)
	case cubeMapSource:
		names, err = cubeFiles(files, s.name)
	case textureSetSource:
		s.set, err = readRoles(filepath.Join(s.root, s.name))
		if err == nil && s.isFolder {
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

// webTile matches the end of a path whose z/x/y numbers georeference it, as in 11/385/803.png, or 11/385 for a folder.
var webTile = regexp.MustCompile(`(?:^|\D)(\d{1,2}[/_-]\d+(?:[/_-]\d+(?:@2x)?\.\w+)?)$`)

// split sets a source's root and name.
func (s *source) split() (err error) {
	path := cmp.Or(strings.TrimRight(filepath.FromSlash(s.path), string(filepath.Separator)), s.path) // shell completion ends a folder's name with a separator
	dir, err := realPath(filepath.Dir(path))
	if err != nil {
		return err
	}
	whole := filepath.Join(dir, filepath.Base(path))
	if s.kind == modelSource { // a model's references are relative to the target of any link
		whole, err = realPath(whole)
		if err != nil {
			return err
		}
	}
	s.root = filepath.Dir(whole)
	if tile := webTile.FindStringSubmatch(filepath.ToSlash(path)); s.kind == elevationSource && tile != nil {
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
	workingDir, err := os.Getwd()
	if err == nil {
		workingDir, err = filepath.EvalSymlinks(workingDir) // so that .. is the real parent
	}
	if err == nil && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		return filepath.Join(workingDir, path), nil
	}
	return filepath.Abs(path)
}

// recordingFS records the names of the files that are opened through it.
type recordingFS struct {
	files fs.FS
	names []string
}

func (r *recordingFS) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(r.files, name); err == nil && !info.IsDir() && !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
	return r.files.Open(name)
}

// cubeFiles returns the files in a folder that are read as the faces of a cube map.
func cubeFiles(files fs.FS, dir string) ([]string, error) {
	r := &recordingFS{files: files}
	faces, err := fs.Sub(r, dir)
	if err == nil {
		_, err = material.ReadCube(faces)
	}
	return r.names, err
}
