package scenefile

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/tomledit"
)

// Rewrite is [Document.Write] for a scene file that a person maintains. It writes the text that the document was read from
// with only those values changed that differ, so comments, order and layout stay. A document from any other input is written as by Write.
func (d *Document) Rewrite(w io.Writer, dir string) error {
	if d.text == "" {
		return d.Write(w, dir)
	}
	if err := d.check(); err != nil {
		return err
	}
	// The text is read as if it lay in the new folder, so a path is changed only if it would lead somewhere else from there.
	text, path, want := d.text, filepath.Join(dir, filepath.Base(d.path)), d.canonical(dir)
	const maxPasses = 4 // for members, for values, for the camera's name once the values no longer imply it, and to check
	for pass := range maxPasses {
		have := newDocument()
		if err := have.parse(path, []byte(text)); err != nil {
			return fmt.Errorf("the changes do not fit into the file's layout: %w", err)
		}
		file, err := tomledit.Parse(text)
		if err != nil {
			return err
		}
		if r := (rewriter{file, d, want, have, have.canonical(dir)}); pass == 0 {
			r.editMembers()
		} else if err := r.editValues(dir); err != nil {
			return err
		}
		edited := file.String()
		if pass > 0 && edited == text {
			_, err := io.WriteString(w, text)
			return err
		}
		text = edited
	}
	return fmt.Errorf("%s: the changes do not fit into the file's layout", d.path)
}

// rewriter edits a text, which describes one document, so that it describes another.
type rewriter struct {
	file       *tomledit.File
	want       *Document
	wantValues map[string]string
	have       *Document
	haveValues map[string]string
}

// editMembers deletes and adds members of collections, so that those that stay keep their place and their comments.
func (r rewriter) editMembers() {
	for _, c := range r.want.schema.collections {
		old, now := r.have.membersOf(c.key), r.want.membersOf(c.key)
		from := matchMembers(c, r.have.contents(old, r.haveValues), r.want.contents(now, r.wantValues))
		kept, last := make([]bool, len(old)), -1
		for i, source := range from {
			if source > last || source >= 0 && !c.isList {
				kept[source], last = true, source
			} else { // it is new, or has moved
				from[i] = -1
			}
		}
		for i, m := range old {
			if !kept[i] {
				r.file.DeleteTable(m.key)
			}
		}
		for i := range now {
			if c.isList && from[i] < 0 {
				next := -1
				if j := slices.IndexFunc(from[i:], func(source int) bool { return source >= 0 }); j >= 0 {
					next = from[i+j]
				}
				r.file.AddMember(strings.Split(c.key, "."), next)
			}
		}
	}
}

func (r rewriter) editValues(dir string) error {
	for _, e := range r.have.entries {
		if _, stays := r.wantValues[e.key]; !stays {
			r.file.Delete(r.asWritten(e.key))
		}
	}
	for _, m := range r.want.members {
		if c, name, _ := r.want.schema.split(m.key); !c.isList && (!r.have.isMember[m.key] || r.want.owned[m.key] == nil) {
			r.file.AddTable([]string{c.key, name})
		}
	}
	for _, e := range r.want.entries {
		if r.haveValues[e.key] == r.wantValues[e.key] {
			continue
		}
		literal, err := r.want.literal(e, dir)
		if err != nil {
			return fmt.Errorf("%s: %w", e.key, err)
		}
		path := r.want.schema.path(r.asWritten(e.key))
		for depth := 1; depth < len(path); depth++ {
			if short := strings.Join(path[:depth], "."); r.file.HasValue(short) && r.asWritten(short+".name") == short {
				r.file.Nest(short, "name")
			}
		}
		r.file.Set(path, literal)
	}
	for table := range r.have.owned {
		if !r.have.isMember[table] && r.want.owned[table] == nil {
			r.file.DeleteIfEmpty(table)
		}
	}
	return nil
}

// asWritten returns camera for camera.name, and material for material.name, if the text has that short form.
func (r rewriter) asWritten(key string) string {
	if short, ok := strings.CutSuffix(key, ".name"); ok && (short == "camera" || strings.HasSuffix(short, ".material")) && r.file.HasValue(short) {
		return short
	}
	return key
}

// canonical returns the document's values in a form in which equal ones are spelled alike, and none is empty.
func (d *Document) canonical(dir string) map[string]string {
	values, paths := map[string]string{}, map[string]string{}
	for _, e := range d.entries {
		value := e.value
		switch setting, err := d.schema.find(e.key); {
		case err != nil:
		case setting.File && isPath(value):
			if paths[value] == "" {
				paths[value], _ = rebase(entry{value: value}, dir) // it fails only without a working folder
			}
			value = cmp.Or(paths[value], value)
		default:
			value = setting.With(value).String()
		}
		values[e.key] = "=" + value
	}
	return values
}
