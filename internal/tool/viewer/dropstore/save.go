package dropstore

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
)

// WriteScene writes the scene, with its comments, for the user's own disk, and tells the user where to put it: in the folder of
// the scene file, the model or the heights that were opened. Files of other drops are named as they were dropped, and belong in that folder too.
func (s *Store) WriteScene(w io.Writer) error {
	current := s.doc.History.Current()
	if current == nil {
		return document.ErrNoScene
	}
	home, dir := dropOf(current.Source.Input), "."
	if home != "" || document.Extension(current.Source.Input) == ".toml" {
		dir = path.Dir(current.Source.Input)
	}
	places, advice := s.placesOf(filesOf(current.Doc), home, dir)
	doc := current.Doc.Clone()
	relocate(doc, func(p string) string { return places[p] })
	if err := s.doc.Editor.StoreCamera(doc); err != nil {
		return err
	}
	if err := doc.Rewrite(w, dir); err != nil {
		return err
	}
	s.doc.Files.MarkSaved()
	s.notices.Tell(advice)
	return nil
}

// placesOf returns where each of a scene's files is expected on the user's disk, and advice on putting them there.
// The scene's input is in the folder dir of the drop home.
func (s *Store) placesOf(files []string, home, dir string) (places map[string]string, advice string) {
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
		if s.tileFolders[file] {
			advice += " The tiles belong in a folder called tiles."
		}
	}
	for _, file := range others {
		name := AsDropped(file)
		place := path.Join(dir, name)
		for n := 2; holders[strings.ToLower(place)] != "" && !sameFiles(file, holders[strings.ToLower(place)]); n++ {
			place = path.Join(dir, fmt.Sprint("files-", n), name)
		}
		put(file, place)
		if place != path.Join(dir, name) {
			advice += fmt.Sprintf(" Two files are called %s, so the one that was added belongs at %s.", name, strings.TrimPrefix(place, dir+"/"))
		}
	}
	if names == nil {
		return places, ""
	}
	return places, "Put the scene file in the folder that has " + joinNames(names) + "." + advice
}

// sameFiles reports whether two files, or two folders, have the same contents, as when one file has been dropped twice.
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
