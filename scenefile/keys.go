package scenefile

// Settings lists every key that [Document.Set] takes, with a usual value. The keys of a collection
// are those of one member: lights.0.kind for a list, and cameras.NAME.eye otherwise.
func Settings() (list []Setting) {
	schema := newSchema()
	declared := schema.plain
	for _, c := range schema.collections {
		member := ".NAME"
		if c.isList {
			member = ".0"
		}
		declared = append(declared, schema.candidates(c.key+member)...)
	}
	for _, s := range declared {
		list = append(list, s.Describe())
	}
	return list
}
