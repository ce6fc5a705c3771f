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

// mapKind is what a file's name says that it holds.
type mapKind struct {
	endings string // each is one word of the name, or several run together
	role    role   // of the whole image
	packed  []role // of red, green, blue and alpha
	rank    int    // of two kinds that offer a role, the lower takes it

	smoothness      bool // its roughness is inverted
	openGL, directX bool
}

var mapKinds = []mapKind{
	{endings: "albedo basecolor basecolour basemap col color colour diff diffuse", role: roleAlbedo},
	{endings: "emission emissive emit emissioncolor emissivecolor", role: roleEmission},
	{endings: "gl ogl normalgl opengl glnormal openglnormal", role: roleNormal, openGL: true},
	{endings: "dx normaldx directx dxnormal directxnormal", role: roleNormal, directX: true, rank: 1},
	{endings: "nor norm normal normals nrm", role: roleNormal, rank: 2},
	{endings: "disp displace displacement height", role: roleHeight},
	{endings: "bump", role: roleHeight, rank: 9},
	{endings: "ao ambientocclusion occ occlusion", role: roleOcclusion},
	{endings: "rough roughness", role: roleRoughness},
	{endings: "gloss glossiness smoothness", role: roleRoughness, smoothness: true, rank: 1},
	{endings: "metal metallic metalness", role: roleMetallic},
	{endings: "opacity", role: roleOpacity},
	{endings: "alpha", role: roleOpacity, rank: 1},
	{endings: "detailalbedo detailbasecolor detailcolor detaildiffuse", role: roleDetailAlbedo},
	{endings: "detailnormal", role: roleDetailNormal},
	{endings: "detailmask", role: roleDetailMask},

	{endings: "albedotransparency basecoloralpha basecoloropacity", role: roleAlbedo, packed: []role{3: roleOpacity}, rank: 2},
	{endings: "arm orm occlusionroughnessmetallic", packed: []role{roleOcclusion, roleRoughness, roleMetallic}, rank: 2},
	{endings: "rma", packed: []role{roleRoughness, roleMetallic, roleOcclusion}, rank: 3},
	{endings: "mra mrao", packed: []role{roleMetallic, roleRoughness, roleOcclusion}, rank: 4},
	{endings: "mohs", packed: []role{roleMetallic, roleOcclusion, roleHeight, roleRoughness}, smoothness: true, rank: 5},
	{endings: "metallicroughness roughnessmetallic", packed: []role{1: roleRoughness, 2: roleMetallic}, rank: 6},
	{endings: "maskmap", packed: []role{roleMetallic, roleOcclusion, "", roleRoughness}, smoothness: true, rank: 7},
	{endings: "metallicsmoothness metallicgloss", packed: []role{0: roleMetallic, 3: roleRoughness}, smoothness: true, rank: 8},
	{endings: "specularsmoothness specularglossiness", packed: []role{3: roleRoughness}, smoothness: true, rank: 9},

	// Maps that downloads come with and that have no use here. roughao is Poly Haven's blend of the two.
	{endings: `anisotropy anisotropyrotation anisotropystrength bentnormal cavity coatcolor coatnormal coatroughness curvature idmask ior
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

var kindOfEnding = func() map[string]*mapKind {
	kinds := map[string]*mapKind{}
	for i := range mapKinds {
		for _, ending := range strings.Fields(mapKinds[i].endings) {
			kinds[ending] = &mapKinds[i]
		}
	}
	return kinds
}()

var (
	wordPattern = regexp.MustCompile(`\d+(?:[kK]|x\d+|-?[bB]its?)?|\p{Lu}+\p{Ll}*|\pL\p{Ll}*`)
	// A run of capitals gives its last to a following word, as in PBRColor.
	acronymPattern = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	formatPattern  = regexp.MustCompile(`^(\d+(k|x\d+|-?bits?)|256|512|1024|2048|4096|8192|png|jpe?g|tiff?|exr|webp|tga|bmp|dds)$`)
)

// wordsOf splits a name at punctuation, digits and capitals, and leaves out what tells only its size or format.
func wordsOf(name string) []string {
	words := wordPattern.FindAllString(acronymPattern.ReplaceAllString(name, "$1 $2"), -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return slices.DeleteFunc(words, formatPattern.MatchString)
}

// reading is a file's name, understood.
type reading struct {
	file  string
	words []string // of its base name
	kind  *mapKind // or nil
	end   int      // how many of the words lead up to and tell the kind

	kindAfter []*mapKind // what tell finds, for each number of words skipped
}

const longestPhrase = 5 // words, as in world space normal map with one to spare

// tell finds the kind in the last telling words after the first few, which are the set's own name.
func (r reading) tell(skipped int) reading {
	for r.end = len(r.words); r.end > skipped; r.end-- {
		for start := max(skipped, r.end-longestPhrase); start < r.end; start++ {
			phrase := strings.Join(r.words[start:r.end], "")
			for _, ending := range []string{phrase, strings.TrimSuffix(phrase, "map")} {
				if r.kind = kindOfEnding[ending]; r.kind != nil {
					return r
				}
			}
		}
	}
	// A name may be one word, as rocknormal is. Most short endings would turn up by chance.
	const shortest = 5
	for r.end = len(r.words); r.end > skipped; r.end-- {
		word := strings.TrimSuffix(r.words[r.end-1], "map")
		for start := 1; start < len(word); start++ {
			if ending := word[start:]; kindOfEnding[ending] != nil && (len(ending) >= shortest || ending == "ao") {
				r.kind = kindOfEnding[ending]
				return r
			}
		}
	}
	return r
}

func (r reading) startsWith(words []string) bool {
	return len(r.words) >= len(words) && slices.Equal(r.words[:len(words)], words)
}

// ownName returns how many of a file's words are the set's name, which tells no role even if it is Metal032:
// the most that it shares with maps of two different roles, or all of them if a map's name only adds to them.
func (r reading) ownName(all []reading) int {
	whole := r.kindAfter[0]
	for count := len(r.words); count > 0; count-- {
		roles, isQualifier := map[role]bool{}, false // as detail is, in a_detail_color beside a_color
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

// sameMap reports whether two names differ only in size, format, or what follows the role.
func (r reading) sameMap(other reading) bool {
	return slices.Equal(r.words[:r.end], other.words[:other.end]) && slices.Equal(wordsOf(path.Dir(r.file)), wordsOf(path.Dir(other.file)))
}
