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

// readRoles reads a texture set, and returns it without its images: only each file's role, channel and convention.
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

// drawnMaps returns the {role, file} pairs that a scene's materials draw. A setting such as material.maps.albedo can replace a set's own map.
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

// drawnFiles returns the files of a texture set that are drawn, by role.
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
// The other files of a set can change how a map is read. The height map reveals a normal map's convention, and the other
// names reveal which words belong to the set's name, as "detail" may in detail_color.png. So each attempt is read back.
// The first has only the wanted maps, the second has all maps, and each later one drops another leading word from the
// file names. Enclosing folders are left out.
func (s *source) copySet(wanted map[string]string, to folder) (name string, err error) {
	from, done, err := zipfile.OpenSet(filepath.Join(s.root, s.name))
	if err != nil {
		return "", err
	}
	defer done()
	name = s.name
	if !s.isFolder {
		name += ".maps"
	}
	for n := 2; ; n++ { // the name may be taken by the same set under another spelling, or by a cube map in its folder
		if _, err := os.Lstat(filepath.Join(to.dir, name)); err != nil {
			break
		}
		name = fmt.Sprint(s.name, "-", n)
	}
	to.dir = filepath.Join(to.dir, name)
	const maxWords = 16
	prefixDir := commonFolder(slices.Collect(maps.Values(s.set.Files)))
	for try := range 2 + maxWords {
		files := maps.Clone(s.set.Files)
		if try == 0 {
			files = maps.Clone(wanted)
		}
		for role, file := range files {
			files[role] = withoutWords(strings.TrimPrefix(file, prefixDir), max(try-1, 0))
			if err == nil {
				err = to.copyImage(from, file, files[role])
			}
		}
		if err != nil {
			return "", err
		}
		if copied, err := readRoles(to.dir); err == nil && sameRolesAndChannels(copied, s.set, files) {
			return name, nil
		}
		err = os.RemoveAll(to.dir)
	}
	return "", errors.New("its maps would take other roles without the images that are not used; move those out, or rename the maps as in rock_color.png")
}

// commonFolder returns the longest folder prefix that some names share, as "a/b/".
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

var firstWord = regexp.MustCompile(`^(\pL\p{Ll}*|\d+)[^\pL\d]*`)

// withoutWords removes up to count leading words from a file's base name, but never its last word.
func withoutWords(file string, count int) string {
	dir, name := path.Split(file)
	for range count {
		if rest := firstWord.ReplaceAllString(name, ""); strings.Contains(rest, ".") {
			name = rest
		}
	}
	return dir + name
}

// sameRolesAndChannels reports whether a copy of a set gives each role to the expected file, and reads it as the original does.
func sameRolesAndChannels(copied, original *material.Set, files map[string]string) bool {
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
