package settings

import "reflect"

// Description is a setting's declaration and its value, as plain data.
type Description struct {
	Key, Unit, Help string
	Choices         []string
	Min, Max        float64 // of each number

	Bool, File, Whole bool      // the value is true or false, a path, or whole numbers
	Value             string    // as --set takes it
	Numbers           []float64 // that it is made of, if any
}

// Describe returns the setting as it is now.
func (s Setting) Describe() Description {
	d := Description{
		Key: s.Key, Unit: s.Unit, Help: s.Help, Choices: s.Choices, Min: s.Min, Max: s.Max,
		Bool: s.value.Kind() == reflect.Bool, File: s.File, Value: s.String(),
	}
	for _, v := range s.numbers() {
		d.Numbers, d.Whole = append(d.Numbers, numberIn(v)), v.CanInt()
	}
	return d
}

// With returns a setting like this one that belongs to no struct, with a value that has been checked before.
func (s Setting) With(text string) Setting {
	s.value, s.table = reflect.New(s.value.Type()).Elem(), reflect.Value{}
	_ = s.parse(text)
	return s
}

// IsTable reports whether the setting stands for any name under its key.
func (s Setting) IsTable() bool { return s.table.IsValid() && s.name == "" }
