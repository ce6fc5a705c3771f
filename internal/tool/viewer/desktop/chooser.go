package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/viewer/save"
)

// chooser is a dialogue that asks for a file.
type chooser struct {
	title, verb, hint string
	formats           []string // extensions of a file to write, of which the first is the default; nil to choose a file to read
	accept            func(path string)

	directory   string
	entries     []entry
	name        editor
	problem     string
	scrollToTop bool // a new folder has been listed
}

type entry struct {
	name   string
	folder bool
}

func (c *controls) open() {
	c.choose(&chooser{
		title: "Open", verb: "Open", hint: "A scene, elevation data, a model, a texture set, a sky or a WGSL function",
		accept: func(path string) { c.drop([]string{path}) },
	}, "")
}

func (c *controls) saveScene()   { c.saveSceneThen(nil) }
func (c *controls) saveSceneAs() { c.saveSceneAsThen(nil) }

// saveSceneThen asks for a name only if the scene has no file yet.
func (c *controls) saveSceneThen(then func()) {
	if path, known := c.v.Files.ScenePath(); known {
		c.pendingSave = pendingSave{path, then}
	} else {
		c.saveSceneAsThen(then)
	}
}

func (c *controls) saveSceneAsThen(then func()) {
	path, known := c.v.Files.ScenePath()
	if !known {
		path = c.v.Saver.SuggestedName(".toml")
	}
	c.save("Save scene", "TOML, with the camera where it is now", pendingSave{path, then}, ".toml")
}

func (c *controls) saveScreenshot() {
	c.save("Save screenshot", "PNG, without the controls", c.suggest(".png"), ".png")
}

func (c *controls) exportMesh() {
	c.save("Export mesh", "The whole surface in this view's detail, as "+meshformat.WriteList(), c.suggest(".glb"), meshformat.WriteExtensions()...)
}

// suggest names a file that does not exist yet, in the folder that the chooser was last in.
func (c *controls) suggest(extension string) pendingSave {
	return pendingSave{path: save.FreeName(filepath.Join(c.lastDirectory, c.v.Saver.SuggestedName(extension)))}
}

func (c *controls) save(title, hint string, suggested pendingSave, formats ...string) {
	if c.v.State().Name == "" {
		return // nothing is open yet
	}
	c.choose(&chooser{title: title, verb: "Save", hint: hint, formats: formats, accept: func(path string) {
		c.pendingSave = pendingSave{path, suggested.then}
	}}, suggested.path)
	c.chooser.name.set(filepath.Base(suggested.path))
}

// choose shows a chooser in the folder of a path, or else in the folder that the last chooser was in.
func (c *controls) choose(d *chooser, near string) {
	c.chooser, c.menu, c.editing = d, nil, nil
	d.name.enter = c.confirm
	directory := filepath.Dir(near)
	if directory == "." {
		directory = cmp.Or(c.lastDirectory, ".")
	}
	d.enter(directory)
	if d.directory == "" {
		d.enter(".")
	}
}

