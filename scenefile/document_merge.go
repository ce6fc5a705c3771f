package scenefile

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Conflict is a setting that two versions of a document have changed in different ways, or a member of a collection
// that one has changed and the other has removed. A version that lacks the key has the empty value.
type Conflict struct{ Key, Mine, Theirs string }

// Merge is a three-way merge: it returns a document with the changes that two others have made to a base, and with the text
// of theirs for [Document.Rewrite]. It lists the conflicts, each of which goes to mine if keepMine is set, and else to theirs.
func Merge(base, mine, theirs *Document, keepMine bool) (*Document, []Conflict) {
	dir := filepath.Dir(theirs.path)
	m := merger{merged: newDocument(), keepMine: keepMine}
	m.merged.path, m.merged.text = theirs.path, theirs.text
	for i, d := range []*Document{base, mine, theirs} {
		m.documents[i], m.values[i] = d, d.canonical(dir)
	}
	var plain [3][]entry
	for i, d := range m.documents {
		plain[i] = slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return d.isMember[d.schema.owner(e.key)] })
	}
	m.mergeEntries("", [3]string{}, plain)
	for _, c := range m.merged.schema.collections {
		m.mergeCollection(c)
	}
	return m.merged, m.conflicts
}

// Indices of the three versions.
const (
	inBase = iota
	inMine
	inTheirs
)

type merger struct {
	documents [3]*Document
	values    [3]map[string]string // see [Document.canonical]
	keepMine  bool

	merged    *Document
	conflicts []Conflict
}

// mergeEntries merges each version's entries under a prefix of its own, and adds them under another.
func (m *merger) mergeEntries(prefix string, prefixes [3]string, entries [3][]entry) {
	done := map[string]bool{}
	for _, side := range []int{inTheirs, inMine} {
		for _, e := range entries[side] {
			rest := strings.TrimPrefix(e.key, prefixes[side])
			if done[rest] {
				continue
			}
			done[rest] = true
			var values [3]string
			var given [3]entry
			for i, list := range entries {
				for _, candidate := range list {
					if candidate.key == prefixes[i]+rest {
						values[i], given[i] = m.values[i][candidate.key], candidate
					}
				}
			}
			winner := inMine // on a tie, since my spelling of a path lets a build reuse what it has read
			switch {
			case values[inMine] == values[inTheirs]:
				given[inMine].line = given[inTheirs].line
			case values[inMine] == values[inBase]:
				winner = inTheirs
			case values[inTheirs] != values[inBase]:
				winner = m.conflict(Conflict{prefix + rest, given[inMine].value, given[inTheirs].value})
			}
			if e := given[winner]; e.key != "" {
				e.key = prefix + rest
				m.merged.add(e)
			}
		}
	}
}

// conflict records a conflict, and returns the version that wins it.
func (m *merger) conflict(c Conflict) int {
	m.conflicts = append(m.conflicts, c)
	if m.keepMine {
		return inMine
	}
	return inTheirs
}

func (m *merger) mergeCollection(c collection) {
	var members [3][]entry
	var contents [3][]memberValues
	for i, d := range m.documents {
		members[i] = d.membersOf(c.key)
		contents[i] = d.contents(members[i], m.values[i])
	}
	count := 0
	for _, row := range alignMembers(c, contents) {
		if row[inBase] >= 0 && min(row[inMine], row[inTheirs]) < 0 { // one version has removed it
			keeper, removal := inMine, Conflict{Mine: "changed"}
			if row[inMine] < 0 {
				keeper, removal = inTheirs, Conflict{Theirs: "changed"}
			}
			kept := contents[keeper][row[keeper]]
			removal.Key = kept.key
			if kept.equals(contents[inBase][row[inBase]]) || m.conflict(removal) != keeper {
				continue
			}
			row[inBase] = -1
		}
		var member entry
		var prefixes [3]string
		var entries [3][]entry
		for i, index := range row {
			if index >= 0 {
				member = members[i][index]
				prefixes[i], entries[i] = member.key+".", m.documents[i].owned[member.key]
			}
		}
		if c.isList {
			member.key = c.key + "." + strconv.Itoa(count)
		}
		count++
		m.merged.members, m.merged.isMember[member.key] = append(m.merged.members, member), true
		m.mergeEntries(member.key+".", prefixes, entries)
	}
}

// alignMembers returns a row for each member that mine or theirs has, with its index in each version or -1.
// The rows are in my order, unless theirs has reordered the members. A member that only the other version has stays after its predecessor there.
func alignMembers(c collection, contents [3][]memberValues) (rows []*[3]int) {
	from := [3][]int{inMine: matchMembers(c, contents[inBase], contents[inMine]), inTheirs: matchMembers(c, contents[inBase], contents[inTheirs])}
	leader, follower, last := inMine, inTheirs, -1
	for _, base := range from[inTheirs] {
		if base >= 0 && base < last {
			leader, follower = inTheirs, inMine
		}
		last = max(last, base)
	}
	newRow := func(base, side, index int) *[3]int {
		row := [3]int{base, -1, -1}
		row[side] = index
		return &row
	}
	for i, base := range from[leader] {
		rows = append(rows, newRow(base, leader, i))
	}
	at := -1
	for i, base := range from[follower] {
		own := contents[follower][i]
		same := slices.IndexFunc(rows, func(row *[3]int) bool {
			if row[inBase] != base || row[follower] >= 0 {
				return false
			}
			other, name := contents[leader][row[leader]], own.values["name"] // both may have added it
			return base >= 0 || !c.isList && own.key == other.key || c.isList && (own.equals(other) || name != "" && name == other.values["name"])
		})
		if same >= 0 {
			rows[same][follower], at = i, same
		} else {
			at++
			rows = slices.Insert(rows, at, newRow(base, follower, i))
		}
	}
	return rows
}
