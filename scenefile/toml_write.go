package scenefile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/scarp3d/scarp/internal/codec/tomledit"
)

// Write writes the document as a scene file that is to lie in a folder, with its paths relative to that.
// A path that was given as an absolute one stays so, unless it leads into the folder. Comments are left out,
// as suits a file that is generated or published; [Document.Rewrite] keeps them.
func (d *Document) Write(w io.Writer, dir string) error {
	if err := d.check(); err != nil {
		return err
	}
	var headers []string // of the tables that are in no collection
	lines := map[string]string{}
	tableOf := func(key string) string {
		table := d.schema.owner(key)
		if !d.isMember[table] && !slices.Contains(headers, table) {
			headers = append(headers, table)
		}
		return table
	}
	for _, e := range d.entries {
		value, err := d.literal(e, dir)
		if err != nil {
			return fmt.Errorf("%s: %w", e.key, err)
		}
		if !strings.Contains(e.key, ".") { // it is in no table, and so comes before them all
			lines[""] += e.key + " = " + value + "\n"
			continue
		}
		table := tableOf(e.key)
		parts := d.schema.path(e.key)[strings.Count(table, ".")+1:]
		for i := range parts {
			parts[i] = tomledit.Quote(parts[i])
		}
		lines[table] += strings.Join(parts, ".") + " = " + value + "\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "version = %d\n%s", version, lines[""])
	for _, table := range headers {
		fmt.Fprintf(&text, "\n[%s]\n%s", table, lines[table])
	}
	for _, c := range d.schema.collections {
		for _, name := range d.namesOf(c.key) {
			fmt.Fprintf(&text, "\n%s\n%s", c.header(tomledit.Quote(name)), lines[c.key+"."+name])
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

var errUnwritablePath = errors.New("a name with a backslash or a control character would not read back from a scene file; rename it")

func (d *Document) literal(e entry, dir string) (string, error) {
	setting, err := d.schema.find(e.key)
	if err == nil && setting.File && isPath(e.value) {
		e.value, err = rebase(e, dir)
		if err == nil && strings.ContainsFunc(e.value, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
			err = fmt.Errorf("%q: %w", e.value, errUnwritablePath)
		}
	}
	if err == nil {
		err = setting.Set(e.value)
	}
	if err != nil {
		return "", err
	}
	return tomledit.Literal(setting.Typed()), nil
}

// path splits a key into the names of its tables and its own. The last name of a map's setting may contain dots.
func (s *schema) path(key string) []string {
	if setting, _ := s.find(key); setting.Name() != "" {
		return append(strings.Split(strings.TrimSuffix(key, "."+setting.Name()), "."), setting.Name())
	}
	return strings.Split(key, ".")
}

// rebase returns an entry's path as a scene file in dir should spell it.
func rebase(e entry, dir string) (string, error) {
	working, err := filepath.Abs(".")
	if err != nil {
		return "", err
	}
	// physical resolves the symbolic links in as much of a path as exists.
	var physical func(path string) string
	physical = func(path string) string {
		if !filepath.IsAbs(path) {
			path = resolve(working, path)
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		} else if filepath.Dir(path) == path {
			return path
		}
		return filepath.Join(physical(filepath.Dir(path)), filepath.Base(path))
	}
	path := filepath.Clean(e.value)
	if filepath.Base(path) == ".." {
		path = physical(path)
	}
	path = filepath.Join(physical(filepath.Dir(path)), filepath.Base(path)) // a link keeps its name, which tells its kind
	relative, err := filepath.Rel(physical(dir), path)
	switch {
	case err != nil: // another drive
		return filepath.ToSlash(path), nil
	case e.absolute && !filepath.IsLocal(relative):
		return filepath.ToSlash(e.value), nil
	}
	return filepath.ToSlash(relative), nil
}
