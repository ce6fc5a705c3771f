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

// roleOf goes by the last telling word, since a set's own name comes first: metal_plate_diff is albedo.
func roleOf(name string) (role, bool) {
	name = strings.ToLower(path.Base(name))
	extension := path.Ext(name)
	if strings.HasPrefix(name, ".") || !slices.Contains(imageExtensions, extension) {
		return "", false
	}
	words := strings.FieldsFunc(strings.TrimSuffix(name, extension), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, word := range slices.Backward(words) {
		for r, known := range roleWords {
			if slices.Contains(known, word) {
				return r, true
			}
		}
	}
	return "", false
}

// findRoles returns the file for each role, with one kind of normal map at most.
func findRoles(files fs.FS) (map[role]string, error) {
	const deepest = 2 // folders down; an archive has its own folder, and then perhaps textures/
	names := map[role]string{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && strings.Count(name, "/") >= deepest {
			return fs.SkipDir
		}
		r, ok := roleOf(name)
		if entry.IsDir() || !ok {
			return nil
		}
		if other := names[r]; other != "" {
			return fmt.Errorf("both %s and %s look like the %s map; remove or rename one", other, name, r)
		}
		names[r] = name
		return nil
	})
	if err == nil && len(names) == 0 {
		err = errors.New("no image is named like a texture map, such as rock_color.png or rock_disp.jpg")
	}
	if names[roleNormalGL] != "" {
		delete(names, roleNormalDX)
	}
	if names[roleNormalGL] != "" || names[roleNormalDX] != "" {
		delete(names, roleNormal)
	}
	return names, err
}
