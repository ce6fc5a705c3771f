package dropstore

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
)

// complete links the files of a new drop into a scene that lacks them. Of the paths that the scene uses, it returns those that
// must be read again. It returns nil if the drop completes nothing, and should be opened instead.
func (s *Store) complete(uses []string, folder string) (changed []string) {
	if paths := entriesOf(folder); !slices.ContainsFunc(paths, func(p string) bool { return !drop.IsCompanion(p) }) {
		for _, p := range uses {
			if exists(p) && linkSidecars(path.Join(folder, path.Base(p)), p) {
				changed = append(changed, p)
			}
		}
	}
	// Names such as material.mtl are common, so a drop with its own scene or model does not complete another,
	// unless it has a file that the scene file itself names.
	absent := missing(s.references(uses))
	scenes, models := mainFiles(folder)
	isAskedFor := func(p string) bool {
		return slices.ContainsFunc(absent, func(r reference) bool { return r.path == r.owner && commonSuffix(p, r.path) > 0 })
	}
	if absent == nil || len(scenes) == 1 || models != nil && !slices.ContainsFunc(walk(folder), isAskedFor) {
		return changed
	}
	return append(changed, s.supply(uses, folder, true)...)
}

// supply links files of a drop to the paths of missing files, and returns the [reference.owner] of each.
//
// A file picker gives no folders, and a scene may name a file by an absolute path, so files are matched by the ends of their paths.
// If anywhere is set, the name alone is enough, as for files that the user adds on request or drops with one model.
// Otherwise the whole path within the drop must match.
func (s *Store) supply(uses []string, folder string, anywhere bool) (changed []string) {
	byName := map[string][]string{}
	for _, p := range walk(folder) {
		name := strings.ToLower(path.Base(p))
		byName[name] = append(byName[name], p)
	}
	taken := map[string]bool{}
	for again := true; again; { // a newly linked model or material library may name more files
		references := s.references(uses)
		for _, r := range references {
			taken[r.path] = true
		}
		var candidates []candidate
		for _, r := range missing(references) {
			for _, p := range byName[strings.ToLower(path.Base(r.path))] {
				if o := (candidate{r, p, commonSuffix(p, r.path), strings.Count(p, "/")}); anywhere || o.shared == o.depth {
					candidates = append(candidates, o)
				}
			}
		}
		sort.SliceStable(candidates, func(i, j int) bool { return candidates[i].compare(candidates[j]) < 0 })
		again = false
		for _, o := range candidates {
			isTied := func(other candidate) bool {
				return other.to == o.to && other.from != o.from && !taken[other.from] && other.compare(o) == 0
			}
			if !taken[o.from] && !exists(o.to.path) && !slices.ContainsFunc(candidates, isTied) && link(o.from, o.to.path) == nil {
				linkSidecars(o.from, o.to.path)
				taken[o.from], again, changed = true, true, append(changed, o.to.owner)
			}
		}
	}
	return changed
}

// candidate is a dropped file or folder that has the name of a missing one.
type candidate struct {
	to     reference
	from   string
	shared int // path elements that the two have in common at their ends
	depth  int // path elements of from, within its drop
}

// compare puts the likelier candidate first.
func (o candidate) compare(other candidate) int {
	if o.shared != other.shared {
		return other.shared - o.shared
	}
	return o.depth - other.depth
}

// commonSuffix counts the elements that two paths share at their ends, within their drops. It ignores letter case, as Windows and macOS do.
func commonSuffix(a, b string) (count int) {
	for ; dropOf(a) != a && dropOf(b) != b && a != "." && strings.EqualFold(path.Base(a), path.Base(b)); a, b = path.Dir(a), path.Dir(b) {
		count++
	}
	return count
}

// walk lists the files and folders in a folder, however deep.
func walk(folder string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error { // what cannot be listed is left out
		if err == nil && name != "." {
			paths = append(paths, path.Join(folder, name))
		}
		return nil
	})
	return paths
}

// link hard-links a file, or every file in a folder, to a second path.
func link(from, to string) error {
	files := []string{from}
	if isFolder(from) {
		files = slices.DeleteFunc(walk(from), isFolder)
	}
	for _, file := range files {
		target := to + strings.TrimPrefix(file, from)
		if err := os.MkdirAll(path.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.Link(file, target); err != nil {
			return err
		}
	}
	return nil
}

// linkSidecars links the sidecars of from, such as its world file, beside to. It reports whether to lacked any of them.
func linkSidecars(from, to string) (linked bool) {
	stemOf := func(p string) string { return strings.TrimSuffix(p, path.Ext(p)) }
	for _, p := range entriesOf(path.Dir(from)) {
		ending, ok := strings.CutPrefix(p, stemOf(from)+".")
		if ok && drop.IsSidecar(p) && link(p, stemOf(to)+"."+ending) == nil {
			linked = true
		}
	}
	return linked
}
