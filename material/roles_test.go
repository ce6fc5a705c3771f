package material

import (
	"maps"
	"testing"
	"testing/fstest"
)

func TestASetsOwnNameTellsNoRole(t *testing.T) {
	for _, c := range []struct {
		want    map[role]string
		ignored []string
	}{
		{map[role]string{roleMetallic: "Metal032_1K-JPG_Metalness.png", roleAlbedo: "Metal032_1K-JPG_Color.jpg"}, []string{"Metal032.png"}},
		{map[role]string{roleRoughness: "rough_wood_rough_1k.jpg"}, []string{"rough_wood_bump_1k.jpg"}},
		{map[role]string{roleOcclusion: "a_ao_1k.jpg"}, []string{"a_rough_ao_1k.jpg"}},
		{map[role]string{roleAlbedo: "metal_plate_diff_1k.jpg"}, []string{"metal_plate_spec_1k.jpg"}},
		{map[role]string{roleHeight: "height.png"}, nil},
	} {
		files := fstest.MapFS{}
		for name := range maps.Values(c.want) {
			files[name] = &fstest.MapFile{}
		}
		for _, name := range c.ignored {
			files[name] = &fstest.MapFile{}
		}
		if got, err := findRoles(files); err != nil || !maps.Equal(got, c.want) {
			t.Errorf("got %v, %v; want %v", got, err, c.want)
		}
	}
}
