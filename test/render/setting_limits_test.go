package render_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/scenefile"
)

var everyExtreme = flag.Bool("every-extreme", false, "draw each setting at its limits alone, and not only in random groups")

var (
	nan, inf      = math.NaN(), math.Inf(1)
	invalidFloats = []float64{nan, inf, -inf, 1e300, -1e300}
)

// numberField is a numeric field of a scene. A vector that is one setting has several parts.
type numberField struct {
	name   string
	parts  []reflect.Value
	limits []float64 // from the field's range tag; nil if it has none
}

func (n numberField) set(value float64) {
	for _, part := range n.parts {
		if part.CanFloat() {
			part.SetFloat(value)
		} else {
			part.SetInt(int64(value))
		}
	}
}

// numberFieldsIn finds every exported number that is reachable from a value, except those in images and meshes.
func numberFieldsIn(v reflect.Value, name string, tag reflect.StructTag) (found []numberField) {
	switch {
	case v.Type() == reflect.TypeFor[*mesh.Mesh]():
	case v.CanFloat() || v.CanInt():
		found = []numberField{{name: name, parts: []reflect.Value{v}}}
	case v.Kind() == reflect.Pointer && !v.IsNil() && v.Type() != reflect.TypeFor[*material.Set]():
		found = numberFieldsIn(v.Elem(), name, "")
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		for i := range v.Len() {
			found = append(found, numberFieldsIn(v.Index(i), fmt.Sprintf("%s[%d]", name, i), "")...)
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				found = append(found, numberFieldsIn(value, name+"."+field.Name, field.Tag)...)
			}
		}
	}
	whole := numberField{name: name, limits: make([]float64, 2)}
	if _, err := fmt.Sscanf(tag.Get("range"), "%g,%g", &whole.limits[0], &whole.limits[1]); err != nil {
		return found
	}
	for _, n := range found {
		whole.parts = append(whole.parts, n.parts...)
	}
	return []numberField{whole}
}

func numberFieldsOf(scene *scarp.Scene) []numberField {
	return numberFieldsIn(reflect.ValueOf(scene), "Scene", "")
}

func TestNonFiniteAndHugeNumbersAreRefused(t *testing.T) {
	fresh, r := featureRichScene(t)
	full := func() *scarp.Scene {
		s, eye, target := fresh(), v3(1, 5, 1), v3(0, 0, 0)
		s.Camera.DetailEye, s.Camera.DetailTarget = &eye, &target
		return s
	}
	numbers := numberFieldsOf(full())
	for i, n := range numbers {
		values := invalidFloats
		if !n.parts[0].CanFloat() {
			values = []float64{1 << 62, -1 << 62}
		}
		for part := range n.parts {
			for _, value := range values {
				scene := full()
				numberField{parts: numberFieldsOf(scene)[i].parts[part:][:1]}.set(value)
				if what := fmt.Sprint(n.name, " = ", value); scene.Validate() == nil {
					t.Errorf("%s is valid", what)
				} else if part == 0 && checkFiniteOrRefused(t, r, scene, what) == nil {
					t.Errorf("%s is drawn", what)
				}
			}
		}
	}
	if len(numbers) < 150 {
		t.Errorf("only %d numbers were found", len(numbers))
	}
}

func TestNonFiniteAndHugeSettingsAreRefusedByName(t *testing.T) {
	for _, s := range scenefile.Settings() {
		for _, word := range []string{"NaN", "inf", "-Inf", "1e300", "-1e300", "1e999", ""} {
			if s.Min == s.Max {
				break
			}
			set := s.Key + "=" + strings.Join(slices.Repeat([]string{word}, max(len(s.Numbers), 1)), ",")
			if _, err := scenefile.Open("shape:box", []string{set}); !errors.As(err, new(scenefile.SettingError)) || !strings.Contains(err.Error(), s.Key) {
				t.Errorf("%s: %v", set, err)
			}
		}
	}
}

// extremes returns the ends of a range, and 0 and values close to 0 if the range includes them.
func extremes(low, high float64, integer bool) []float64 {
	values := []float64{low, high}
	if low < 0 && high > 0 {
		values = append(values, 0)
	}
	if low <= 0 && high > 0 && !integer {
		values = append(values, 1e-30, 1e-300)
	}
	return values
}

func TestSettingsAtTheirLimits(t *testing.T) {
	// The maxima of these only multiply the work, so they are left to the tests of their features.
	costly := []string{"Scene.Render.Samples", "Scene.Shadows.Resolution", "Scene.Tessellation.Budget"}
	type change struct {
		index int
		value float64
	}
	fresh, r := featureRichScene(t)
	var changes []change
	for i, n := range numberFieldsOf(fresh()) {
		if n.limits != nil && !strings.Contains(n.name, "Layers[1].Material") {
			for _, value := range extremes(n.limits[0], n.limits[1], n.parts[0].CanInt()) {
				if value != n.limits[1] || !slices.Contains(costly, n.name) {
					changes = append(changes, change{i, value})
				}
			}
		}
	}
	group := 8
	if *everyExtreme {
		group = 1
	} else {
		rand.New(rand.NewPCG(1, 9)).Shuffle(len(changes), reflect.Swapper(changes))
	}
	drawn := 0
	for batch := range slices.Chunk(changes, group) {
		scene, what := fresh(), ""
		numbers := numberFieldsOf(scene)
		for _, c := range batch {
			numbers[c.index].set(c.value)
			what += fmt.Sprintf("%s = %g; ", numbers[c.index].name, c.value)
		}
		if err := checkFiniteOrRefused(t, r, scene, what); err != nil {
			t.Log(what, err)
		} else {
			drawn += len(batch)
		}
	}
	if drawn < len(changes)*3/4 {
		t.Errorf("only %d of %d values were drawn", drawn, len(changes))
	}
}

// These keys control how files are loaded, so they are not fields of a scene.
func TestLoadingSettingsAtTheirLimits(t *testing.T) {
	fresh, r := featureRichScene(t)
	sceneFields := settings.Of("", fresh())
	for _, s := range scenefile.Settings() {
		_, inScene := settings.Lookup(sceneFields, s.Key)
		if s.Min == s.Max || inScene || strings.Contains(s.Key, "material") || !strings.HasPrefix(s.Key, "objects.") && !strings.HasPrefix(s.Key, "mesh.") {
			continue
		}
		for _, value := range extremes(s.Min, s.Max, s.Whole) {
			set := fmt.Sprint(s.Key, "=", value)
			if scene, _, err := scenefile.Load("shape:box", []string{set, "tessellation.budget=3000", "shadows.resolution=32"}); err != nil {
				t.Log(set, ": ", err)
			} else if err := checkFiniteOrRefused(t, r, scene, set); err != nil {
				t.Errorf("%s loads, and then: %v", set, err)
			}
		}
	}
}
