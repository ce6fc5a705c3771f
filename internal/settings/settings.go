// Package settings derives parsing, validation and documentation from struct tags, so that
// a setting is declared once:
//
//	ErrorPx float64 `key:"error_px" range:"0.05,64" unit:"px" help:"Largest error on screen"`
//
// A struct field with a key is a group, and one with the key "." adds its fields to the enclosing group.
// A string field lists its values in a `oneof` tag, or has `file:"true"` if it is a path. A vector is an array or a struct of numbers
// with a range, which then applies to each, or a slice of one to four. A map is a setting for any name under its key.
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
	field    []int         // the way to it from the root
	table    reflect.Value // the map that value belongs in, if any
	name     string        // and its key there
}

// anyName ends the key of a map's setting.
const anyName = "NAME"

// Of lists the settings of the struct that root points to, with keys under a prefix.
func Of(prefix string, root any) []Setting {
	return collect(nil, prefix, nil, reflect.ValueOf(root).Elem())
}

func collect(list []Setting, prefix string, within []int, group reflect.Value) []Setting {
	for i := range group.NumField() {
		tag, value := group.Type().Field(i).Tag, group.Field(i)
		name, tagged := tag.Lookup("key")
		if !tagged {
			continue
		}
		key := strings.Trim(prefix+"."+name, ".")
		field := append(slices.Clip(within), i)
		limits, isNumber := tag.Lookup("range")
		if value.Kind() == reflect.Struct && !isNumber {
			list = collect(list, key, field, value)
			continue
		}
		s := Setting{Key: key, Unit: tag.Get("unit"), Help: tag.Get("help"), File: tag.Get("file") == "true", value: value, field: field}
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

// Nearest returns the candidate that is likeliest to have been meant: one that is a slip away,
// else one that has the same last name in another group, else the one that is the fewest edits away.
func Nearest(word string, candidates []string) string {
	const slip = 2 // edits
	word = strings.ToLower(word)
	best, edits := nearest(word, candidates)
	lastName := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	namesakes := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return lastName(c) != lastName(word) })
	if edits > slip && len(namesakes) > 0 {
		best, _ = nearest(word, namesakes)
	}
	return best
}

// nearest returns the candidate that the fewest single-letter edits turn word into.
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
