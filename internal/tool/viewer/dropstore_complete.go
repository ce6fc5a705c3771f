package viewer

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// complete gives the files of a new drop to a scene that lacks them, and returns those of the scene's paths that are to be read again.
// It returns nil for a drop that is to be opened for its own sake.
func (s *DropStore) complete(uses []string, folder string) (changed []string) {
	if paths := entriesOf(folder); !slices.ContainsFunc(paths, func(p string) bool { return !isCompanion(p) }) {
		for _, p := range uses {
			if exists(p) && linkSidecars(path.Join(folder, path.Base(p)), p) {
				changed = append(changed, p)
			}
		}
	}
	// Other people's files are called material.mtl too, so a drop with a scene or a model of its own gives nothing away.
	// A scene file may well ask for a model, though.
	lacking := missing(s.references(uses))
	scenes, models := mainFiles(folder)
	isAskedFor := func(p string) bool {
		return slices.ContainsFunc(lacking, func(r reference) bool { return r.path == r.user && sharedEnding(p, r.path) > 0 })
	}
	if lacking == nil || len(scenes) == 1 || models != nil && !slices.ContainsFunc(walk(folder), isAskedFor) {
		return changed
	}
	return append(changed, s.supply(uses, folder, true)...)
}

// supply links files of a drop into the places of those that a scene lacks, and returns the scene's paths that they belong to.
//
// A picker gives no folders, and a scene may name a file by an absolute path, so a file is known by the end of its path.
// With anywhere, any file of the right name will do: the user has added it on request, or with one model. In a scene's own drop,
// a file in another folder is another file.
func (s *DropStore) supply(uses []string, folder string, anywhere bool) (changed []string) {
	byName := map[string][]string{}
	for _, p := range walk(folder) {
		name := strings.ToLower(path.Base(p))
		byName[name] = append(byName[name], p)
	}
	taken := map[string]bool{}
	for again := true; again; { // a model or a library that has come may name more
		references := s.references(uses)
		for _, r := range references {
			taken[r.path] = true
		}
		var offers []offer
		for _, r := range missing(references) {
			for _, p := range byName[strings.ToLower(path.Base(r.path))] {
				if o := (offer{r, p, sharedEnding(p, r.path), strings.Count(p, "/")}); anywhere || o.shared == o.depth {
					offers = append(offers, o)
				}
			}
		}
		slices.SortStableFunc(offers, offer.compare)
		again = false
		for _, o := range offers {
			isTied := func(other offer) bool {
				return other.to == o.to && other.from != o.from && !taken[other.from] && other.compare(o) == 0
			}
			if !taken[o.from] && !exists(o.to.path) && !slices.ContainsFunc(offers, isTied) && link(o.from, o.to.path) == nil {
				linkSidecars(o.from, o.to.path)
				taken[o.from], again, changed = true, true, append(changed, o.to.user)
			}
		}
	}
	return changed
}

// offer is a dropped file or folder that has the name of a missing one.
type offer struct {
	to     reference
	from   string
	shared int // names at the end of the two paths
	depth  int // names in its path within its drop
}

// compare puts the likelier offer first.
func (o offer) compare(other offer) int {
	if o.shared != other.shared {
		return other.shared - o.shared
	}
	return o.depth - other.depth
}

// sharedEnding counts the names that two paths end in, in any letter case, as on Windows and macOS. Their drops' own do not count.
func sharedEnding(a, b string) (count int) {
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

// link gives a file, or all those in a folder, a second path.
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

// linkSidecars gives a file the world file, projection and so on of another path, and reports whether it lacked any.
func linkSidecars(from, to string) (linked bool) {
	stemOf := func(p string) string { return strings.TrimSuffix(p, path.Ext(p)) }
	for _, p := range entriesOf(path.Dir(from)) {
		ending, ok := strings.CutPrefix(p, stemOf(from)+".")
		if ok && slices.Contains(sidecars, extension(p)) && isCompanion(p) && link(p, stemOf(to)+"."+ending) == nil {
			linked = true
		}
	}
	return linked
}
