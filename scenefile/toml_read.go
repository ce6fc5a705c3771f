package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/scarp3d/scarp/internal/settings"
)

// version is the version of the scene file format.
const version = 1

const backslashHint = `a backslash between double quotes starts an escape; write a path with / or in single quotes`

// tomlReader fills a document from a parsed file.
type tomlReader struct {
	*Document
	keyPositions keyPositions
}

func (d *Document) readFile(path string) error {
	text, err := readBytes(path)
	if err != nil {
		return err
	}
	return d.parse(path, text)
}

// parse reads the text of a scene file that lies at a path.
func (d *Document) parse(path string, text []byte) error {
	d.path, d.text, text = path, string(text), withoutBOM(text)
	keyPositions, line, err := findKeyPositions(text)
	if err != nil {
		return d.errorAt(line, err)
	}
	var root map[string]any
	if err := toml.Unmarshal(text, &root); err != nil {
		return d.syntaxError(text, err)
	}
	r := tomlReader{d, keyPositions}
	if err := r.checkVersion(root["version"]); err != nil {
		return err
	}
	delete(root, "version")
	if err := r.each("", root, r.read); err != nil {
		return err
	}
	if names := d.Cameras(); len(names) > 0 && !d.plain().has("camera.name", "camera.eye", "camera.target") {
		d.add(entry{key: "camera.name", value: names[0]})
	}
	return nil
}

func (d *Document) syntaxError(text []byte, err error) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	var syntax *toml.DecodeError
	if !errors.As(err, &syntax) {
		return fmt.Errorf("%s: %s", d.path, message)
	}
	line, _ := syntax.Position()
	if lines := bytes.Split(text, []byte("\n")); line >= 1 && line <= len(lines) && bytes.ContainsRune(lines[line-1], '\\') {
		message += "; " + backslashHint
	}
	return fmt.Errorf("%s:%d: not valid TOML in UTF-8: %s", d.path, line, message)
}

func (r tomlReader) checkVersion(value any) error {
	line := max(r.keyPositions.line("version"), 1)
	switch number, isWhole := value.(int64); {
	case value == nil:
		return r.errorAt(line, fmt.Errorf("there is no version; a scene file starts with the line version = %d", version))
	case isWhole && number > version:
		return r.errorAt(line, fmt.Errorf("version %d needs a newer Scarp; this one reads version %d", number, version))
	case number != version:
		return r.errorAt(line, fmt.Errorf("%#v is not a version; write version = %d", value, version))
	}
	return nil
}

// each visits what a table holds in the file's order.
func (r tomlReader) each(prefix string, table map[string]any, visit func(key string, value any) error) error {
	for _, name := range slices.SortedFunc(maps.Keys(table), func(a, b string) int {
		return cmp.Compare(r.keyPositions.offsets[prefix+a], r.keyPositions.offsets[prefix+b])
	}) {
		if err := visit(prefix+name, table[name]); err != nil {
			return err
		}
	}
	return nil
}

func (r tomlReader) read(key string, value any) error {
	line := max(r.keyPositions.line(key), 1)
	c, member, _ := r.schema.split(key)
	if c != nil && key == c.key {
		return r.readCollection(c, value)
	} else if c != nil && !r.isMember[c.key+"."+member] { // it is written as one quoted key
		return r.errorAt(line, fmt.Errorf("%s belongs under %s", key, c.header(member)))
	}
	setting, err := r.schema.find(key)
	table, isTable := value.(map[string]any)
	list, _ := value.([]any)
	switch {
	case isTable && (err != nil || setting.Key != key):
		if err := r.schema.checkTable(key); err != nil {
			return r.errorAt(line, err)
		}
		return r.each(key+".", table, r.read)
	case (err != nil || setting.Key != key) && len(list) > 0 && isA[map[string]any](list[0]):
		var lists []string
		for _, c := range r.schema.collections {
			lists = append(lists, c.header("NAME"))
		}
		err = fmt.Errorf("there is no list [[%s]]; the nearest is %s", key, settings.Nearest("[["+key+"]]", lists))
	case err == nil:
		err = r.readValue(setting, value, line)
	}
	if err != nil {
		return r.errorAt(line, err)
	}
	return nil
}

func isA[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func (r tomlReader) readCollection(c *collection, value any) error {
	malformed := func(key string) error {
		return r.errorAt(max(r.keyPositions.line(key), 1), fmt.Errorf("start each of the %s with %s", c.key, c.header("NAME")))
	}
	readMember := func(key string, value any) error {
		table, ok := value.(map[string]any)
		if !ok {
			return malformed(key)
		}
		line := max(r.keyPositions.line(key), r.keyPositions.line(c.key), 1)
		if err := r.addMember(c, strings.TrimPrefix(key, c.key+"."), line); err != nil {
			return r.errorAt(line, err)
		}
		return r.each(key+".", table, r.read)
	}
	if table, ok := value.(map[string]any); ok && !c.isList {
		return r.each(c.key+".", table, readMember)
	}
	list, ok := value.([]any)
	if !ok || !c.isList {
		return malformed(c.key)
	}
	for i, member := range list {
		if err := readMember(c.key+"."+strconv.Itoa(i), member); err != nil {
			return err
		}
	}
	return nil
}

func (r tomlReader) readValue(setting settings.Setting, value any, line int) error {
	text, err := setting.Text(value)
	err = cmp.Or(err, setting.Set(text))
	if err != nil {
		return err
	}
	e := entry{key: setting.Key, value: text, line: line}
	if setting.File && isPath(text) {
		if strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("%s: %q: %s", e.key, text, backslashHint)
		}
		e.value = filepath.FromSlash(strings.ReplaceAll(text, `\`, "/"))
		e.absolute = filepath.IsAbs(e.value)
		if !e.absolute {
			e.value = resolve(filepath.Dir(r.path), e.value)
		}
	}
	r.add(e)
	return nil
}

// isPath reports whether a value is a path, and not a URL or a built-in input.
func isPath(value string) bool {
	return value != "" && !strings.Contains(value, "://") && !startsWithAny(value, []string{shapePrefix, builtinPrefix})
}

// resolve joins paths as the operating system would: after a symbolic link, .. is the parent of the link's target.
func resolve(dir, path string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil && !filepath.IsLocal(path) {
		dir = target
	}
	return filepath.Join(dir, path)
}
