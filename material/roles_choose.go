package material

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// imageExtensions runs from the least to the most faithful. It starts with formats that cannot be read,
// so that such a map is refused and not left out.
var imageExtensions = []string{".dds", ".tga", ".jpeg", ".jpg", ".webp", ".bmp", ".tiff", ".tif", ".png", ".exr"}

func formatRank(name string) int {
	return slices.Index(imageExtensions, strings.ToLower(path.Ext(name)))
}

func isPreview(word string) bool {
	return slices.Contains([]string{"preview", "thumb", "thumbnail"}, strings.TrimSuffix(word, "s"))
}

func findImages(files fs.FS) (images []reading, err error) {
	const (
		deepest = 3   // folders down; an archive has its own folder, and then perhaps textures/4k/
		most    = 500 // telling the set's own name takes time with the square of this
		longest = 765 // bytes in a name: 255 characters of three, as on Windows
	)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if len(entry.Name()) > longest {
			return fmt.Errorf("the name %.40q... is over the limit of %d bytes", entry.Name(), longest)
		}
		words := wordsOf(entry.Name())
		hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"
		switch {
		case entry.IsDir() && (hidden || strings.Count(name, "/") >= deepest || len(words) == 1 && isPreview(words[0])):
			return fs.SkipDir
		case entry.IsDir(), hidden, formatRank(name) < 0, slices.ContainsFunc(words, isPreview) && !isMap(words):
		case len(images) == most:
			return fmt.Errorf("it holds over the limit of %d images; name the folder of one set", most)
		default:
			image := reading{file: name, words: words}
			for skipped := range len(words) + 1 {
				image.kindAfter = append(image.kindAfter, image.tell(skipped).kind)
			}
			images = append(images, image)
		}
		return nil
	})
	return images, err
}

// isMap tells green_thumb_color from metal_plate_preview and color_thumb.
func isMap(words []string) bool {
	last := len(words) - 1
	for !isPreview(words[last]) {
		last--
	}
	return last > 0 && reading{words: words}.tell(last+1).kind != nil
}

// findRoles returns the file for each role, and says what it passed over.
func findRoles(files fs.FS) (chosen map[role]reading, notes []string, err error) {
	images, err := findImages(files)
	if err != nil {
		return nil, nil, err
	}
	offers := map[role][]reading{}
	var unknown []string
	for _, image := range images {
		own := image.ownName(images)
		if image = image.tell(own); image.kind != nil {
			for r := range image.kind.roles() {
				offers[r] = append(offers[r], image)
			}
		} else if own == 0 || own < len(image.words) { // the set's bare name is its preview
			unknown = append(unknown, image.file)
		}
	}
	if len(offers) == 0 {
		return nil, nil, errors.New("no image is named like a texture map, such as rock_color.png or rock_disp.jpg")
	}
	chosen = map[role]reading{}
	for _, r := range slices.Sorted(maps.Keys(offers)) {
		rivals, err := rivalsFor(files, r, offers[r])
		if err != nil {
			return nil, nil, err
		}
		if chosen[r] = rivals[0]; len(rivals) > 1 {
			var others []string
			for _, rival := range rivals[1:] {
				others = append(others, rival.file)
			}
			notes = append(notes, fmt.Sprintf("taking %s as the %s map, and not %s", rivals[0].file, r, strings.Join(others, " or ")))
		}
	}
	if unknown != nil {
		notes = append(notes, "left out, with no role in the name: "+strings.Join(unknown, ", "))
	}
	return chosen, notes, nil
}

var udimPattern = regexp.MustCompile(`^1\d\d\d$`)

// rivalsFor returns the files of the best kind for a role, which must all be one map: the largest first, then the most faithful.
func rivalsFor(files fs.FS, r role, offers []reading) ([]reading, error) {
	first := slices.MinFunc(offers, func(a, b reading) int { return a.kind.rank - b.kind.rank })
	offers = slices.DeleteFunc(offers, func(o reading) bool { return o.kind.rank != first.kind.rank })
	if len(offers) == 1 {
		return offers, nil
	}
	texels := map[string]int{}
	for _, o := range offers {
		last := o.words[len(o.words)-1]
		if !o.sameMap(first) {
			return nil, fmt.Errorf("both %s and %s look like the %s map; remove or rename one", first.file, o.file, r)
		} else if udimPattern.MatchString(last) && last != first.words[len(first.words)-1] {
			return nil, fmt.Errorf("%s and %s are UDIM tiles, which are not supported; export one image for each map", first.file, o.file)
		}
		texels[o.file] = countTexels(files, o.file)
	}
	slices.SortStableFunc(offers, func(a, b reading) int {
		return cmp.Or(texels[b.file]-texels[a.file], formatRank(b.file)-formatRank(a.file), len(a.words)-len(b.words))
	})
	return offers, nil
}
