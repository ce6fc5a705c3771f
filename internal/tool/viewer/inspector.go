package viewer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/scenefile"
)

// Group is the fields of one part of the scene.
type Group struct {
	Key    string      `json:"key"`
	Title  string      `json:"title"`
	Open   bool        `json:"open"` // at first
	Maps   []Thumbnail `json:"maps"`
	Fields []Field     `json:"fields"`
}

// section is a group, and the first words of the keys that it takes.
type section struct {
	title string
	heads []string
}

// sections are in the inspector's order. A key that none of them takes gets a group of its own, at the end.
var sections = []section{
	{"Terrain", []string{"terrain"}}, {"Material", []string{"material", "materials"}}, {"Sun", []string{"sun"}},
	{"Sky and air", []string{"sky", "haze", "fog"}}, {"Tessellation", []string{"tessellation", "culling"}},
	{"Camera", []string{"camera"}}, {"Picture", []string{"render", "wireframe", "ambient_occlusion", "shadows", "lightmap"}},
	{"Object", []string{"objects"}}, {"Light", []string{"lights"}},
}

func (v *Viewer) inspectAgain() { v.groups, v.revision = nil, v.revision+1 }

// Inspector returns the settings that apply to the scene as it is. The caller must not change them.
func (v *Viewer) Inspector() []Group {
	if v.groups == nil && v.shown != nil {
		v.groups = v.inspect(v.shown)
	}
	return v.groups
}

func (v *Viewer) inspect(b *built) (groups []Group) {
	c := newContext(b, v.view)
	given, base, in := valuesOf(b.doc), valuesOf(b.base), sizesOf(b)
	lesson := Group{Key: "lesson", Title: "Try this", Open: true}
	ranks, fields := map[string]int{}, map[string]Field{}
	for _, s := range b.Settings {
		group, name, worn, rank := c.place(s.Key)
		f := fieldOf(s, name)
		if !settings.Applies(s, subject{c, strings.TrimSuffix(s.Key, name), worn}) && given[s.Key] == base[s.Key] || len(f.Choices) == 1 {
			continue
		}
		v.complete(&f, b)
		f.Given, f.Advanced = given[s.Key] != base[s.Key], settings.IsAdvanced(s) && given[s.Key] == ""
		if f.Numbers != nil {
			f.Slider = b.origin.slider(f, in)
		}
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Key == group.Key })
		if i < 0 {
			if worn != nil {
				group.Maps = v.thumbs.of(worn.Material.Textures)
			}
			i, groups, ranks[group.Key] = len(groups), append(groups, group), rank
		}
		groups[i].Fields, fields[f.Key] = append(groups[i].Fields, f), f
		if key := "material." + name; worn != nil && fields[key].Key == "" { // a lesson speaks of all materials at once
			f.Key, f.Given = key, given[key] != base[key]
			fields[key] = f
		}
	}
	v.thumbs.sweep()
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(ranks[a.Key], ranks[b.Key]) })
	for _, key := range b.origin.example.try {
		if f, ok := fields[key]; ok {
			if f.Advanced = false; strings.HasPrefix(key, "sun.") {
				f.Label = labelOf(key)
			}
			lesson.Fields = append(lesson.Fields, f)
		}
	}
	if lesson.Fields != nil {
		return slices.Insert(groups, 0, lesson)
	}
	groups[0].Open = true
	return groups
}

// complete adds to a field what the declarations do not know.
func (v *Viewer) complete(f *Field, b *built) {
	eye, target := v.camera.Eye, v.camera.Target
	switch {
	case f.Key == "camera.eye":
		f.Numbers = []float64{eye.X, eye.Y, eye.Z}
	case f.Key == "camera.target":
		f.Numbers = []float64{target.X, target.Y, target.Z}
	case f.Key == "camera.span":
		f.Numbers = []float64{v.camera.Span}
	case f.Key == "camera.name":
		f.Label, f.Kind, f.Choices = "Saved camera", Choice, b.doc.Cameras()
	case f.Help == "Likewise":
		f.Help = "An image that takes this role"
	}
	if f.Numbers != nil {
		f.Value = join(f.Numbers...)
	}
}

// slider returns a field's slider, which stays the same for as long as its input is open.
func (o *origin) slider(f Field, in sizes) Slider {
	if _, known := o.sliders[f.Key]; !known {
		if o.sliders == nil {
			o.sliders = map[string]Slider{}
		}
		o.sliders[f.Key] = sliderFor(f, f.Numbers, in)
	}
	return o.sliders[f.Key]
}

func sizesOf(b *built) sizes {
	if t := b.Scene.Terrain; t != nil {
		low, high := t.Altitudes()
		return sizes{max(t.Extent()), low / cmp.Or(t.Exaggeration, 1), high / cmp.Or(t.Exaggeration, 1)}
	}
	camera := b.Scene.Camera
	return sizes{whole: math.Max(camera.Target.Sub(camera.Eye).Len()/2, 1e-6)}
}

// place returns a key's group with its rank, its name within that, and the material that it belongs to, if any.
func (c *context) place(key string) (group Group, name string, worn *scenefile.Worn, rank int) {
	head, rest, _ := strings.Cut(key, ".")
	for i := range c.Materials {
		w := &c.Materials[i]
		if name, ok := strings.CutPrefix(key, w.Key+"."); ok && name != "name" {
			title := "Material"
			if named, ok := strings.CutPrefix(w.Key, "materials."); ok {
				title += ": " + named
			} else if wearer, ok := strings.CutSuffix(w.Key, ".material"); ok {
				title += " of " + c.memberName(wearer)
			}
			if rank = 1; len(c.Materials) > 4 { // so many would push the rest out of sight
				rank = len(sections)
			}
			return Group{Key: w.Key, Title: title}, name, w, rank
		}
	}
	for _, list := range []string{"terrain.layers.", "objects.", "lights."} {
		if tail, ok := strings.CutPrefix(key, list); ok {
			index, name, _ := strings.Cut(tail, ".")
			rank := slices.IndexFunc(sections, func(s section) bool { return s.heads[0] == head })
			return Group{Key: list + index, Title: labelOf(c.memberName(list + index))}, name, nil, rank
		}
	}
	for rank, s := range sections {
		if s.heads[0] == head {
			return Group{Key: head, Title: s.title}, rest, nil, rank
		} else if slices.Contains(s.heads, head) {
			return Group{Key: s.heads[0], Title: s.title}, key, nil, rank
		}
	}
	return Group{Key: head, Title: labelOf(head)}, rest, nil, len(sections)
}

// memberName turns objects.0 into its name, or else into "object 1".
func (c *context) memberName(member string) string {
	parts := strings.Split(member, ".")
	index, _ := strconv.Atoi(parts[len(parts)-1])
	return cmp.Or(c.values[member+".name"], strings.TrimSuffix(parts[len(parts)-2], "s")+" "+strconv.Itoa(index+1))
}
