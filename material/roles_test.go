package material

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestNamesAsTheyAreDownloaded(t *testing.T) {
	// Each file is followed by its roles. Those with none must be passed over.
	for _, listing := range []string{
		// ambientCG
		`Metal032_1K-JPG_Metalness.png=metallic Metal032_1K-JPG_Color.jpg=albedo Metal032.png Metal032_1K-JPG.usdc Metal032_1K-JPG.mtlx
			Metal032_1K-JPG_Emission.jpg=emission Metal032_1K-JPG_Opacity.jpg=opacity Metal032_PREVIEW.jpg`,
		`Metal032_2K_Color.jpg=albedo Metal032.png`,
		`Rock/Rock_Color.jpg=albedo __MACOSX/Rock/Rock_Color.jpg Rock/._Rock_Color.jpg Rock/previews/Rock_Color.png`,
		// Poly Haven
		`rough_wood_rough_1k.jpg=roughness rough_wood_spec_1k.jpg rough_wood_bump_1k.jpg=height`,
		`a_ao_1k.jpg=occlusion a_rough_ao_1k.jpg a_rough_1k.jpg=roughness a_bump_1k.jpg a_disp_1k.png=height a_alpha_1k.png=opacity`,
		`x/textures/4k/metal_plate_diff_4k.jpg=albedo x/textures/4k/metal_plate_nor_dx_4k.exr x/textures/4k/metal_plate_nor_gl_4k.exr=normal x/metal_plate_4k.blend`,
		`green_thumb_diff_1k.jpg=albedo green_thumb_arm_1k.jpg=metallic,occlusion,roughness`,
		// Substance
		`Hull_Base_Color.png=albedo Hull_Mixed_AO.png=occlusion Hull_Normal_DirectX.png Hull_Normal_OpenGL.png=normal Hull_Normal.png
			Hull_Emissive.png=emission Hull_Opacity.png=opacity Hull_Metallic.png=metallic Hull_Roughness.png=roughness Hull_Height.tif=height`,
		`T_BaseColor.1001.png=albedo T_OcclusionRoughnessMetallic.1001.png=metallic,occlusion,roughness`,
		`m_AlbedoTransparency.png=albedo,opacity m_MetallicSmoothness.png=metallic,roughness m_Normal.png=normal`,
		`m_Diffuse.png=albedo m_Specular.png m_Glossiness.png=roughness m_SpecularColor.png m_ambient_occlusion.png=occlusion`,
		`Car_Base_Color.png=albedo Car_Coat_Normal.png Car_Coat_Roughness.png Car_Normal.png=normal Car_Emissive_Color.png=emission`,
		`m_BaseMap.png=albedo m_MaskMap.png=metallic,occlusion,roughness m_DetailAlbedo.png=detail_albedo m_DetailNormal.png=detail_normal`,
		// Other habits
		`RustyMetalAlbedo.png=albedo RustyMetalRoughness.png=roughness RustyMetalNormalMap.png=normal RustyMetalAO.png=occlusion`,
		`ROCK_1K_COLOR.JPG=albedo ROCK_1K_NORMALGL.PNG=normal ROCK_1K_AMBIENTOCCLUSION.TIFF=occlusion`,
		`rockcolor.webp=albedo rocknormal.png=normal rockheightmap.png=height`,
		`marble-albedo.png=albedo marble-mohs.png=height,metallic,occlusion,roughness marble-Normal-ogl.png=normal`,
		`height.png=height`,
		`normal_gl.png=normal normal_dx.png`,
	} {
		for _, recase := range []func(string) string{strings.Clone, strings.ToLower} {
			files, want := fstest.MapFS{}, map[role]string{}
			for _, item := range strings.Fields(listing) {
				name, roles, _ := strings.Cut(item, "=")
				if !strings.Contains(name, "__MACOSX") {
					name = recase(name)
				}
				files[name] = &fstest.MapFile{}
				for r := range strings.FieldsFuncSeq(roles, func(c rune) bool { return c == ',' }) {
					want[role(r)] = name
				}
			}
			chosen, notes, err := assignRoles(files)
			if err != nil || notes != nil || !maps.EqualFunc(chosen, want, func(r mapFile, name string) bool { return r.file == name }) {
				t.Errorf("%v: got %v, %q, %v", slices.Sorted(maps.Keys(files)), chosen, notes, err)
			}
		}
	}
}
