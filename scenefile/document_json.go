package scenefile

import "encoding/json"

// documentJSON is a document with exported fields.
type documentJSON struct {
	Path, Text       string
	Members, Entries []entryJSON
}

type entryJSON struct {
	Key, Value string
	Line       int
	Absolute   bool
}

// MarshalJSON encodes the document exactly, for another process of the same program. The form is not for storing.
func (d *Document) MarshalJSON() ([]byte, error) {
	encode := func(entries []entry) (list []entryJSON) {
		for _, e := range entries {
			list = append(list, entryJSON{e.key, e.value, e.line, e.absolute})
		}
		return list
	}
	return json.Marshal(documentJSON{d.path, d.text, encode(d.members), encode(d.entries)})
}

// UnmarshalJSON takes what [Document.MarshalJSON] gave.
func (d *Document) UnmarshalJSON(data []byte) error {
	var from documentJSON
	if err := json.Unmarshal(data, &from); err != nil {
		return err
	}
	*d = *newDocument()
	d.path, d.text = from.Path, from.Text
	for _, m := range from.Members {
		d.members, d.isMember[m.Key] = append(d.members, entry{key: m.Key, line: m.Line}), true
	}
	for _, e := range from.Entries {
		d.add(entry{e.Key, e.Value, e.Line, e.Absolute})
	}
	return nil
}
