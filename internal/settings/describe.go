package settings

import (
	"reflect"
	"slices"
	"strconv"
)

// Description is a setting's declaration and its value, as plain data.
type Description struct {
	Key, Unit, Help string
	Choices         []string
	Min, Max        float64 // limits of each number

	Bool, File, Whole bool      // the value is true or false, a path, or whole numbers
	Value             string    // as --set takes it
	Numbers           []float64 // the value of a number or a vector

	usage
}

// Describe returns the setting's declaration and its current value.
func (s Setting) Describe() Description {
	d := Description{
		Key: s.Key, Unit: s.Unit, Help: s.Help, Choices: s.Choices, Min: s.Min, Max: s.Max,
		Bool: s.value.Kind() == reflect.Bool, File: s.File, Value: s.String(), usage: s.usage,
	}
	for _, v := range s.numbers() {
		d.Numbers, d.Whole = append(d.Numbers, numberIn(v)), v.CanInt()
	}
	return d
}

// IsAdvanced reports whether the nearest `level` tag of a setting or of a group around it is "advanced".
// It is no method because package scenefile exports [Description].
func IsAdvanced(d Description) bool { return d.advanced }

// canBe reports whether Value could be exactly some text.
func (d Description) canBe(text string) bool {
	switch {
	case d.Bool:
		return text == "true" || text == "false"
	case d.Choices != nil:
		return slices.Contains(d.Choices, text)
	case d.Numbers != nil:
		number, err := strconv.ParseFloat(text, 64)
		return err == nil && len(d.Numbers) == 1 && format(number) == text && number >= d.Min && number <= d.Max
	}
	return true
}

// With returns a copy of the setting that belongs to no struct and has another value, which must be valid.
func (s Setting) With(text string) Setting {
	s.value, s.table = reflect.New(s.value.Type()).Elem(), reflect.Value{}
	_ = s.parse(text)
	return s
}

// BoundTo returns the setting with its own declaration, but the struct field of another.
func (s Setting) BoundTo(other Setting) Setting {
	s.value = other.value
	return s
}

// IsTable reports whether the setting is a map's, and stands for any name under its key.
func (s Setting) IsTable() bool { return s.table.IsValid() && s.name == "" }
