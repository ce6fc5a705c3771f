package viewer

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// A scene file's paths can lead out of its drop, to where another drop's files would be found. So they are kept inside it,
// with these folders in place of .. and of the root.
const upFolder, rootFolder = ".up/", ".root/"

// dropPath matches what the path of a dropped file has before the part that the user knows.
var dropPath = regexp.MustCompile(`(\.drop\d+)(?:/(\.root/|(?:\.up/)*)|\b)`)

// AsDropped rewrites the paths of a [DropStore] in a text as the user knows them.
func AsDropped(text string) string {
	return dropPath.ReplaceAllStringFunc(text, func(prefix string) string {
		_, rest, inside := strings.Cut(prefix, "/")
		if !inside {
			return "."
		}
		return strings.NewReplacer(upFolder, "../", rootFolder, "/").Replace(rest)
	})
}

// dropOf returns the folder of the drop that a path is in, or nothing.
func dropOf(p string) string {
	if match := dropPath.FindStringSubmatch(p); match != nil && strings.HasPrefix(p, match[0]) {
		return match[1]
	}
	return ""
}

// inDrop is the reverse of AsDropped, for one path.
func inDrop(folder, p string) string {
	if p = path.Clean(p); path.IsAbs(p) {
		return path.Join(folder, rootFolder, p)
	}
	for part := range strings.SplitSeq(p, "/") {
		if part == ".." {
			part = upFolder
		}
		folder = path.Join(folder, part)
	}
	return folder
}

// confine keeps the paths of a dropped scene file inside its drop.
func confine(doc *scenefile.Document, folder string) {
	relocate(doc, func(p string) string {
		if relative, err := filepath.Rel(folder, p); err == nil {
			p = relative
		}
		return inDrop(folder, p)
	})
}

// relocate changes the paths in a document, but not its URLs.
func relocate(doc *scenefile.Document, move func(string) string) {
	_ = doc.Relocate(func(_, source string) (string, error) { // it fails only if this does
		if strings.Contains(source, "://") {
			return source, nil
		}
		return move(source), nil
	})
}

// filesOf lists the files and folders that a document names, each once.
func filesOf(doc *scenefile.Document) (paths []string) {
	seen := map[string]bool{}
	relocate(doc.Clone(), func(p string) string {
		if !seen[p] {
			seen[p], paths = true, append(paths, p)
		}
		return p
	})
	return paths
}

// listOf writes names as a sentence does.
func listOf(names []string) string {
	const most = 200
	if len(names) > most {
		names = append(slices.Clone(names[:most]), fmt.Sprint(len(names)-most, " more"))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
