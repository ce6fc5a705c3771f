package material

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the formats that sets come in
	_ "image/png"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/plane"
)

// maxImageSide bounds what a header can make the decoder allocate.
const maxImageSide = 16384

// Open reads a texture set from a folder or a zip file. See [Read].
func Open(path string) (*Set, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	files := os.DirFS(path)
	if !info.IsDir() {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return nil, fmt.Errorf("%s: a texture set is a folder or a zip file: %w", path, err)
		}
		defer func() { _ = archive.Close() }() // only read from
		files = archive
	}
	set, err := Read(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}

// Read reads a set of PNG and JPEG images. Each one's role comes from its name, such as
// rock_diff_1k.jpg or Rock020_Displacement.png; files with no role are passed over.
func Read(files fs.FS) (*Set, error) {
	names, err := findRoles(files)
	if err != nil {
		return nil, err
	}
	roles := slices.Sorted(maps.Keys(names))
	images, errs := make([]image.Image, len(roles)), make([]error, len(roles))
	parallel.For(len(roles), func(i int) { images[i], errs[i] = readImage(files, names[roles[i]]) })

	set := &Set{Files: map[string]string{}}
	for i, role := range roles {
		if errs[i] != nil {
			return nil, fmt.Errorf("%s: %w", names[role], errs[i])
		}
		set.assign(role, images[i], names[role])
	}
	if names[roleNormal] != "" && set.Height != nil {
		set.DirectX = greenPointsDown(set.Normal, set.Height)
	}
	return set, nil
}

// assign gives an image its role. A packed image yields to a separate one.
func (s *Set) assign(r role, img image.Image, name string) {
	slots := map[role]*image.Image{
		roleAlbedo: &s.Albedo, roleNormal: &s.Normal, roleHeight: &s.Height,
		roleOcclusion: &s.Occlusion, roleRoughness: &s.Roughness, roleMetallic: &s.Metallic,
	}
	switch r {
	case rolePacked:
		for _, part := range []role{roleOcclusion, roleRoughness, roleMetallic} {
			if *slots[part] == nil {
				s.assign(part, img, name)
			}
		}
	case roleNormalGL, roleNormalDX:
		s.DirectX = r == roleNormalDX
		s.assign(roleNormal, img, name)
	default:
		*slots[r], s.Files[string(r)] = img, name
	}
}

func readImage(files fs.FS, name string) (image.Image, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG or JPEG image")
	}
	if err == nil && max(header.Width, header.Height) > maxImageSide {
		return nil, fmt.Errorf("%dx%d is over the limit of %d texels a side", header.Width, header.Height, maxImageSide)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is truncated or damaged: %w", err)
	}
	return img, nil
}

// greenPointsDown compares a normal map with the slope of its height map. Where the ground rises
// toward the top of the image its normal leans toward the bottom, which is low green in OpenGL's convention.
func greenPointsDown(normal, height image.Image) bool {
	const size = 256 // the two maps agree best on broad shapes
	green := plane.Of(normal, plane.Green)[0].Resized(size, size)
	heights := plane.Of(height, plane.Green)[0].Resized(size, size)
	var agreement float64
	for y := range size {
		for x := range size {
			agreement += float64((green.Texel(x, y) - 0.5) * (heights.Texel(x, y-1) - heights.Texel(x, y+1)))
		}
	}
	return agreement > 0
}
