package viewer

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path"
	"slices"
	"strings"
)

// WriteScene writes the scene, with its comments, for the user's own disk, and says where it belongs there: in the folder of the scene file, the model
// or the heights that were opened. Files of other drops are named as they were dropped, and belong in that folder too.
func (s *DropStore) WriteScene(w io.Writer) error {
	v := s.v
	if v.want == nil {
		return errNoScene
	}
	home, dir := dropOf(v.want.origin.input), "."
	if home != "" || extension(v.want.origin.input) == ".toml" {
		dir = path.Dir(v.want.origin.input)
	}
	places, advice := s.placesOf(filesOf(v.want.doc), home, dir)
	doc := v.want.doc.Clone()
	relocate(doc, func(p string) string { return places[p] })
	if err := v.putCamera(doc); err != nil {
		return err
	}
	if err := doc.Rewrite(w, dir); err != nil {
		return err
	}
	v.MarkSaved()
	v.Tell(advice)
	return nil
}

// placesOf returns the path that each of a scene's files would have if the user's disk lay around the scene's folder.
func (s *DropStore) placesOf(files []string, home, dir string) (places map[string]string, advice string) {
	places = map[string]string{}
	holders := map[string]string{} // by place, in lower case, since many disks ignore it
	var names []string
	put := func(file, place string) {
		places[file], holders[strings.ToLower(place)] = place, file
		if name := strings.TrimPrefix(place, dir+"/"); dropOf(file) != "" && dropOf(name) == "" && !path.IsAbs(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var others []string
	for _, file := range files {
		switch name := AsDropped(file); {
		case dropOf(file) == "":
			put(file, file)
		case dropOf(file) != home:
			others = append(others, file)
		case path.IsAbs(name):
			put(file, name)
		default:
			put(file, path.Join(home, name))
		}
		if s.hasTiles[file] {
			advice += " The tiles belong in a folder called tiles."
		}
	}
	for _, file := range others {
		name := AsDropped(file)
		place := path.Join(dir, name)
		for n := 2; holders[strings.ToLower(place)] != "" && !sameFiles(file, holders[strings.ToLower(place)]); n++ {
			place = path.Join(dir, fmt.Sprint("files-", n), name)
		}
		if put(file, place); place != path.Join(dir, name) {
			advice += fmt.Sprintf(" Two files are called %s, so the one that was added belongs at %s.", name, strings.TrimPrefix(place, dir+"/"))
		}
	}
	if names == nil {
		return places, ""
	}
	return places, "Put the scene file in the folder that has " + listOf(names) + "." + advice
}

// sameFiles reports whether two files, or two folders, hold the same, as when one file has been dropped twice.
func sameFiles(a, b string) bool {
	checksum := func(root string) string {
		sum, size := crc32.NewIEEE(), int64(0)
		for _, p := range append(walk(root), root) {
			if file, err := os.Open(p); err == nil {
				n, _ := io.Copy(sum, file) // a folder has no bytes
				size += n
				_ = file.Close() // only read from
			}
		}
		return fmt.Sprint(size, sum.Sum32())
	}
	return checksum(a) == checksum(b)
}
