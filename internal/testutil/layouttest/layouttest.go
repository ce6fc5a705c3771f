// Package layouttest checks that a Go struct has the same memory layout as the WGSL struct that it mirrors.
// It follows the section "Memory Layout" of the WGSL specification.
package layouttest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

// Type is the layout of a WGSL type.
type Type struct {
	Size    int // bytes
	Members []Member

	align  int
	scalar reflect.Kind // the kind of its components; Invalid for a struct
}

// Member is one member of a struct.
type Member struct {
	Type
	Name   string
	Offset int // bytes
}

var (
	comment = regexp.MustCompile(`//.*`)
	member  = regexp.MustCompile(`(\w+):\s*(\w+(?:<[^:]*>)?)`)
	numeric = regexp.MustCompile(`^(?:(?:atomic<)?([fiu])32>?|vec([234])([fiu])|mat([234])x([234])f)$`)
	array   = regexp.MustCompile(`^array<(.+),\s*(\w+)>$`)
	kinds   = map[string]reflect.Kind{"f": reflect.Float32, "i": reflect.Int32, "u": reflect.Uint32}
)

// Of returns the layout of a struct in one of the built-in modules, such as "tess/types".
// Any further modules are those that declare the types and array lengths that the struct uses.
func Of(t *testing.T, module, name string, imports ...string) Type {
	t.Helper()
	return OfWith(t, module, name, nil, imports...)
}

// OfWith is [Of] for a struct whose arrays take their lengths from the constants of a wgsl.Program.
func OfWith(t *testing.T, module, name string, constants map[string]any, imports ...string) Type {
	t.Helper()
	var text []byte
	for constant, value := range constants {
		text = fmt.Appendf(text, "const %s = %vu;\n", constant, value)
	}
	for _, m := range append([]string{module}, imports...) {
		part, err := os.ReadFile(filepath.Join(realdata.Root(), "wgsl", m+".wgsl"))
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, part...)
	}
	return parse(t, comment.ReplaceAllString(string(text), ""), name)
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// parse returns the layout of a named type. source declares the structs and constants that the type uses.
func parse(t *testing.T, source, name string) Type {
	t.Helper()
	find := func(pattern, name string) string {
		found := regexp.MustCompile(fmt.Sprintf(pattern, regexp.QuoteMeta(name))).FindStringSubmatch(source)
		if found == nil {
			t.Fatalf("the module does not declare %s", name)
		}
		return found[1]
	}
	if m := numeric.FindStringSubmatch(name); m != nil {
		rows := int(cmp.Or(m[2], m[5], "1")[0] - '0')
		column := Type{Size: 4 * rows, align: [...]int{1: 4, 2: 8, 3: 16, 4: 16}[rows], scalar: kinds[cmp.Or(m[1], m[3], "f")]}
		if m[4] != "" {
			column.Size = column.align * int(m[4][0]-'0')
		}
		return column
	}
	if name == "array<u32>" { // its length is the rest of the buffer
		return Type{align: 4, scalar: reflect.Uint32}
	}
	if m := array.FindStringSubmatch(name); m != nil {
		count, err := strconv.Atoi(m[2])
		if err != nil {
			count, _ = strconv.Atoi(find(`const %s = (\d+)u;`, m[2]))
		}
		element := parse(t, source, m[1])
		return Type{Size: count * roundUp(element.Size, element.align), align: element.align, scalar: element.scalar}
	}
	structure := Type{align: 1}
	for _, m := range member.FindAllStringSubmatch(find(`struct %s \{([^}]*)\}`, name), -1) {
		part := parse(t, source, m[2])
		offset := roundUp(structure.Size, part.align)
		structure.Members = append(structure.Members, Member{part, m[1], offset})
		structure.Size, structure.align = offset+part.Size, max(structure.align, part.align)
	}
	structure.Size = roundUp(structure.Size, structure.align)
	return structure
}

// differences lists how a Go struct differs from a WGSL struct, in size and in
// each field's name, offset, size and scalar type.
func differences[T any](wgslType Type) (list []string) {
	goType := reflect.TypeFor[T]()
	if int(goType.Size()) != wgslType.Size || goType.NumField() != len(wgslType.Members) {
		list = append(list, fmt.Sprintf("%v has %d fields in %d bytes, and WGSL %d in %d", goType, goType.NumField(), goType.Size(), len(wgslType.Members), wgslType.Size))
	}
	for i := range min(goType.NumField(), len(wgslType.Members)) {
		field, m := goType.Field(i), wgslType.Members[i]
		scalar := field.Type
		for scalar.Kind() == reflect.Array {
			scalar = scalar.Elem()
		}
		const format = "%s, %d bytes of %v at %d"
		got := fmt.Sprintf(format, strings.ToLower(field.Name), field.Type.Size(), scalar.Kind(), field.Offset)
		if want := fmt.Sprintf(format, strings.ReplaceAll(m.Name, "_", ""), m.Size, m.scalar, m.Offset); got != want {
			list = append(list, fmt.Sprintf("%v has %s, where WGSL has %s", goType, got, want))
		}
	}
	return list
}

// Check fails a test for each way in which T differs from a WGSL struct.
func Check[T any](t *testing.T, wgslType Type) {
	t.Helper()
	for _, difference := range differences[T](wgslType) {
		t.Error(difference)
	}
}
