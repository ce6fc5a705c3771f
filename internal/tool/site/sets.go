package site

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/material"
)

// readRoles reads a texture set, and keeps only what its files were taken for.
func readRoles(path string) (*material.Set, error) {
	set, err := material.Open(path)
	if err != nil {
		return nil, err
	}
	return &material.Set{
		Files: set.Files, DirectX: set.DirectX, Smoothness: set.Smoothness, HeightChannel: set.HeightChannel, OcclusionChannel: set.OcclusionChannel,
		RoughnessChannel: set.RoughnessChannel, MetallicChannel: set.MetallicChannel, OpacityChannel: set.OpacityChannel,
	}, nil
}

// drawnMaps returns each role and file that a scene's materials draw with. A setting such as material.maps.albedo can replace a set's own.
func drawnMaps(scene *scarp.Scene) map[[2]string]bool {
	var materials []material.Material
	for _, object := range scene.Objects {
		materials = append(materials, object.Materials...)
	}
	if scene.Terrain != nil {
		materials = append(materials, scene.Terrain.Materials()...)
	}
	drawn := map[[2]string]bool{}
	for _, m := range materials {
		for _, set := range []*material.Set{m.Textures, m.Top} {
			if set != nil {
				for role, file := range set.Files {
					drawn[[2]string{role, file}] = true
				}
			}
		}
	}
	return drawn
}

// drawnFiles returns those of a set's files that are drawn, by role.
func (s *source) drawnFiles(drawn map[[2]string]bool) map[string]string {
	isDetail := slices.ContainsFunc(s.keys, func(key string) bool { return strings.HasSuffix(key, ".detail.source") })
	files := maps.Clone(s.set.Files)
	maps.DeleteFunc(files, func(role, file string) bool {
		return !drawn[[2]string{role, file}] && (!isDetail || role != "albedo" && role != "normal")
	})
	return files
}

// copySet copies some of a texture set's maps into a folder, and returns that folder's name.
//
// The other files of a set can change how a map is read: its heights tell a normal map's convention, and its names tell
// which words are the set's own, as "detail" may be in detail_color.png. If the maps alone read differently, it tries
// all of the set's, and then leaves the first words off their names. The folders around them are left out.
func (s *source) copySet(wanted map[string]string, to folder) (name string, err error) {
	from, done, err := zipfile.OpenSet(filepath.Join(s.root, s.name))
	if err != nil {
		return "", err
	}
	defer done()
	if name = s.name; !s.isFolder {
		name += ".maps"
	}
	for n := 2; exists(filepath.Join(to.dir, name)); n++ { // the same set under another spelling, or a cube map in its folder
		name = fmt.Sprint(s.name, "-", n)
	}
	to.dir = filepath.Join(to.dir, name)
	const mostWords = 16
	around := commonFolder(slices.Collect(maps.Values(s.set.Files)))
	for try := range 2 + mostWords {
		files := maps.Clone(s.set.Files)
		if try == 0 {
			files = maps.Clone(wanted)
		}
		for role, file := range files {
			if files[role] = withoutWords(strings.TrimPrefix(file, around), max(try-1, 0)); err == nil {
				err = to.copyImage(from, file, files[role])
			}
		}
		if err != nil {
			return "", err
		}
		if copied, err := readRoles(to.dir); err == nil && readsAlike(copied, s.set, files) {
			return name, nil
		}
		err = os.RemoveAll(to.dir)
	}
	return "", errors.New("its maps would take other roles without the images that are not used; move those out, or rename the maps as in rock_color.png")
}

// commonFolder returns the folders that all of some names start with, as "a/b/".
func commonFolder(names []string) (dir string) {
	for i, name := range names {
		if i == 0 {
			dir, _ = path.Split(name)
		}
		for !strings.HasPrefix(name, dir) {
			dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
		}
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

var firstWord = regexp.MustCompile(`^(\pL\p{Ll}*|\d+)[^\pL\d]*`)

// withoutWords takes some words off the start of a file's name, but never the last.
func withoutWords(file string, count int) string {
	dir, name := path.Split(file)
	for range count {
		if rest := firstWord.ReplaceAllString(name, ""); strings.Contains(rest, ".") {
			name = rest
		}
	}
	return dir + name
}

// readsAlike reports whether a copy of a set gives some roles to the right files, and takes the same from them.
func readsAlike(copied, original *material.Set, files map[string]string) bool {
	how := func(s *material.Set, role string) any {
		return map[string]any{
			"normal": s.DirectX, "height": s.HeightChannel, "occlusion": s.OcclusionChannel, "metallic": s.MetallicChannel,
			"opacity": s.OpacityChannel, "roughness": [2]any{s.RoughnessChannel, s.Smoothness},
		}[role]
	}
	for role, file := range files {
		if copied.Files[role] != file || how(copied, role) != how(original, role) {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Collect(maps.Keys(copied.Files)), func(role string) bool { return original.Files[role] == "" })
}
