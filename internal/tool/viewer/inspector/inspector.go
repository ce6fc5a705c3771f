// Package inspector turns the shown scene's settings into groups of fields, which each front end draws with its own controls.
//
// Everything comes from the settings' struct tags (see package settings): a field's kind, limits and help, whether it applies
// to this scene, and whether it is advanced. This package adds the facts that `when` tags can ask about, slider ranges and thumbnails.
package inspector

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"
	"weak"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// Inspector caches the groups of the shown scene.
type Inspector struct {
	loader *document.Loader
	camera *input.Camera
	view   *input.View

	groups     []Group // nil if they are out of date
	revision   int
	thumbnails thumbnailCache

	// sliders has each source's sliders by key, so that a slider keeps its range while that source is in the history.
	sliders map[weak.Pointer[document.Source]]map[string]Slider
}

// New returns an inspector of whatever a loader shows.
func New(loader *document.Loader, camera *input.Camera, view *input.View) *Inspector {
	return &Inspector{loader: loader, camera: camera, view: view, sliders: map[weak.Pointer[document.Source]]map[string]Slider{}}
}

// Invalidate has the groups made again when they are next asked for.
func (in *Inspector) Invalidate() { in.groups, in.revision = nil, in.revision+1 }

// Revision increases whenever the groups may have changed.
func (in *Inspector) Revision() int { return in.revision }

// Groups returns the settings that apply to the scene, and any others that the user has changed. The caller must not modify them.
func (in *Inspector) Groups() []Group {
	if b := in.loader.Shown(); in.groups == nil && b != nil {
		in.groups = in.inspect(b)
	}
	return in.groups
}

// inspection is the scene that is being inspected.
type inspection struct {
	*document.Built
	view   scarp.View
	values map[string]string // the value in force of each setting, given or not
}

func (in *Inspector) inspect(b *document.Built) (groups []Group) {
	c := &inspection{b, in.view.Current(), map[string]string{}}
	for _, s := range b.Settings {
		c.values[s.Key] = s.Value
	}
	given, base, scale, sliders := document.Values(b.Doc), document.Values(b.Base), scaleOf(b.Scene), in.slidersOf(b.Source)
	ranks, fields := map[string]int{}, map[string]Field{}
	for _, s := range b.Settings {
		group, name, material, rank := c.groupOf(s.Key)
		f := fieldOf(s, name)
		f.Given, f.Advanced = given[s.Key] != base[s.Key], settings.IsAdvanced(s) && given[s.Key] == ""
		applies := settings.Applies(s, subject{c, strings.TrimSuffix(s.Key, name), material})
		if !applies && !f.Given || len(f.Choices) == 1 {
			continue
		}
		in.complete(&f, b)
		if f.Numbers != nil {
			if _, known := sliders[f.Key]; !known {
				sliders[f.Key] = sliderFor(f, f.Numbers, scale)
			}
			f.Slider = sliders[f.Key]
		}
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Key == group.Key })
		if i < 0 {
			if material != nil {
				group.Maps = in.thumbnails.of(material.Material.Textures)
			}
			i, groups, ranks[group.Key] = len(groups), append(groups, group), rank
		}
		groups[i].Fields, fields[f.Key] = append(groups[i].Fields, f), f
		if key := "material." + name; material != nil && fields[key].Key == "" { // a lesson's material keys set all materials at once
			f.Key, f.Given = key, given[key] != base[key]
			fields[key] = f
		}
	}
	in.thumbnails.sweep()
	sort.SliceStable(groups, func(i, j int) bool { return ranks[groups[i].Key] < ranks[groups[j].Key] })
	if lesson := lessonOf(b.Source.Example.Try, fields); lesson.Fields != nil {
		return slices.Insert(groups, 0, lesson)
	}
	groups[0].Open = true
	return groups
}

// lessonOf returns the group of the settings that a gallery example suggests trying.
func lessonOf(keys []string, fields map[string]Field) Group {
	lesson := Group{Key: "lesson", Title: "Try this", Open: true}
	for _, key := range keys {
		if f, ok := fields[key]; ok {
			f.Advanced = false
			if strings.HasPrefix(key, "sun.") { // "Azimuth" alone is unclear outside its group
				f.Label = labelOf(key)
			}
			lesson.Fields = append(lesson.Fields, f)
		}
	}
	return lesson
}

// complete adds what a setting's declaration cannot know, such as where the interactive camera is.
func (in *Inspector) complete(f *Field, b *document.Built) {
	camera := in.camera.Current()
	switch {
	case f.Key == "camera.eye":
		f.Numbers = []float64{camera.Eye.X, camera.Eye.Y, camera.Eye.Z}
	case f.Key == "camera.target":
		f.Numbers = []float64{camera.Target.X, camera.Target.Y, camera.Target.Z}
	case f.Key == "camera.span":
		f.Numbers = []float64{camera.Span}
	case f.Key == "camera.name":
		f.Label, f.Kind, f.Choices = "Saved camera", Choice, b.Doc.Cameras()
	case f.Help == "Likewise": // which makes sense only in the reference's table
		f.Help = "An image that takes this role"
	}
	if f.Numbers != nil {
		f.Value = document.FormatNumbers(f.Numbers...)
	}
}

func (in *Inspector) slidersOf(source *document.Source) map[string]Slider {
	key := weak.Make(source)
	if in.sliders[key] == nil {
		maps.DeleteFunc(in.sliders, func(key weak.Pointer[document.Source], _ map[string]Slider) bool { return key.Value() == nil })
		in.sliders[key] = map[string]Slider{}
	}
	return in.sliders[key]
}

func scaleOf(scene *scarp.Scene) sceneScale {
	if t := scene.Terrain; t != nil {
		low, high := t.Altitudes()
		return sceneScale{max(t.Extent()), low / cmp.Or(t.Exaggeration, 1), high / cmp.Or(t.Exaggeration, 1)}
	}
	// Half the distance of the scene's own camera stands in for the objects' size.
	return sceneScale{size: math.Max(scene.Camera.Target.Sub(scene.Camera.Eye).Len()/2, 1e-6)}
}
