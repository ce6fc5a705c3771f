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

// imageExtensions lists image files from the least to the most faithful format. It starts with formats that cannot be read, so
// that such a map gives an error and is not silently skipped.
var imageExtensions = []string{".dds", ".tga", ".jpeg", ".jpg", ".webp", ".bmp", ".tiff", ".tif", ".png", ".exr"}

func formatRank(name string) int {
	return slices.Index(imageExtensions, strings.ToLower(path.Ext(name)))
}

func isPreview(word string) bool {
	return slices.Contains([]string{"preview", "thumb", "thumbnail"}, strings.TrimSuffix(word, "s"))
}

func findImages(files fs.FS) (images []mapFile, err error) {
	const (
		maxDepth     = 3   // folders down; an archive has its own folder, and then perhaps textures/4k/
		maxImages    = 500 // finding the set's name is quadratic in this
		maxNameBytes = 765 // 255 characters of three bytes, as Windows allows
	)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if len(entry.Name()) > maxNameBytes {
			return fmt.Errorf("the name %.40q... is over the limit of %d bytes", entry.Name(), maxNameBytes)
		}
		words := wordsOf(entry.Name())
		hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"
		switch {
		case entry.IsDir() && (hidden || strings.Count(name, "/") >= maxDepth || len(words) == 1 && isPreview(words[0])):
			return fs.SkipDir
		case entry.IsDir(), hidden, formatRank(name) < 0, slices.ContainsFunc(words, isPreview) && !hasRoleAfterPreview(words):
		case len(images) == maxImages:
			return fmt.Errorf("it holds over the limit of %d images; name the folder of one set", maxImages)
		default:
			image := mapFile{file: name, words: words}
			for skipped := range len(words) + 1 {
				image.kindAfter = append(image.kindAfter, image.classify(skipped).kind)
			}
			images = append(images, image)
		}
		return nil
	})
	return images, err
}

// hasRoleAfterPreview reports whether a name that contains a word like "thumb" is still a map, as green_thumb_color is and
// color_thumb is not.
func hasRoleAfterPreview(words []string) bool {
	last := len(words) - 1
	for !isPreview(words[last]) {
		last--
	}
	return last > 0 && mapFile{words: words}.classify(last+1).kind != nil
}

// assignRoles returns the file for each role, with notes on the files that it skipped.
func assignRoles(files fs.FS) (chosen map[role]mapFile, notes []string, err error) {
	images, err := findImages(files)
	if err != nil {
		return nil, nil, err
	}
	candidates := map[role][]mapFile{}
	var unknown []string
	for _, image := range images {
		setWords := image.setNameLength(images)
		image = image.classify(setWords)
		if image.kind != nil {
			for r := range image.kind.roles() {
				candidates[r] = append(candidates[r], image)
			}
		} else if setWords == 0 || setWords < len(image.words) { // an image named just as the set is its preview
			unknown = append(unknown, image.file)
		}
	}
	if len(candidates) == 0 {
		return nil, nil, errors.New("no image is named like a texture map, such as rock_color.png or rock_disp.jpg")
	}
	chosen = map[role]mapFile{}
	for _, r := range slices.Sorted(maps.Keys(candidates)) {
		ranked, err := rankCandidates(files, r, candidates[r])
		if err != nil {
			return nil, nil, err
		}
		chosen[r] = ranked[0]
		if len(ranked) > 1 {
			var others []string
			for _, other := range ranked[1:] {
				others = append(others, other.file)
			}
			notes = append(notes, fmt.Sprintf("taking %s as the %s map, and not %s", ranked[0].file, r, strings.Join(others, " or ")))
		}
	}
	if unknown != nil {
		notes = append(notes, "left out, with no role in the name: "+strings.Join(unknown, ", "))
	}
	return chosen, notes, nil
}

var udimPattern = regexp.MustCompile(`^1\d\d\d$`)

// rankCandidates returns the files of the best kind for a role, the largest first and then the most faithful format. It fails
// unless they are all versions of one map.
func rankCandidates(files fs.FS, r role, candidates []mapFile) ([]mapFile, error) {
	first := slices.MinFunc(candidates, func(a, b mapFile) int { return a.kind.rank - b.kind.rank })
	candidates = slices.DeleteFunc(candidates, func(o mapFile) bool { return o.kind.rank != first.kind.rank })
	if len(candidates) == 1 {
		return candidates, nil
	}
	texels := map[string]int{}
	for _, o := range candidates {
		last := o.words[len(o.words)-1]
		if !o.isSameMap(first) {
			return nil, fmt.Errorf("both %s and %s look like the %s map; remove or rename one", first.file, o.file, r)
		} else if udimPattern.MatchString(last) && last != first.words[len(first.words)-1] {
			return nil, fmt.Errorf("%s and %s are UDIM tiles, which are not supported; export one image for each map", first.file, o.file)
		}
		texels[o.file] = countTexels(files, o.file)
	}
	slices.SortStableFunc(candidates, func(a, b mapFile) int {
		return cmp.Or(texels[b.file]-texels[a.file], formatRank(b.file)-formatRank(a.file), len(a.words)-len(b.words))
	})
	return candidates, nil
}
