package settings

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Text turns a value of a typed format such as TOML into what [Setting.Set] takes, if it is of the setting's type.
func (s Setting) Text(value any) (string, error) {
	kind, wanted := s.value.Kind(), "a number"
	isVector := kind == reflect.Array || kind == reflect.Struct || kind == reflect.Slice
	if text, ok := commaList(value); ok && kind == reflect.String && s.Choices == nil && !s.File {
		return text, nil // free text may stand for numbers or a list
	}
	switch v := value.(type) {
	case string:
		if kind == reflect.String {
			return v, nil
		}
	case bool:
		if kind == reflect.Bool || slices.Contains(s.Choices, fmt.Sprint(v)) {
			return fmt.Sprint(v), nil
		}
	case int64, float64:
		if (kind != reflect.Bool && kind != reflect.String && kind != reflect.Struct) || slices.Contains(s.Choices, fmt.Sprint(v)) {
			return fmt.Sprint(v), nil
		}
	case []any:
		var words []string
		for _, part := range v {
			switch part.(type) {
			case int64, float64:
				words = append(words, fmt.Sprint(part))
			}
		}
		if isVector && len(words) == len(v) && (len(v) == len(s.numbers()) || kind == reflect.Slice && len(v) >= 1 && len(v) <= maxSliceLength) {
			return strings.Join(words, ","), nil
		}
	}
	switch {
	case kind == reflect.Bool:
		wanted = "true or false"
	case s.Choices != nil:
		wanted = "one of " + s.Allowed() + ", in quotes"
	case kind == reflect.String:
		wanted = s.Allowed() + " in quotes"
	case kind == reflect.Slice:
		wanted = "1 to 4 numbers in square brackets"
	case isVector:
		wanted = fmt.Sprintf("%d numbers in square brackets", len(s.numbers()))
	}
	switch v := value.(type) {
	case string:
		value = "the text " + strconv.Quote(v)
	case map[string]any:
		value = "a table"
	}
	return "", fmt.Errorf("%s: it takes %s, not %v", s.Key, wanted, value)
}

// commaList joins a string, a number or a list of them with commas.
func commaList(value any) (text string, ok bool) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	words := make([]string, len(list))
	for i, item := range list {
		switch item.(type) {
		case string, int64, float64:
			words[i] = fmt.Sprint(item)
		default:
			return "", false
		}
	}
	return strings.Join(words, ","), true
}

// Typed returns the value as a bool, a string, a float64, an int64 or a list of those numbers.
func (s Setting) Typed() any {
	var numbers []any
	for _, v := range s.numbers() {
		if number := numberIn(v); number == float64(int32(number)) {
			numbers = append(numbers, int64(number))
		} else {
			numbers = append(numbers, number)
		}
	}
	switch {
	case s.value.Kind() == reflect.Bool:
		return s.value.Bool()
	case s.value.Kind() == reflect.String:
		return s.value.String()
	case len(numbers) == 1:
		return numbers[0]
	}
	return numbers
}
