package scenefile

import "path/filepath"

// Relocate points the document at other copies of its files. For each setting that names a file, a folder or a URL,
// move returns the new path, or the empty one to take the setting away. After an error the document is partly moved.
func (d *Document) Relocate(move func(key, source string) (string, error)) error {
	for _, e := range d.Clone().entries {
		if setting, err := d.schema.find(e.key); err != nil || !setting.File || e.value == "" || startsWithAny(e.value, []string{shapePrefix, builtinPrefix}) {
			continue
		}
		path, err := move(e.key, e.value)
		if err != nil {
			return err
		}
		for i := range d.entries {
			if d.entries[i].key == e.key {
				d.entries[i].value, d.entries[i].absolute = path, filepath.IsAbs(path)
			}
		}
		if path == "" {
			d.Unset(e.key)
		}
	}
	return nil
}
