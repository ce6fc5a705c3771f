package promise

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// page is a file of the manual.
type page struct {
	name   string // the path from the repository's root
	prose  string // the text without its code blocks
	blocks []block
}

// block is a fenced code block.
type block struct {
	page, language, text string
	line                 int // of its first line
}

func (b block) String() string { return fmt.Sprintf("%s:%d", b.page, b.line) }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// manual returns README.md, and then the pages under docs/.
func manual() (pages []page) {
	for _, file := range append([]string{inRepo("README.md")}, must(filepath.Glob(inRepo("docs", "*.md")))...) {
		text := readText(file)
		p := page{name: filepath.ToSlash(must(filepath.Rel(inRepo(), file))), prose: fenced.ReplaceAllString(text, "")}
		for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
			p.blocks = append(p.blocks, block{p.name, text[at[2]:at[3]], text[at[4]:at[5]], 1 + strings.Count(text[:at[4]], "\n")})
		}
		pages = append(pages, p)
	}
	return pages
}

func (p page) blocksIn(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.language != language })
}

var (
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\d _-]`)
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)]*)\)`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	anchors, linked := map[string]bool{}, map[string]bool{}
	for _, p := range manual() {
		for _, title := range heading.FindAllStringSubmatch(p.prose, -1) {
			anchors[p.name+"#"+strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")] = true
		}
	}
	for _, p := range manual() {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := p.name
			if file != "" {
				target = path.Join(path.Dir(p.name), file)
			}
			if _, err := os.Stat(inRepo(target)); err != nil || (anchor != "" && !anchors[target+"#"+anchor]) {
				t.Errorf("%s links to %s, which is not there", p.name, match[1])
			}
			linked[target] = linked[target] || p.name == "README.md"
		}
	}
	for _, p := range manual()[1:] {
		if !linked[p.name] {
			t.Errorf("README.md has no link to %s", p.name)
		}
	}
}
