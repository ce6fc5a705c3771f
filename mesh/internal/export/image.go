package export

import (
	"bytes"
	"errors"
	"hash/maphash"
	"image"
	"image/png"
	"reflect"

	"github.com/scarp3d/scarp/mesh"
)

// Image is a PNG or JPEG file: the two formats that every program reads.
type Image struct {
	Data []byte
	MIME string
}

// Images gathers the distinct images of a model's textures.
type Images struct {
	List []Image

	encoded map[image.Image]int
	byHash  map[uint64]int
}

var seed = maphash.MakeSeed()

// Add returns the index of a texture's image in List, appending it if it is new.
func (s *Images) Add(t *mesh.Texture) (int, error) {
	if s.byHash == nil {
		s.encoded, s.byHash = map[image.Image]int{}, map[uint64]int{}
	}
	if len(t.Encoded) > 0 && (t.MIME == "image/png" || t.MIME == "image/jpeg") {
		return s.add(Image{t.Encoded, t.MIME}), nil
	}
	if t.Image == nil {
		return 0, errors.New("a texture has no image")
	}
	// A caller's own image type may be one that cannot be a map key.
	keyed := reflect.ValueOf(t.Image).Comparable()
	if keyed {
		if i, ok := s.encoded[t.Image]; ok {
			return i, nil
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, t.Image); err != nil {
		return 0, err
	}
	i := s.add(Image{file.Bytes(), "image/png"})
	if keyed {
		s.encoded[t.Image] = i
	}
	return i, nil
}

func (s *Images) add(img Image) int {
	hash := maphash.Bytes(seed, img.Data)
	if i, ok := s.byHash[hash]; ok && bytes.Equal(s.List[i].Data, img.Data) {
		return i
	}
	s.byHash[hash] = len(s.List)
	s.List = append(s.List, img)
	return len(s.List) - 1
}

// TextureScale returns a texture's scale, which is (1, 1) where it was left unset.
func TextureScale(t *mesh.Texture) [2]float64 {
	if t.Scale == [2]float64{} {
		return [2]float64{1, 1}
	}
	return t.Scale
}
