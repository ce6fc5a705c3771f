package material

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// role is what a map is for.
type role string

const (
	roleAlbedo       role = "albedo"
	roleEmission     role = "emission"
	roleNormal       role = "normal"
	roleHeight       role = "height"
	roleOcclusion    role = "occlusion"
	roleRoughness    role = "roughness"
	roleMetallic     role = "metallic"
	roleOpacity      role = "opacity"
	roleDetailAlbedo role = "detail_albedo"
	roleDetailNormal role = "detail_normal"
	roleDetailMask   role = "detail_mask"
)

// mapKind is a kind of texture map that a file's name can indicate.
type mapKind struct {
	keywords string // space-separated; each is one word of a name, or several run together
	role     role   // the role of the whole image, if any
	packed   []role // the roles of the red, green, blue and alpha channels
	rank     int    // if two kinds provide a role, the lower rank wins

	smoothness      bool // it stores 1 - roughness
	openGL, directX bool
}

var mapKinds = []mapKind{
	{keywords: "albedo basecolor basecolour basemap col color colour diff diffuse", role: roleAlbedo},
	{keywords: "emission emissive emit emissioncolor emissivecolor", role: roleEmission},
	{keywords: "gl ogl normalgl opengl glnormal openglnormal", role: roleNormal, openGL: true},
	{keywords: "dx normaldx directx dxnormal directxnormal", role: roleNormal, directX: true, rank: 1},
	{keywords: "nor norm normal normals nrm", role: roleNormal, rank: 2},
	{keywords: "disp displace displacement height", role: roleHeight},
	{keywords: "bump", role: roleHeight, rank: 9},
	{keywords: "ao ambientocclusion occ occlusion", role: roleOcclusion},
	{keywords: "rough roughness", role: roleRoughness},
	{keywords: "gloss glossiness smoothness", role: roleRoughness, smoothness: true, rank: 1},
	{keywords: "metal metallic metalness", role: roleMetallic},
	{keywords: "opacity", role: roleOpacity},
	{keywords: "alpha", role: roleOpacity, rank: 1},
	{keywords: "detailalbedo detailbasecolor detailcolor detaildiffuse", role: roleDetailAlbedo},
	{keywords: "detailnormal", role: roleDetailNormal},
	{keywords: "detailmask", role: roleDetailMask},

	{keywords: "albedotransparency basecoloralpha basecoloropacity", role: roleAlbedo, packed: []role{3: roleOpacity}, rank: 2},
	{keywords: "arm orm occlusionroughnessmetallic", packed: []role{roleOcclusion, roleRoughness, roleMetallic}, rank: 2},
	{keywords: "rma", packed: []role{roleRoughness, roleMetallic, roleOcclusion}, rank: 3},
	{keywords: "mra mrao", packed: []role{roleMetallic, roleRoughness, roleOcclusion}, rank: 4},
	{keywords: "mohs", packed: []role{roleMetallic, roleOcclusion, roleHeight, roleRoughness}, smoothness: true, rank: 5},
	{keywords: "metallicroughness roughnessmetallic", packed: []role{1: roleRoughness, 2: roleMetallic}, rank: 6},
	{keywords: "maskmap", packed: []role{roleMetallic, roleOcclusion, "", roleRoughness}, smoothness: true, rank: 7},
	{keywords: "metallicsmoothness metallicgloss", packed: []role{0: roleMetallic, 3: roleRoughness}, smoothness: true, rank: 8},
	{keywords: "specularsmoothness specularglossiness", packed: []role{3: roleRoughness}, smoothness: true, rank: 9},

	// Maps that are recognised only so that they are skipped without a note. roughao is Poly Haven's mix of roughness and
	// occlusion.
	{keywords: `anisotropy anisotropyrotation anisotropystrength bentnormal cavity coatcolor coatnormal coatroughness curvature idmask ior
		refl roughao scattering scatteringcolor sheencolor sheenroughness spec specular specularcolor specularlevel sss subsurfacecolor
		thickness translucency translucent transmission worldnormal worldspacenormal worldspacenormals`},
}

