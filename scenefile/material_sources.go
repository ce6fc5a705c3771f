package scenefile

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/standin"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/wgsl"
)

// materialFiles holds the settings that say what a material is read from.
type materialFiles struct {
	Source        string               `key:"source" file:"true" level:"basic" help:"A texture-set folder or zip, or builtin:rock, builtin:stones, builtin:grass or builtin:snow, that replaces a terrain's natural layers or a mesh's materials"`
	Maps          mapFiles             `key:"maps"`
	Top           string               `key:"top" file:"true" when:"$projected" help:"A second set, for where a projected surface faces up"`
	Detail        string               `key:"detail.source" file:"true" help:"A set whose albedo and normal map are the detail maps"`
	Convention    string               `key:"normal_convention" oneof:"auto,opengl,directx" when:"$normal_map" help:"Whether green in the normal map points up or down; auto goes by the file"`
	HeightChannel string               `key:"height_channel" oneof:"auto,red,green,blue,alpha" when:"$heights" help:"The channel of the height map that holds heights; auto is green, or what the file says"`
	CubeMap       string               `key:"cube_map" file:"true" when:"$mesh" help:"A folder of images named px, nx, py, ny, pz and nz that replaces the height map on a mesh"`
	Function      string               `key:"function" file:"true" when:"$mesh" help:"A WGSL file that defines displacement(position, normal, uv), which replaces the height map on a mesh"`
	Surface       string               `key:"surface" file:"true" help:"A WGSL file that defines surface(at), which returns each point's final material"`
	Parameters    map[string][]float64 `key:"parameters" range:"-1000000000,1000000000" level:"basic" help:"One to four numbers that the surface function reads as parameters.NAME"`
	Textures      map[string]string    `key:"textures" file:"true" help:"An sRGB image that the surface function reads as textures.NAME"`
	DataTextures  map[string]string    `key:"linear_textures" file:"true" help:"An image of linear data that the surface function reads as textures.NAME"`
}

// mapFiles names single images by role. Height comes before Normal, because the normal map's convention is detected from the heights.
type mapFiles struct {
	Albedo       string `key:"albedo" file:"true" help:"An albedo map, which replaces the source's. Maps need no source"`
	Height       string `key:"height" file:"true" help:"A height map, which replaces the source's"`
	Normal       string `key:"normal" file:"true" help:"A normal map, which replaces the source's"`
	Occlusion    string `key:"occlusion" file:"true" help:"An occlusion map, which replaces the source's"`
	Roughness    string `key:"roughness" file:"true" help:"A roughness map, which replaces the source's"`
	Metallic     string `key:"metallic" file:"true" help:"A metallic map, which replaces the source's"`
	Emission     string `key:"emission" file:"true" help:"An emission map, which replaces the source's"`
	Opacity      string `key:"opacity" file:"true" when:"$mesh" help:"An opacity map, which replaces the source's"`
	DetailAlbedo string `key:"detail_albedo" file:"true" help:"A detail albedo map, which replaces the source's"`
	DetailNormal string `key:"detail_normal" file:"true" help:"A detail normal map, which replaces the source's"`
	DetailMask   string `key:"detail_mask" file:"true" help:"A detail mask map, which replaces the source's"`
}

var builtins = map[string]struct{ full, draft func() material.Material }{
	builtinPrefix + "rock": {material.Rock, standin.Rock}, builtinPrefix + "stones": {material.Stones, standin.Stones},
	builtinPrefix + "grass": {material.Grass, standin.Grass}, builtinPrefix + "snow": {material.Snow, standin.Snow},
}

// builtin returns the function that makes a built-in material, or nil if none has the name.
func (l *loader) builtin(name string) func() material.Material {
	if l.Draft {
		return builtins[name].draft
	}
	return builtins[name].full
}

// materialSources holds the loaded contents of the files that the material settings name.
type materialSources struct {
	loader      *loader
	source, top *material.Set
	builtin     func() material.Material // nil unless the source is a built-in material
	options     setOptions
	cube        [6]image.Image
	function    *wgsl.File
	surface     *material.SurfaceFunction
}

