package viewer

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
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
	overdue bool     // files changed while an input was being opened
	changed []string // files that have changed since they were last read well
	missed  []string // files that a failed load wanted
}

// plan makes a step in the background.
type plan struct {
	input   string                          // what the user is told is being opened
	make    func(from *step) (*step, error) // from is the wanted step, or nil
	arrived func()                          // if not nil, runs once the step has been built and taken
	changed []string
	lender  *scenefile.Build // of an earlier try, if any
	ready   *stage           // likewise
	quiet   bool             // the user did not ask for it
}

// Open replaces the scene with an input and settings, as the command line takes them. The empty input is the landscape.
func (v *Viewer) Open(input string, sets []string) {
	if input == "" {
		v.openExample(gallery[0], sets)
		return
	}
	v.start(plan{input: input, changed: []string{input}, make: func(*step) (*step, error) {
		return openStep(&origin{input: input, name: nameOf(input)}, sets)
	}})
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
	if scenefile.KindOf(o.input) == scenefile.SceneFile {
		o.file = &sceneFile{path: o.input, stored: base}
	}
	return &step{o, doc, base}, nil
}

func nameOf(input string) string {
	name := filepath.Base(weburl.Redact(input))
	name = name[strings.LastIndex(name, ":")+1:] // as in shape:sphere
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// start follows a plan in the background, in place of any that is under way.
func (v *Viewer) start(p plan) {
	v.ticket++
	ticket, from, options := v.ticket, v.want, v.buildOptions()
	v.opening, options.Changed, options.Earlier = doing(p.input), p.changed, cmp.Or(p.lender, options.Earlier)
	if p.lender != nil {
		options.Changed = nil // it has just read them
	}
	var wanted []string
	say := func(text string) {
		v.Do(func() {
			if v.ticket == ticket {
				v.opening = text
			}
		})
	}
	options.Reading = func(name string) {
		wanted = append(wanted, name)
		say(doing(name))
	}
	rehearsal := v.rehearsal()
	go func() {
		var b built
		var err error
		if b.step, err = p.make(from); err == nil {
			b.Build, err = b.doc.Build(options)
		}
		ready := p.ready
		if p.ready = nil; err == nil && p.lender == nil && !p.quiet { // a reload leaves most of what is on the GPU as it is
			ready = rehearsal.run(&b, say)
		}
		v.Do(func() {
			switch {
			case v.ticket != ticket:
			case err == nil && from != v.want && p.quiet: // it lacks the edits or the save made meanwhile
				v.reload(p.changed, b.Build)
			case err == nil && from != v.want && from != nil && from.origin == b.origin: // it lacks the edits made meanwhile
				p.lender, p.ready, ready = b.Build, ready, nil
				v.start(p)
			default:
				if v.arrive(p, &b, wanted, err); v.overdue {
					v.Reload(nil)
				}
			}
			v.takeOver(ready, &b)
		})
	}()
}

func (v *Viewer) arrive(p plan, b *built, wanted []string, err error) {
	v.opening, v.last, v.missed = "", nil, nil
	if err != nil {
		if v.missed = append([]string{p.input}, wanted...); v.shown == nil {
			v.last = &p
		}
		v.Fail(err)
		return
	}
	b.origin.clean = cmp.Or(b.origin.clean, b.doc)
	if v.want != nil && v.want.origin == b.origin && maps.Equal(valuesOf(v.want.doc), valuesOf(b.doc)) {
		v.want = b.step // only files changed, which undo could not change back
	} else {
		v.push(b.step)
	}
	if p.arrived != nil {
		p.arrived()
	}
	v.changed = slices.DeleteFunc(v.changed, func(path string) bool { return slices.Contains(p.changed, path) })
	if v.failure = ""; v.shown != nil && !p.quiet { // a reload may follow from the save that the news is of
		v.DismissError()
	}
	v.show(b)
}

func doing(name string) string {
	if what, ok := strings.CutPrefix(name, "builtin:"); ok {
		return "Generating the " + what
	}
	return "Reading " + filepath.Base(weburl.Redact(name))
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
	say, rehearsal := func(text string) { v.Do(func() { v.editing = text }) }, v.rehearsal()
	fresh := wanted.origin != before.origin // as when an Open is undone
	options.Reading = func(name string) {
		fresh = true
		say(doing(name))
	}
	go func() {
		build, err := wanted.doc.Build(options)
		b, ready := &built{wanted, build}, (*stage)(nil)
		if err == nil && fresh {
			ready = rehearsal.run(b, say)
		}
		v.Do(func() {
			defer v.takeOver(ready, b)
			v.building, v.editing = false, ""
			switch {
			case v.shown != before: // an input has arrived meanwhile
			case err == nil:
				v.show(b)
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
	v.follow(before, b)
	v.inspectAgain()
}
