package settings

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// maxSliceLength is the most numbers in a slice setting: those of a WGSL vec4f.
const maxSliceLength = 4

// count returns how many numbers the setting has: one for a scalar, none for a bool or a string.
func (s Setting) count() int {
	switch s.value.Kind() {
	case reflect.Bool, reflect.String:
		return 0
	case reflect.Array, reflect.Slice:
		return s.value.Len()
	case reflect.Struct:
		return s.value.NumField()
	}
	return 1
}

func (s Setting) part(i int) reflect.Value {
	switch s.value.Kind() {
	case reflect.Array, reflect.Slice:
		return s.value.Index(i)
	case reflect.Struct:
		return s.value.Field(i)
	}
	return s.value
}

func (s Setting) numbers() (parts []reflect.Value) {
	for i := range s.count() {
		parts = append(parts, s.part(i))
	}
	return parts
}

func numberIn(v reflect.Value) float64 {
	if v.CanInt() {
		return float64(v.Int())
	}
	return v.Float()
}

func format(number float64) string {
	if number >= 1e15 || number <= -1e15 { // too many zeros to count
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// String returns the value as [Setting.Set] takes it.
func (s Setting) String() string {
	var parts []string
	for _, v := range s.numbers() {
		parts = append(parts, format(numberIn(v)))
	}
	if parts == nil && s.value.Kind() != reflect.Slice {
		return fmt.Sprint(s.value.Interface())
	}
	return strings.Join(parts, ",")
}

// Allowed describes the values that the setting takes.
func (s Setting) Allowed() string {
	switch {
	case s.value.Kind() == reflect.Bool:
		return "true, false"
	case s.Choices != nil:
		return strings.Join(s.Choices, ", ")
	case s.File:
		return "a path"
	case s.value.Kind() == reflect.String:
		return "text"
	}
	return strings.TrimSpace(format(s.Min) + " to " + format(s.Max) + " " + s.Unit)
}

// Check returns an error if the value is not allowed.
func (s Setting) Check() error {
	if s.Choices != nil && !slices.Contains(s.Choices, s.value.String()) {
		return fmt.Errorf("%s: %q is not one of %s; the nearest is %s", s.Key, s.value.String(), s.Allowed(), Nearest(s.value.String(), s.Choices))
	}
	for _, v := range s.numbers() {
		if err := s.checkNumber(numberIn(v)); err != nil {
			return err
		}
	}
	return nil
}

func (s Setting) checkNumber(number float64) error {
	if number >= s.Min && number <= s.Max { // false for NaN
		return nil
	}
	return fmt.Errorf("%s: %g is outside %s", s.Key, number, s.Allowed())
}

// Set parses and checks a value, and changes nothing if it is refused.
// A vector is written a,b,c; one number fills all of an array.
func (s Setting) Set(text string) error {
	trial := s
	trial.value = reflect.New(s.value.Type()).Elem()
	if err := trial.parse(text); err != nil {
		return err
	}
	s.value.Set(trial.value)
	if s.table.IsValid() {
		if s.table.IsNil() {
			s.table.Set(reflect.MakeMap(s.table.Type()))
		}
		s.table.SetMapIndex(reflect.ValueOf(s.name), s.value)
	}
	return nil
}

func (s Setting) parse(text string) error {
	switch s.value.Kind() {
	case reflect.String:
		s.value.SetString(text)
		return s.Check()
	case reflect.Bool:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("%s: %q is not true or false", s.Key, text)
		}
		s.value.SetBool(on)
		return nil
	}
	words := strings.Split(text, ",")
	if s.value.Kind() == reflect.Slice {
		s.value.Set(reflect.MakeSlice(s.value.Type(), min(len(words), maxSliceLength), maxSliceLength))
	}
	parts := s.numbers()
	if len(words) == 1 && s.value.Kind() == reflect.Array {
		words = slices.Repeat(words, len(parts))
	}
	if len(words) != len(parts) {
		return fmt.Errorf("%s: %q has %d comma-separated parts, not %d", s.Key, text, len(words), len(parts))
	}
	for i, word := range words {
		number, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return fmt.Errorf("%s: %q is not a number", s.Key, word)
		}
		if err := s.checkNumber(number); err != nil {
			return err
		}
		switch {
		case !parts[i].CanInt():
			parts[i].SetFloat(number)
		case number == math.Trunc(number):
			parts[i].SetInt(int64(number))
		default:
			return fmt.Errorf("%s: %q is not a whole number", s.Key, word)
		}
	}
	return nil
}
