package material

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/internal/parallel"
)

// Open reads a texture set from a folder or a zip file. See [Read].
func Open(path string) (*Set, error) {
	files, done, err := zipfile.OpenSet(path)
	if err != nil {
		return nil, err
	}
	defer done()
	set, err := Read(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}

// Read reads a set of PNG, JPEG, TIFF, WebP, BMP and OpenEXR images. Each one's role comes from its name, such as
// rock_diff_1k.jpg or Rock020_Displacement.png. The set's Notes say what had to be decided.
func Read(files fs.FS) (*Set, error) {
	chosen, notes, err := assignRoles(files)
	if err != nil {
		return nil, err
	}
	set := &Set{Files: map[string]string{}, Notes: notes}
	if err := set.read(files, chosen); err != nil {
		return nil, err
	}
	return set, nil
}

// With returns a copy of a set, which may be nil, with an image file in one role: albedo, emission, normal, height, occlusion,
// roughness, metallic, opacity, detail_albedo, detail_normal or detail_mask. The file's name still determines a normal map's
// convention, whether roughness is stored as gloss, and the channel of a packed map.
func (s *Set) With(roleName, path string) (*Set, error) {
	r, set := role(roleName), Set{}
	if field, _ := set.fields(r); field == nil {
		return nil, fmt.Errorf("a texture set has no role %q", roleName)
	}
	if s != nil {
		set = *s
	}
	set.Files, set.Notes = map[string]string{}, nil
	if s != nil {
		maps.Copy(set.Files, s.Files)
	}
	file := mapFile{file: filepath.Base(path), words: wordsOf(filepath.Base(path))}.classify(0)
	if file.kind == nil || !slices.Contains(slices.Collect(maps.Keys(file.kind.roles())), r) {
		file.kind = &mapKind{role: r}
	}
	if err := set.read(os.DirFS(filepath.Dir(path)), map[role]mapFile{r: file}); err != nil {
		return nil, fmt.Errorf("%s%c%w", filepath.Dir(path), filepath.Separator, err)
	}
	return &set, nil
}

// OpenTexture reads an image file for a [SurfaceFunction].
func OpenTexture(path string, linear bool) (Texture, error) {
	r := roleAlbedo
	if linear {
		r = roleDetailMask // any role that is read as linear data
	}
	img, _, err := readImage(os.DirFS(filepath.Dir(path)), filepath.Base(path), r)
	if err != nil {
		return Texture{}, withFileName(path, err)
	}
	return Texture{Image: img, Linear: linear}, nil
}

// fields returns the fields that hold a role's image and channel. The first is nil for an unknown role.
func (s *Set) fields(r role) (*image.Image, *Channel) {
	images := map[role]*image.Image{
		roleAlbedo: &s.Albedo, roleEmission: &s.Emission, roleNormal: &s.Normal, roleHeight: &s.Height,
		roleOcclusion: &s.Occlusion, roleRoughness: &s.Roughness, roleMetallic: &s.Metallic, roleOpacity: &s.Opacity,
		roleDetailAlbedo: &s.DetailAlbedo, roleDetailNormal: &s.DetailNormal, roleDetailMask: &s.DetailMask,
	}
	channels := map[role]*Channel{
		roleHeight: &s.HeightChannel, roleOcclusion: &s.OcclusionChannel, roleRoughness: &s.RoughnessChannel,
		roleMetallic: &s.MetallicChannel, roleOpacity: &s.OpacityChannel,
	}
	return images[r], cmp.Or(channels[r], new(Channel))
}

// read decodes each file once, and puts it in its roles.
func (s *Set) read(files fs.FS, chosen map[role]mapFile) error {
	roles := slices.Sorted(maps.Keys(chosen))
	firstUse := func(i int) int {
		return slices.IndexFunc(roles, func(r role) bool { return chosen[r].file == chosen[roles[i]].file })
	}
	for _, r := range roles { // check all headers first, so that an error does not wait for the other maps to decode
		if _, err := measure(files, chosen[r].file); err != nil {
			return withFileName(chosen[r].file, err)
		}
	}
	images, notes, errs := make([]image.Image, len(roles)), make([][]string, len(roles)), make([]error, len(roles))
	parallel.For(len(roles), func(i int) {
		if file := chosen[roles[i]]; firstUse(i) == i {
			images[i], notes[i], errs[i] = readImage(files, file.file, file.kind.role)
		}
	})
	for i, r := range roles {
		if errs[i] != nil {
			return withFileName(chosen[r].file, errs[i])
		}
		for _, note := range notes[i] {
			s.notef("%s %s", chosen[r].file, note)
		}
		s.assign(r, images[firstUse(i)], chosen[r])
	}
	if file, ok := chosen[roleNormal]; ok {
		s.detectNormalConvention(file)
	}
	return nil
}

// withFileName prefixes an error with a file's name, dropping any path that it already has.
func withFileName(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// assign stores a decoded image in one of the roles that its file provides.
func (s *Set) assign(r role, img image.Image, file mapFile) {
	channel := file.kind.roles()[r]
	if opaque, ok := img.(interface{ Opaque() bool }); channel == ChannelAlpha && ok && opaque.Opaque() {
		// The map was saved without its alpha. Reading that as smoothness 1 would make the surface a mirror.
		if r != roleOpacity {
			s.notef("%s has no alpha, so it gives no %s", file.file, r)
		}
		return
	}
	imageField, channelField := s.fields(r)
	*imageField, *channelField, s.Files[string(r)] = img, channel, file.file
	if r == roleRoughness {
		s.Smoothness = file.kind.smoothness
	}
}

func (s *Set) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}