// roles returns the channel of each role that the kind offers.
func (k *mapKind) roles() map[role]Channel {
	channels := map[role]Channel{k.role: ChannelAuto}
	for i, r := range k.packed {
		channels[r] = ChannelRed + Channel(i)
	}
	delete(channels, "")
	return channels
}

var kindByKeyword = func() map[string]*mapKind {
	kinds := map[string]*mapKind{}
	for i := range mapKinds {
		for _, keyword := range strings.Fields(mapKinds[i].keywords) {
			kinds[keyword] = &mapKinds[i]
		}
	}
	return kinds
}()

var (
	wordPattern = regexp.MustCompile(`\d+(?:[kK]|x\d+|-?[bB]its?)?|\p{Lu}+\p{Ll}*|\pL\p{Ll}*`)
	// A run of capitals gives its last to a following word, as in PBRColor.
	acronymPattern = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	sizePattern    = regexp.MustCompile(`^(\d+(k|x\d+|-?bits?)|256|512|1024|2048|4096|8192)$`)
)

// wordsOf splits a name into lower-case words at punctuation, digits and capitals. It drops words that give only a size or a
// format.
func wordsOf(name string) []string {
	words := wordPattern.FindAllString(acronymPattern.ReplaceAllString(name, "$1 $2"), -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return sizePattern.MatchString(word) || slices.Contains(imageExtensions, "."+word)
	})
}

// mapFile is an image file with its parsed name.
type mapFile struct {
	file  string
	words []string // of its base name
	kind  *mapKind // nil if the name indicates none
	end   int      // the number of words up to and including the keyword

	kindAfter []*mapKind // the result of classify for each number of words skipped
}

const maxKeywordWords = 5 // "world space normal map", and one to spare

// classify sets kind from the last keyword in the name. It skips the given number of leading words, which are the set's name.
func (r mapFile) classify(skipped int) mapFile {
	for r.end = len(r.words); r.end > skipped; r.end-- {
		for start := max(skipped, r.end-maxKeywordWords); start < r.end; start++ {
			phrase := strings.Join(r.words[start:r.end], "")
			for _, keyword := range []string{phrase, strings.TrimSuffix(phrase, "map")} {
				r.kind = kindByKeyword[keyword]
				if r.kind != nil {
					return r
				}
			}
		}
	}
	// The keyword may be the end of a longer word, as in rocknormal. Short keywords would match by chance, so they are excluded,
	// except "ao".
	const minSuffixLength = 5
	for r.end = len(r.words); r.end > skipped; r.end-- {
		word := strings.TrimSuffix(r.words[r.end-1], "map")
		for start := 1; start < len(word); start++ {
			if keyword := word[start:]; kindByKeyword[keyword] != nil && (len(keyword) >= minSuffixLength || keyword == "ao") {
				r.kind = kindByKeyword[keyword]
				return r
			}
		}
	}
	return r
}

func (r mapFile) startsWith(words []string) bool {
	return len(r.words) >= len(words) && slices.Equal(r.words[:len(words)], words)
}

// setNameLength returns how many of a file's leading words are the set's name, which must not be read as a role even if it is
// Metal032. That is the longest prefix shared with maps of two different roles, or the whole name if another map's name extends
// it.
func (r mapFile) setNameLength(all []mapFile) int {
	whole := r.kindAfter[0]
	for count := len(r.words); count > 0; count-- {
		roles, isQualifier := map[role]bool{}, false // such as "detail" in a_detail_color, beside a_color
		for _, other := range all {
			if !other.startsWith(r.words[:count]) {
				isQualifier = isQualifier || other.startsWith(r.words[:count-1]) && other.kindAfter[count-1] != nil
			} else if kind := other.kindAfter[count]; kind != nil {
				roles[kind.role] = true
				if count == len(r.words) && kind == other.kindAfter[0] && (whole == nil || whole.role != kind.role) {
					return count
				}
			}
		}
		if len(roles) >= 2 && !isQualifier {
			return count
		}
	}
	return 0
}

// isSameMap reports whether two names differ only in size, format, or what follows the role.
func (r mapFile) isSameMap(other mapFile) bool {
	return slices.Equal(r.words[:r.end], other.words[:other.end]) && slices.Equal(wordsOf(path.Dir(r.file)), wordsOf(path.Dir(other.file)))
}
