package viewer

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// built is a step with its scene.
type built struct {
	*step
	*scenefile.Build
}

// loading is the work in the background: at most one input that is being opened, and one edit that is being built.
type loading struct {
	ticket           int  // of the last input that was asked for; earlier ones are dropped when they arrive
	building         bool // an edit
	opening, editing string

	last    *plan    // the last Open, if it failed, for a change to its files to try again
	changed []string // files that have changed since they were last read well
	missed  []string // files that a failed load wanted
}

// plan makes a step in the background.
type plan struct {
	input   string // what the user is told is being opened
	make    func() (*step, error)
	changed []string
}

// Open replaces the scene with an input and settings, as the command line takes them. The empty input is the landscape.
func (v *Viewer) Open(input string, sets []string) {
	if input == "" {
		v.openExample(gallery[0], sets)
		return
	}
	v.start(plan{input, func() (*step, error) { return openStep(&origin{input: input, name: nameOf(input)}, sets) }, []string{input}})
}

func openStep(o *origin, sets []string) (*step, error) {
	doc, err := scenefile.Open(o.input, slices.Concat(o.example.sets, sets))
	if err != nil {
		return nil, err
	}
	base, err := scenefile.Open(o.input, o.example.sets)
	if err != nil { // it is whole only with the settings
		base = doc
	}
	return &step{o, doc, base}, nil
}

func nameOf(input string) string {
	input, _, _ = strings.Cut(input, "?")
	name := filepath.Base(input)
	name = name[strings.LastIndex(name, ":")+1:] // as in shape:sphere
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// start follows a plan in the background, in place of any that is under way.
func (v *Viewer) start(p plan) {
	v.ticket++
	ticket, options := v.ticket, v.buildOptions()
	v.opening, options.Changed = doing(p.input), p.changed
	var wanted []string
	options.Reading = func(name string) {
		wanted = append(wanted, name)
		v.Do(func() {
			if v.ticket == ticket {
				v.opening = doing(name)
			}
		})
	}
	go func() {
		var b built
		var err error
		if b.step, err = p.make(); err == nil {
			b.Build, err = b.doc.Build(options)
		}
		v.Do(func() {
			if v.ticket == ticket {
				v.arrive(p, &b, wanted, err)
			}
		})
	}()
}

func (v *Viewer) arrive(p plan, b *built, wanted []string, err error) {
	v.opening, v.last, v.missed = "", nil, nil
	if err != nil {
		if v.missed = append(wanted, p.input); v.shown == nil {
			v.last = &p
		}
		v.Fail(err)
		return
	}
	if v.want != nil && v.want.origin == b.origin && maps.Equal(valuesOf(v.want.doc), valuesOf(b.doc)) {
		v.want = b.step // only files changed, which undo could not change back
	} else {
		v.push(b.step)
	}
	v.changed = slices.DeleteFunc(v.changed, func(path string) bool { return slices.Contains(p.changed, path) })
	v.show(b)
}

func doing(name string) string {
	if what, ok := strings.CutPrefix(name, "builtin:"); ok {
		return "Generating the " + what
	}
	return "Reading " + filepath.Base(name)
}

func (v *Viewer) buildOptions() (options scenefile.BuildOptions) {
	if v.shown != nil {
		options.Earlier = v.shown.Build
	}
	return options
}

// rebuild starts on the wanted step's scene. While one is being built, a drag's values pile up and only the last is taken.
func (v *Viewer) rebuild() {
	if v.building || v.shown == nil || v.want == v.shown.step {
		return
	}
	v.building = true
	before, wanted, options := v.shown, v.want, v.buildOptions()
	options.Reading = func(name string) { v.Do(func() { v.editing = doing(name) }) }
	go func() {
		build, err := wanted.doc.Build(options)
		v.Do(func() {
			v.building, v.editing = false, ""
			switch {
			case v.shown != before: // an input has arrived meanwhile
			case err == nil:
				v.show(&built{wanted, build})
			case v.want == wanted:
				v.Fail(err)
				v.retreat(before.step)
				v.inspectAgain()
			}
		})
	}()
}

func (v *Viewer) show(b *built) {
	before := v.shown
	v.shown, v.stale = b, true
	if before != nil {
		v.DismissError()
	}
	v.follow(before, b)
	v.inspectAgain()
}

// Files lists the files and folders whose change should be told to [Viewer.Reload].
func (v *Viewer) Files() []string {
	files := slices.Clone(v.missed)
	if b := v.shown; b != nil {
		files = append(append(files, b.Files...), b.origin.input)
	}
	files = slices.DeleteFunc(files, func(name string) bool {
		return name == "" || strings.Contains(name, "://") || strings.HasPrefix(name, "builtin:") || strings.HasPrefix(name, "shape:")
	})
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Reload reads files again that have changed. Edits that have not been saved stay, on top of a scene file's new settings.
func (v *Viewer) Reload(paths []string) {
	v.changed = slices.Compact(slices.Sorted(slices.Values(append(v.changed, paths...))))
	from, changed := v.want, slices.Clone(v.changed)
	switch {
	case from == nil && v.last != nil:
		v.start(*v.last)
	case from != nil:
		v.start(plan{changed[0], func() (*step, error) {
			if !strings.EqualFold(filepath.Ext(from.origin.input), ".toml") {
				return &step{from.origin, from.doc, from.base}, nil
			}
			base, err := scenefile.Open(from.origin.input, nil)
			if err != nil {
				return nil, err
			}
			return from.rebased(base), nil
		}, changed})
	}
}
