package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// report is what inspect found, in the order of the text output. The names are the keys of --json.
type report []struct {
	name  string
	value any
}

func (r report) byName() map[string]any {
	values := map[string]any{}
	for _, fact := range r {
		values[fact.name] = fact.value
	}
	return values
}

func (r report) writeText(w io.Writer) error {
	var text strings.Builder
	for _, fact := range r {
		label := strings.ReplaceAll(fact.name, "_", " ")
		for _, line := range formatLines(fact.value) {
			fmt.Fprintf(&text, "%-18s %s\n", label, line)
			label = ""
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func formatLines(value any) (lines []string) {
	switch v := value.(type) {
	case []string:
		return v
	case map[string]string:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			lines = append(lines, fmt.Sprintf("%-13s %s", key, v[key]))
		}
	case adapterList:
		return v.lines()
	case []float64:
		for _, number := range v {
			lines = append(lines, formatLines(number)...)
		}
		return []string{strings.Join(lines, ", ")}
	case float64:
		if size := math.Abs(v); size >= 1e4 && size < 1e12 { // survey coordinates, to the millimetre
			return []string{strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)}
		}
		return []string{fmt.Sprintf("%.7g", v)} // the precision of a float32
	case bool:
		return []string{map[bool]string{true: "yes", false: "no"}[v]}
	default:
		return []string{fmt.Sprint(v)}
	}
	return lines
}