func (l *loader) loadMaterialSources() (s *materialSources, err error) {
	files := l.Material
	if files.CubeMap != "" && files.Function != "" {
		return nil, settingErrorf("material.cube_map and material.function both give heights; choose one")
	}
	s = &materialSources{loader: l, builtin: l.builtin(files.Source), options: setOptions{channel: files.HeightChannel, convention: files.Convention, cube: files.CubeMap}}
	var errs [6]error
	s.source, errs[0] = l.source()
	s.top, errs[1] = l.textureSet(files.Top)
	s.options.detail, errs[2] = l.textureSet(files.Detail)
	s.cube, errs[3] = l.cube(files.CubeMap)
	s.function, errs[4] = l.readWGSL(files.Function)
	s.surface, errs[5] = l.surface()
	return s, cmp.Or(errs[:]...)
}

// textureSet loads a texture set or generates a built-in one. It returns nil for the empty name.
func (l *loader) textureSet(name string) (*material.Set, error) {
	type setPath string
	type builtinKey struct {
		name  string
		draft bool
	}
	switch {
	case name == "":
		return nil, nil
	case l.builtin(name) != nil:
		return cached(l, builtinKey{name, l.Draft}, func() (*material.Set, error) {
			l.willRead(name)
			return l.builtin(name)().Textures, nil
		})
	case strings.HasPrefix(name, builtinPrefix):
		return nil, settingErrorf("%s: the built-in materials are %s", name, strings.Join(slices.Sorted(maps.Keys(builtins)), ", "))
	}
	return cached(l, setPath(name), func() (*material.Set, error) {
		l.willRead(name)
		set, err := material.Open(name)
		if err != nil {
			return nil, err
		}
		for _, note := range set.Notes {
			l.notef("%s: %s", name, note)
		}
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			for _, file := range set.Files {
				l.files = append(l.files, filepath.Join(name, file))
			}
		}
		return set, nil
	})
}

// source returns the set of material.source, with the images of material.maps added.
func (l *loader) source() (*material.Set, error) {
	type addition struct {
		to         *material.Set
		role, path string
	}
	set, err := l.textureSet(l.Material.Source)
	for _, s := range settings.Of("", &l.Material.Maps) {
		if err != nil || s.String() == "" {
			continue
		}
		set, err = cached(l, addition{set, s.Key, s.String()}, func() (*material.Set, error) {
			l.willRead(s.String())
			return set.With(s.Key, s.String())
		})
		for i := 0; err == nil && i < len(set.Notes); i++ {
			l.notef("%s", set.Notes[i])
		}
	}
	return set, err
}

func (l *loader) cube(dir string) ([6]image.Image, error) {
	type cubePath string
	return cached(l, cubePath(dir), func() (cube [6]image.Image, err error) {
		if dir == "" {
			return cube, nil
		}
		l.willRead(dir)
		cube, err = material.ReadCube(recordingFS{os.DirFS(dir), dir, l})
		if err != nil {
			return cube, fmt.Errorf("%s: %w", dir, err)
		}
		return cube, nil
	})
}

// readWGSL returns nil for the empty path.
func (l *loader) readWGSL(path string) (*wgsl.File, error) {
	type shaderPath string
	if path == "" {
		return nil, nil
	}
	return cached(l, shaderPath(path), func() (*wgsl.File, error) {
		l.willRead(path)
		text, err := readText(path)
		return &wgsl.File{Path: path, Text: string(text)}, err
	})
}

// surface loads the surface function and its textures. It returns nil if there is none.
func (l *loader) surface() (*material.SurfaceFunction, error) {
	type texturePath struct {
		path   string
		linear bool
	}
	file, err := l.readWGSL(l.Material.Surface)
	if file == nil || err != nil {
		l.noteNoEffect("on a material without material.surface", l.given.under("material.parameters.", "material.textures.", "material.linear_textures."))
		return nil, err
	}
	surface := &material.SurfaceFunction{File: *file, Parameters: l.Material.Parameters, Textures: map[string]material.Texture{}}
	for i, paths := range []map[string]string{l.Material.Textures, l.Material.DataTextures} {
		for _, name := range slices.Sorted(maps.Keys(paths)) {
			if _, taken := surface.Textures[name]; taken {
				return nil, settingErrorf("material.linear_textures.%s: material.textures has that name too", name)
			}
			key := texturePath{paths[name], i == 1}
			surface.Textures[name], err = cached(l, key, func() (material.Texture, error) {
				l.willRead(key.path)
				return material.OpenTexture(key.path, key.linear)
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return surface, nil
}
