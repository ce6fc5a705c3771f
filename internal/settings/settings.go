// Package settings derives parsing, validation and documentation from struct tags, so that
// a setting is declared once:
//
//	ErrorPx float64 `key:"error_px" range:"0.05,64" unit:"px" help:"Largest error on screen"`
//
// A struct field with a key is a group, and one with the key "." adds its fields to the enclosing group.
// A string field lists its values in a `oneof` tag, or has `file:"true"` if it is a path. A vector is an array or a struct of numbers
// with a range, which then applies to each.
package settings

import (
	"fmt"
	"reflect"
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
}

// Of lists the settings of the struct that root points to, with keys under a prefix.
func Of(prefix string, root any) []Setting {
	return collect(nil, prefix, reflect.ValueOf(root).Elem())
}

func collect(list []Setting, prefix string, group reflect.Value) []Setting {
	for i := range group.NumField() {
		tag, value := group.Type().Field(i).Tag, group.Field(i)
		name, tagged := tag.Lookup("key")
		if !tagged {
			continue
		}
		key := strings.Trim(prefix+"."+name, ".")
		limits, isNumber := tag.Lookup("range")
		if value.Kind() == reflect.Struct && !isNumber {
			list = collect(list, key, value)
			continue
		}
		s := Setting{Key: key, Unit: tag.Get("unit"), Help: tag.Get("help"), File: tag.Get("file") == "true", value: value}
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

// Validate returns an error for the first setting of root that is out of range.
func Validate(prefix string, root any) error {
	for _, s := range Of(prefix, root) {
		if err := s.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Find returns the setting with a key, or an error that names the nearest one.
func Find(list []Setting, key string) (Setting, error) {
	keys := make([]string, len(list))
	for i, s := range list {
		if s.Key == key {
			return s, nil
		}
		keys[i] = s.Key
	}
	return Setting{}, fmt.Errorf("there is no setting %q; the nearest is %s", key, nearest(key, keys))
}

// nearest returns the candidate that the fewest single-letter edits turn word into.
func nearest(word string, candidates []string) (best string) {
	least := -1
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
	return best
}
