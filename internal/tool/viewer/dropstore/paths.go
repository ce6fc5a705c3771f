package dropstore

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// A scene file's paths can lead out of its drop, to where another drop's files would be found. They are kept inside it,
// with these folders in place of .. and of the root.
const upFolder, rootFolder = ".up/", ".root/"

// dropPath matches the prefix that the store adds to the path of a dropped file.
var dropPath = regexp.MustCompile(`(\.drop\d+)(?:/(\.root/|(?:\.up/)*)|\b)`)

// Mentions reports whether a text contains the path of a dropped file.
func Mentions(text string) bool { return dropPath.MatchString(text) }

// AsDropped rewrites the paths of dropped files in a text as the user knows them, without the store's prefix.
func AsDropped(text string) string {
	return dropPath.ReplaceAllStringFunc(text, func(prefix string) string {
		_, rest, inside := strings.Cut(prefix, "/")
		if !inside {
			return "."
		}
		return strings.NewReplacer(upFolder, "../", rootFolder, "/").Replace(rest)
	})
}

// dropOf returns the folder of the drop that a path is in, or "".
func dropOf(p string) string {
	if match := dropPath.FindStringSubmatch(p); match != nil && strings.HasPrefix(p, match[0]) {
		return match[1]
	}
	return ""
}

// inDrop is the reverse of AsDropped, for one path.
func inDrop(folder, p string) string {
	p = path.Clean(p)
	if path.IsAbs(p) {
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
	_ = doc.Relocate(func(_, source string) (string, error) { // it fails only if this function does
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

// joinNames lists names as "a, b and c".
func joinNames(names []string) string {
	const maxNames = 200
	if len(names) > maxNames {
		names = append(slices.Clone(names[:maxNames]), fmt.Sprint(len(names)-maxNames, " more"))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
