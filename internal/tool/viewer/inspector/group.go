package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// Group is the fields of one part of the scene.
type Group struct {
	Key    string      `json:"key"`
	Title  string      `json:"title"`
	Open   bool        `json:"open"` // until the user collapses it
	Maps   []Thumbnail `json:"maps"`
	Fields []Field     `json:"fields"`
}

// section is a group's title, and the first words of the keys that belong to it.
type section struct {
	title    string
	prefixes []string
}

// sections are in the inspector's order. A key that belongs to none of them gets a group of its own, at the end.
var sections = []section{
	{"Terrain", []string{"terrain"}}, {"Material", []string{"material", "materials"}}, {"Sun", []string{"sun"}},
	{"Sky and air", []string{"sky", "haze", "fog"}}, {"Wind", []string{"wind", "time"}}, {"Tessellation", []string{"tessellation", "culling"}},
	{"Camera", []string{"camera"}}, {"Picture", []string{"render", "wireframe", "ambient_occlusion", "shadows", "lightmap"}},
	{"Object", []string{"objects"}}, {"Scatter", []string{"scatter"}}, {"Light", []string{"lights"}},
}

// groupOf returns a key's group with that group's rank in the inspector's order, the key's name within the group,
// and the material that it belongs to, if any.
func (c *inspection) groupOf(key string) (group Group, name string, material *scenefile.Worn, rank int) {
	head, rest, _ := strings.Cut(key, ".")
	for i := range c.Materials {
		w := &c.Materials[i]
		if name, ok := strings.CutPrefix(key, w.Key+"."); ok && name != "name" {
			title := "Material"
			if named, ok := strings.CutPrefix(w.Key, "materials."); ok {
				title += ": " + named
			} else if owner, ok := strings.CutSuffix(w.Key, ".material"); ok {
				title += " of " + c.memberName(owner)
			}
			rank = 1
			if len(c.Materials) > 4 { // so many would push the other groups out of sight
				rank = len(sections)
			}
			return Group{Key: w.Key, Title: title}, name, w, rank
		}
	}
	for _, list := range []string{"terrain.layers.", "objects.", "scatter.", "lights."} {
		if tail, ok := strings.CutPrefix(key, list); ok {
			index, name, _ := strings.Cut(tail, ".")
			rank := slices.IndexFunc(sections, func(s section) bool { return s.prefixes[0] == head })
			return Group{Key: list + index, Title: labelOf(c.memberName(list + index))}, name, nil, rank
		}
	}
	for rank, s := range sections {
		if s.prefixes[0] == head {
			return Group{Key: head, Title: s.title}, rest, nil, rank
		} else if slices.Contains(s.prefixes, head) {
			return Group{Key: s.prefixes[0], Title: s.title}, key, nil, rank
		}
	}
	return Group{Key: head, Title: labelOf(head)}, rest, nil, len(sections)
}

// memberName turns objects.0 into its name, or else into "object 1".
func (c *inspection) memberName(member string) string {
	parts := strings.Split(member, ".")
	index, _ := strconv.Atoi(parts[len(parts)-1])
	return cmp.Or(c.values[member+".name"], strings.TrimSuffix(parts[len(parts)-2], "s")+" "+strconv.Itoa(index+1))
}
