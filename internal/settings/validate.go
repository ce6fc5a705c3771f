package settings

import (
	"reflect"
	"slices"
	"strconv"
	"sync"
)

// declarations caches the settings of each struct type, since every frame validates a scene.
var declarations sync.Map

// Validate returns an error for the first setting of root that is out of range. It allocates only for that error.
func Validate(prefix string, root any) error {
	value := reflect.ValueOf(root).Elem()
	declared, known := declarations.Load(value.Type())
	if !known {
		declared, _ = declarations.LoadOrStore(value.Type(), Of("", reflect.New(value.Type()).Interface()))
	}
	for i, s := range declared.([]Setting) {
		s.value = value.FieldByIndex(s.field)
		if !s.table.IsValid() && !s.isValid() {
			return Of(prefix, root)[i].Check()
		}
	}
	return nil
}

// ValidateNth is [Validate] for a member of a list, which the error identifies by name and index.
func ValidateNth(name string, index int, root any) error {
	if Validate(name, root) == nil {
		return nil
	}
	return Validate(name+" "+strconv.Itoa(index), root)
}

// isValid reports whether [Setting.Check] would pass, without allocating.
func (s *Setting) isValid() bool {
	for i := range s.count() {
		if number := numberIn(s.part(i)); !(number >= s.Min && number <= s.Max) {
			return false
		}
	}
	return s.Choices == nil || slices.Contains(s.Choices, s.value.String())
}
