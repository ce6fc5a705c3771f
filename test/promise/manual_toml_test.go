package promise

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/scenefile"
)

var namedMaterial = regexp.MustCompile(`(?m)^\[materials\.(\w+)\]`)

// completeScene adds what a fragment of a scene file leaves out: the version, the material "meadow", and an object
// for each material that the fragment defines.
func completeScene(text string) string {
	if strings.Contains(text, "version = ") {
		return text
	}
	const box = "\n[[objects]]\nsource = \"shape:box\"\nmaterial = %q\n"
	whole := "version = 1\n" + text + "\n[materials.meadow]\nsource = \"gray_rocks\"\n" + fmt.Sprintf(box, "meadow")
	for _, name := range namedMaterial.FindAllStringSubmatch(text, -1) {
		whole += fmt.Sprintf(box, name[1])
	}
	return whole
}

func TestTheManualsScenesOpen(t *testing.T) {
	opened := 0
	for _, p := range manual() {
		for _, b := range p.blocksIn("toml") {
			path := filepath.Join(workDirFor(t, p), "shown.toml")
			writeFile(path, []byte(completeScene(b.text)))
			if _, _, err := scenefile.Load(path, nil); err != nil {
				t.Errorf("%s: %v", b, err)
			}
			opened++
		}
	}
	if opened < 5 {
		t.Errorf("only %d scenes were found", opened)
	}
}
