package gpumaterial

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/material"
)

// sideAndTopSets returns the texture sets of a material's sides and of its top. Either may be nil.
func sideAndTopSets(m *material.Material) [2]*material.Set {
	if m.Top == nil {
		return [2]*material.Set{m.Textures, m.Textures}
	}
	return [2]*material.Set{m.Textures, m.Top}
}

func hasCubeMap(s *material.Set) bool { return s != nil && !slices.Contains(s.HeightCube[:], nil) }

func hasHeights(s *material.Set) bool { return s != nil && (s.Height != nil || hasCubeMap(s)) }

func hasDetailMaps(s *material.Set) bool {
	return s != nil && (s.DetailAlbedo != nil || s.DetailNormal != nil)
}

// hasObjectSpaceHeights reports whether a material's heights come from a function or a cube map.
func hasObjectSpaceHeights(m *material.Material) bool {
	return m.Function != nil || hasCubeMap(m.Textures)
}

// readsOpacity reports whether a material takes alpha from an image of one of its sets.
func readsOpacity(m *material.Material, s *material.Set) bool {
	return m.Alpha.Mode != material.AlphaOpaque && (s.Opacity != nil || s.Albedo != nil)
}

// normalsFromHeights reports whether a material takes the normals of one of its sets from the slope of the height map.
func normalsFromHeights(m *material.Material, s *material.Set) bool {
	return s != nil && s.Height != nil && (s.Normal == nil || m.Normals == material.NormalsHeight)
}

func anyNormalsFromHeights(m *material.Material) bool {
	return normalsFromHeights(m, m.Textures) || normalsFromHeights(m, m.Top)
}

// aspectRatio returns the width of a repeat over its height, from the set's first image.
func aspectRatio(s *material.Set) float64 {
	if s != nil {
		for _, img := range nonEmpty(s.Albedo, s.Height, s.Normal, s.Occlusion, s.Roughness, s.Metallic, s.Emission, s.Opacity) {
			return float64(img.Bounds().Dx()) / float64(img.Bounds().Dy())
		}
	}
	return 1
}

func nonEmpty(images ...image.Image) []image.Image {
	return slices.DeleteFunc(images, func(img image.Image) bool { return img == nil || img.Bounds().Empty() })
}
