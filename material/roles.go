package material

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

// role is what an image is for.
type role string

const (
	roleAlbedo    role = "albedo"
	roleNormal    role = "normal"
	roleNormalGL  role = "OpenGL normal"
	roleNormalDX  role = "DirectX normal"
	roleHeight    role = "height"
	roleOcclusion role = "occlusion"
	roleRoughness role = "roughness"
	roleMetallic  role = "metallic"
	rolePacked    role = "packed occlusion, roughness and metallic"
)

var roleWords = map[role][]string{
	roleAlbedo:    {"albedo", "basecolor", "col", "color", "colour", "diff", "diffuse"},
	roleNormal:    {"nor", "norm", "normal", "nrm"},
	roleNormalGL:  {"gl", "normalgl", "opengl"},
	roleNormalDX:  {"directx", "dx", "normaldx"},
	roleHeight:    {"disp", "displacement", "height"},
	roleOcclusion: {"ambientocclusion", "ao", "occlusion"},
	roleRoughness: {"rough", "roughness"},
	roleMetallic:  {"metal", "metallic", "metalness"},
	rolePacked:    {"arm", "occlusionroughnessmetallic", "orm"},
}

// imageExtensions includes formats that cannot be read, so that such a map is refused and not left out.
var imageExtensions = []string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr", ".tga", ".webp"}

func wordsOf(name string) []string {
	name = strings.ToLower(path.Base(name))
	return strings.FieldsFunc(strings.TrimSuffix(name, path.Ext(name)), func(r rune) bool { return !unicode.IsLetter(r) })
}

// ownName returns the words that several files all start with. They tell no role, even if the set is Metal032.
func ownName(files []string) []string {
	if len(files) < 2 {
		return nil
	}
	shared := wordsOf(files[0])
	for _, file := range files[1:] {
		for words := wordsOf(file); len(shared) > len(words) || !slices.Equal(shared, words[:len(shared)]); {
			shared = shared[:len(shared)-1]
		}
	}
	return shared
}

// roleOf goes by the last telling word.
func roleOf(words []string) (role, bool) {
	if i := slices.Index(words, "ao"); i > 0 && words[i-1] == "rough" {
		return "", false // Poly Haven's blend of the two, which comes beside each
	}
	for _, word := range slices.Backward(words) {
		for r, known := range roleWords {
			if slices.Contains(known, word) {
				return r, true
			}
		}
	}
	return "", false
}

func findImages(files fs.FS) (images []string, err error) {
	const deepest = 2 // folders down; an archive has its own folder, and then perhaps textures/
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && strings.Count(name, "/") >= deepest:
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && slices.Contains(imageExtensions, strings.ToLower(path.Ext(name))):
			images = append(images, name)
		}
		return nil
	})
	return images, err
}

// findRoles returns the file for each role, with one kind of normal map at most.
func findRoles(files fs.FS) (map[role]string, error) {
	images, err := findImages(files)
	if err != nil {
		return nil, err
	}
	names, skipped := map[role]string{}, len(ownName(images))
	if !slices.ContainsFunc(images, func(name string) bool { _, ok := roleOf(wordsOf(name)[skipped:]); return ok }) {
		skipped = 0 // the files differ only in size or format
	}
	for _, name := range images {
		r, ok := roleOf(wordsOf(name)[skipped:])
		if !ok {
			continue
		}
		if other := names[r]; other != "" {
			return nil, fmt.Errorf("both %s and %s look like the %s map; remove or rename one", other, name, r)
		}
		names[r] = name
	}
	if len(names) == 0 {
		return nil, errors.New("no image is named like a texture map, such as rock_color.png or rock_disp.jpg")
	}
	if names[roleNormalGL] != "" {
		delete(names, roleNormalDX)
	}
	if names[roleNormalGL] != "" || names[roleNormalDX] != "" {
		delete(names, roleNormal)
	}
	return names, nil
}
