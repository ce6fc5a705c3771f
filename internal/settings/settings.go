// Package settings derives parsing, validation, documentation and the inspector's fields from struct tags, so that
// a setting is one struct field and nothing else:
//
//	ErrorPx float64 `key:"error_px" range:"0.05,64" unit:"px" when:"mode=error" help:"Largest error on screen"`
//
// [Of] lists the settings of a struct, each bound to its field.
//
// # Types
//
// A field of struct type with a key is a group, and one with the key "." adds its fields to the enclosing group.
// A string field lists its values in a `oneof` tag, or has `file:"true"` if it is a path. A vector is an array or a struct
// of numbers, or a slice of one to four; its range applies to each number. A map is a setting for any name under its key.
//
// # When a setting applies
//
// A `when` tag says under which condition the setting has an effect, and the inspector hides it otherwise.
// It is a list of these terms, joined by && and || with Go's precedence:
//
//	mode=steep,relief   another setting has one of these values; its key is relative to the same struct as the `key` tag
//	mode!=off           it has none of them; "source!=" means that source is not empty
//	$terrain            a fact about the scene that no setting tells; internal/tool/viewer/inspector/facts.go lists them
//	!$sky_image         the fact is false
//
// The tag `level:"advanced"` puts a setting behind the inspector's "more".
//
// On a group, both tags apply to every setting in it. A setting's own `when` must then be true as well,
// and its own `level:"basic"` overrides the group's level.
package settings

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Setting is one value inside a settings struct.
type Setting struct {
	Key      string
	Unit     string
	Help     string
	Choices  []string
	File     bool // the value is a path
	Min, Max float64
	value    reflect.Value
	field    []int         // index path from the root struct, for [reflect.Value.FieldByIndex]
	table    reflect.Value // the map that value belongs in, if any
	name     string        // the key of value in that map
	usage
}

// usage is what the `when` and `level` tags of a setting and of the groups around it say.
type usage struct {
	when     []whenTag // all must be true
	advanced bool
}

// with adds the tags of a field, in a struct whose keys are under prefix.
func (u usage) with(prefix string, tag reflect.StructTag) usage {
	if text, ok := tag.Lookup("when"); ok {
		u.when = append(slices.Clip(u.when), whenTag{strings.TrimPrefix(prefix+".", "."), text})
	}
	switch level := tag.Get("level"); level {
	case "":
	case "basic", "advanced":
		u.advanced = level == "advanced"
	default:
		panic(fmt.Sprintf("setting %s: malformed level tag %q", tag.Get("key"), level))
	}
	return u
}

// anyName ends the key of a map's setting.
const anyName = "NAME"

// Of lists the settings of the struct that root points to, with keys under a prefix.
func Of(prefix string, root any) []Setting {
	return collect(nil, prefix, nil, usage{}, reflect.ValueOf(root).Elem())
}

func collect(list []Setting, prefix string, within []int, inherited usage, group reflect.Value) []Setting {
	for i := range group.NumField() {
		tag, value := group.Type().Field(i).Tag, group.Field(i)
		name, tagged := tag.Lookup("key")
		if !tagged {
			continue
		}
		key := strings.Trim(prefix+"."+name, ".")
		field, own := append(slices.Clip(within), i), inherited.with(prefix, tag)
		limits, isNumber := tag.Lookup("range")
		if value.Kind() == reflect.Struct && !isNumber {
			list = collect(list, key, field, own, value)
			continue
		}
		s := Setting{Key: key, Unit: tag.Get("unit"), Help: tag.Get("help"), File: tag.Get("file") == "true", value: value, field: field, usage: own}
		if value.Kind() == reflect.Map {
			s.Key, s.table, s.value = key+"."+anyName, value, reflect.New(value.Type().Elem()).Elem()
		}
		if choices, ok := tag.Lookup("oneof"); ok {
			s.Choices = strings.Split(choices, ",")
		}
		if isNumber {
			if _, err := fmt.Sscanf(limits, "%g,%g", &s.Min, &s.Max); err != nil {
				panic(fmt.Sprintf("setting %s: malformed range tag %q", key, limits))
			}
		}
		list = append(list, s)
	}
	return list
}

// Moved returns the setting with the prefix from of its key replaced by to, as when a collection reuses a group's
// settings for its members. Its conditions move with it. Each prefix is empty or ends in a dot.
func (s Setting) Moved(from, to string) Setting {
	s.Key, s.when = to+strings.TrimPrefix(s.Key, from), slices.Clone(s.when)
	for i, w := range s.when {
		s.when[i].scope = to + strings.TrimPrefix(w.scope, from)
	}
	return s
}

// Name returns the end of the key of a map's setting, which is its key in the map. Other settings have none.
func (s Setting) Name() string { return s.name }

// Lookup returns the setting with a key.
func Lookup(list []Setting, key string) (Setting, bool) {
	for _, s := range list {
		if !s.table.IsValid() {
			if s.Key == key {
				return s, true
			}
		} else if name, ok := strings.CutPrefix(key, strings.TrimSuffix(s.Key, anyName)); ok && name != "" {
			s.Key, s.name = key, name
			return s, true
		}
	}
	return Setting{}, false
}

// Find returns the setting with a key, or an error that names the nearest one.
func Find(list []Setting, key string) (Setting, error) {
	if s, ok := Lookup(list, key); ok {
		return s, nil
	}
	keys := make([]string, len(list))
	for i, s := range list {
		keys[i] = s.Key
	}
	return Setting{}, fmt.Errorf("there is no setting %q; the nearest is %s", key, Nearest(key, keys))
}

// Nearest returns the candidate that a mistyped key most likely means: one within two edits, else one with the same
// last part in another group, else the one that is the fewest edits away.
func Nearest(word string, candidates []string) string {
	const maxTypoEdits = 2
	word = strings.ToLower(word)
	best, edits := nearest(word, candidates)
	lastName := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	namesakes := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return lastName(c) != lastName(word) })
	if edits > maxTypoEdits && len(namesakes) > 0 {
		best, _ = nearest(word, namesakes)
	}
	return best
}

// nearest returns the candidate with the smallest Levenshtein distance from word (Wagner and Fischer, 1974).
func nearest(word string, candidates []string) (best string, least int) {
	least = -1
	for _, candidate := range candidates {
		row := make([]int, len(candidate)+1)
		for j := range row {
			row[j] = j
		}
		for i := range len(word) {
			diagonal := row[0]
			row[0]++
			for j := range len(candidate) {
				if word[i] != candidate[j] {
					diagonal++
				}
				diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
			}
		}
		if edits := row[len(candidate)]; least < 0 || edits < least {
			best, least = candidate, edits
		}
	}
	return best, least
}
