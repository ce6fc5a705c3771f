package scenefile

import "path/filepath"

// Relocate points the document at other copies of its files. For each setting that names a file, a folder or a URL,
// move returns the new path, or the empty one to take the setting away. After an error the document is unchanged.
func (d *Document) Relocate(move func(key, source string) (string, error)) error {
	var moved []entry
	for _, e := range d.entries {
		if setting, err := d.schema.find(e.key); err == nil && setting.File && e.value != "" && !startsWithAny(e.value, []string{shapePrefix, builtinPrefix}) {
			e.value, err = move(e.key, e.value)
			if err != nil {
				return err
			} else if e.value == "" {
				continue
			}
			e.absolute = filepath.IsAbs(e.value)
		}
		moved = append(moved, e)
	}
	d.setEntries(moved)
	return nil
}