// enter lists a folder: its folders, and then its files of the accepted formats.
func (d *chooser) enter(directory string) {
	directory, _ = filepath.Abs(directory) // ReadDir reports any fault
	found, err := os.ReadDir(directory)
	if err != nil {
		d.problem = err.Error()
		return
	}
	d.directory, d.entries, d.problem, d.scrollToTop = directory, nil, "", true
	for _, e := range found {
		folder := e.IsDir() || e.Type() == os.ModeSymlink && isFolder(filepath.Join(directory, e.Name()))
		if e.Name()[0] != '.' && (folder || d.formats == nil || slices.Contains(d.formats, strings.ToLower(filepath.Ext(e.Name())))) {
			d.entries = append(d.entries, entry{e.Name(), folder})
		}
	}
	slices.SortFunc(d.entries, func(a, b entry) int {
		return cmp.Or(pick(a.folder, 0, 1)-pick(b.folder, 0, 1), strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	if d.formats == nil {
		d.name.set("")
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// confirm acts on a name: it goes into a folder, asks about a file that would be replaced, or accepts.
// When choosing a file to read, an empty name means the folder that is shown.
func (c *controls) confirm(name string) {
	d, path := c.chooser, name
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		path = home + name[1:]
	} else if !filepath.IsAbs(name) && !strings.Contains(name, "://") {
		path = filepath.Join(d.directory, name)
	}
	if isFolder(path) && (name != "" || d.formats != nil) {
		d.enter(path)
		d.name.set("")
		return
	}
	accept := func() {
		c.chooser, c.lastDirectory = nil, d.directory
		d.accept(path)
	}
	if d.formats == nil {
		accept()
		return
	}
	if filepath.Ext(path) == "" {
		path += d.formats[0]
	}
	var clash *output.ClashError
	switch _, err := os.Lstat(path); {
	case !slices.Contains(d.formats, strings.ToLower(filepath.Ext(path))):
		d.problem = "The name must end in " + strings.Join(d.formats, " or ")
	case errors.As(c.v.Saver.Check(path), &clash): // saving reports any other fault
		d.problem = fmt.Sprintf("Choose another name: this file is %s, and cannot also be %s", clash.OtherRole, clash.File.Role)
	case err == nil && !c.v.Files.IsSceneFile(path):
		d.problem = ""
		c.askToReplace(path, accept)
	default:
		accept()
	}
}

func (c *controls) showChooser() {
	d := c.chooser
	r := middle(c.windowRect, min(c.pt(560), c.windowRect.W-c.pt(16)), min(c.pt(460), c.windowRect.H-c.pt(16)))
	c.modalBackdrop(0.45)
	var closed, confirmed bool
	c.window("chooser", dialogLayer, r, func() {
		c.card(r, slate)
		r = inset(r, c.pt(18), c.pt(10))
		closed = c.heading(d.title, cutTop(&r, c.pt(34)))

		place := inset(cutTop(&r, c.pt(36)), 0, c.pt(4))
		if c.button(button{name: "up", icon: upIcon, filled: true}, cutLeft(&place, c.pt(30))).pressed {
			d.enter(filepath.Dir(d.directory))
		}
		cutLeft(&place, c.pt(10))
		c.text(c.body, c.body.elideStart(d.directory, place.W), place, left, dim)

		remark := c.small.wrap(cmp.Or(d.problem, d.hint), r.W)
		c.lines(c.small, remark, inset(cutBottom(&r, len(remark)*c.small.height+c.pt(12)), 0, c.pt(6)), pick(d.problem != "", rust, dim))
		foot := cutBottom(&r, c.pt(30))
		accept := button{label: pick(d.formats == nil && len(d.name.text) == 0, d.verb+" this folder", d.verb), on: true}
		confirmed = c.button(accept, cutRight(&foot, max(c.widthOf(accept), c.pt(80)))).pressed
		cutRight(&foot, c.pt(8))
		c.editor(&d.name, foot)

		r = inset(r, 0, c.pt(5))
		r.H -= c.pt(5)
		c.box(r, corner, sunken)
		c.scrolling("files", inset(r, 0, c.pt(4)), func() { confirmed = c.showEntries(d) || confirmed })
	}, nil)
	if closed {
		c.chooser = nil
	} else if confirmed {
		c.confirm(string(d.name.text))
	}
}

// showEntries reports a second click on a file.
func (c *controls) showEntries(d *chooser) (confirmed bool) {
	if d.scrollToTop {
		d.scrollToTop, c.GetCurrentContainer().Scroll.Y = false, 0
	}
	for _, e := range d.entries {
		row := c.row(c.pt(22))
		if c.CheckClip(row) == mu.MU_CLIP_ALL {
			continue
		}
		band, chosen := inset(row, -c.pt(6), 0), e.name == string(d.name.text)
		t := c.interact(e.name, band)
		if t.over || chosen {
			c.box(band, corner, pick(chosen, faded(ochre, 0.2), raised))
		}
		c.icon(pick(e.folder, folderIcon, fileIcon), cutLeft(&row, c.pt(16)), pick(e.folder, ochre, faint))
		cutLeft(&row, c.pt(8))
		c.text(c.body, e.name, row, left, bright)
		if t.pressed && e.folder {
			d.enter(filepath.Join(d.directory, e.name))
			return false
		} else if t.pressed {
			confirmed = chosen
			d.name.set(e.name)
		}
	}
	return confirmed
}
