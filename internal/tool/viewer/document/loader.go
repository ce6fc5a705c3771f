package document

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/scenefile"
)

// Loader builds scenes in the background: at most one [Job], and one rebuild after an edit, at a time.
type Loader struct {
	// Drafts has the first scene shown as a draft as soon as its files are read. The draft takes edits as any scene does,
	// until the real one has been generated and warmed up.
	Drafts bool

	host     Host
	history  *History
	onFinish func(job Job, ok bool)

	shown *Built // nil until a scene has loaded

	generation    int                // counts jobs; the result of any but the latest is dropped
	cancelJob     context.CancelFunc // of the latest job, or nil
	jobStatus     string             // what the job is doing, for the user; empty if there is none
	rebuilding    bool
	rebuildStatus string
	completion    completion

	failedFirstJob *Job     // to try again when its files change, while nothing has loaded
	failedFiles    []string // that the last load wanted, if it failed
}

// Job makes a new step in the background, as opening an input or dropping files does.
type Job struct {
	Name    string                             // the file or input that the user is told is being read
	Changed []string                           // files to read again even if the shown scene has them
	Make    func(current *Step) (*Step, error) // runs on another goroutine; current is nil if nothing is open

	onAccept func() // if not nil, runs once the step has been built and made current
	// retryReload is set for a reload, which the user did not ask for. It replaces the job if the current step changes meanwhile.
	retryReload func(firstTry *scenefile.Build)

	// From an earlier try of this job, if there was one.
	firstTry *scenefile.Build
	warmed   Warmed
}

// WarmUp prepares a scene on the GPU before it is shown. It runs on another goroutine, and tells its progress to report.
// It returns nil if it has prepared nothing. It may be given a scene's draft first, and then the last result stands for both calls.
type WarmUp func(b *Built, report func(status string)) Warmed

// Warmed is called once, on the main loop, to put what a [WarmUp] prepared into use or else to free it.
type Warmed func(use bool)

// Shown returns the latest scene that has been built, or nil.
func (l *Loader) Shown() *Built { return l.shown }

// Status says what is being read or prepared, or is empty.
func (l *Loader) Status() string { return cmp.Or(l.jobStatus, l.rebuildStatus, l.completion.status) }

// Opening reports whether a job is under way.
func (l *Loader) Opening() bool { return l.jobStatus != "" }

// Working reports whether anything that was asked for has yet to be loaded or built.
func (l *Loader) Working() bool {
	return l.Opening() || l.rebuilding || l.completion.pending || l.shown != nil && l.history.current != l.shown.Step
}

// Open replaces the scene with an input and settings, as the command line takes them. The empty input is the landscape.
func (l *Loader) Open(input string, sets []string) {
	if input == "" {
		l.OpenExample(gallery.Default, sets...)
		return
	}
	l.Start(Job{Name: input, Changed: []string{input}, Make: func(*Step) (*Step, error) {
		return OpenStep(&Source{Input: input, Name: NameOf(input)}, sets)
	}})
}

// OpenExample replaces the scene with one from the gallery, with settings on top.
func (l *Loader) OpenExample(name string, sets ...string) {
	example, err := gallery.Find(name)
	if err != nil {
		l.host.Notices.Fail(err)
		return
	}
	l.Start(Job{Name: "builtin:" + name + " scene", Make: func(*Step) (*Step, error) {
		return OpenStep(&Source{Input: example.Input, Name: name, Example: example}, sets)
	}})
}

// Start runs a job, in place of any that is under way.
func (l *Loader) Start(job Job) {
	if l.cancelJob != nil {
		l.cancelJob()
	}
	ctx, cancel := context.WithCancel(context.Background())
	l.generation, l.cancelJob = l.generation+1, cancel
	l.jobStatus = readingStatus(job.Name)
	generation, from, warmUp := l.generation, l.history.current, l.host.NewWarmUp()
	report := func(status string) {
		l.host.Queue.Post(func() {
			if l.generation == generation {
				l.jobStatus = status
			}
		})
	}
	options := scenefile.BuildOptions{Earlier: job.firstTry} // which has just read the changed files
	if job.firstTry == nil {
		options.Changed = job.Changed
		if l.shown != nil {
			options.Earlier = l.shown.Build
		}
	}
	options.Draft = l.Drafts && (l.shown == nil || l.shown.Draft)
	var read []string
	options.Reading = func(name string) {
		read = append(read, name)
		report(readingStatus(name))
	}
	warmed, isReload := job.warmed, job.retryReload != nil
	job.warmed = nil
	go func() {
		b, err := job.build(ctx, from, options, report)
		if err == nil && warmUp != nil && job.firstTry == nil && !isReload && !b.Draft { // a reload keeps most of what is on the GPU
			warmed = warmUp(b, report)
		}
		l.host.Queue.Post(func() {
			outdated := err == nil && from != l.history.current // the result lacks an edit or a save that was made meanwhile
			switch {
			case l.generation != generation:
			case outdated && isReload:
				job.retryReload(b.Build)
			case outdated && from != nil && from.Source == b.Source:
				job.firstTry, job.warmed = b.Build, warmed
				l.Start(job)
				return
			case err != nil:
				l.fail(job, read, err)
			default:
				l.accept(job, b)
			}
			l.finishWarmUp(warmed, b)
		})
	}()
}

func (job Job) build(ctx context.Context, from *Step, options scenefile.BuildOptions, report func(status string)) (*Built, error) {
	step, err := job.Make(from)
	if err != nil {
		return nil, err
	}
	return step.build(ctx, options, report)
}

// fail ends a job that has failed after trying to read some files.
func (l *Loader) fail(job Job, read []string, err error) {
	l.jobStatus, l.failedFirstJob, l.failedFiles = "", nil, append([]string{job.Name}, read...)
	if l.shown == nil {
		l.failedFirstJob = &job
	}
	l.host.Notices.Fail(err)
	l.onFinish(job, false)
}

// accept ends a job by making its step current and showing its scene.
func (l *Loader) accept(job Job, b *Built) {
	l.jobStatus, l.failedFirstJob, l.failedFiles = "", nil, nil
	b.Source.saved = cmp.Or(b.Source.saved, b.Doc)
	if h := l.history; h.current != nil && h.current.Source == b.Source && sameValues(h.current.Doc, b.Doc) {
		h.current = b.Step // only files changed, which undo could not change back
	} else {
		h.push(b.Step)
	}
	if job.onAccept != nil {
		job.onAccept()
	}
	// A message outlasts the first load, and a reload, which may result from the save that the message reports.
	if l.host.Notices.Failure() != "" || l.shown != nil && job.retryReload == nil {
		l.host.Notices.Dismiss()
	}
	l.show(b)
	l.onFinish(job, true)
}

// Update starts to build the current step's scene, unless it is shown or a rebuild is under way.
// So of the values that a drag passes through during one rebuild, only the last is built.
func (l *Loader) Update() {
	if l.rebuilding || l.shown == nil || l.history.current == l.shown.Step {
		return
	}
	l.rebuilding = true
	before, step, warmUp := l.shown, l.history.current, l.host.NewWarmUp()
	report := func(status string) { l.host.Queue.Post(func() { l.rebuildStatus = status }) }
	hasNewData := step.Source != before.Source // as when opening an input is undone
	options := scenefile.BuildOptions{Earlier: before.Build, Draft: before.Draft, Reading: func(name string) {
		hasNewData = true
		report(readingStatus(name))
	}}
	go func() {
		b, err := step.build(context.Background(), options, report)
		var warmed Warmed
		if err == nil && warmUp != nil && hasNewData && !b.Draft {
			warmed = warmUp(b, report)
		}
		l.host.Queue.Post(func() {
			l.rebuilding, l.rebuildStatus = false, ""
			switch {
			case l.shown != before: // a job has finished meanwhile
			case err == nil:
				l.show(b)
			case l.history.current == step:
				l.host.Notices.Fail(err)
				l.history.rollBack(before.Step)
				l.host.OnReject()
			}
			l.finishWarmUp(warmed, b)
		})
	}()
}

// RollBack replaces the shown scene, which could not be drawn, with an earlier one, and shows the cause.
func (l *Loader) RollBack(to *Built, cause error) {
	broken := l.shown
	l.show(to)
	l.history.rollBack(to.Step)
	l.host.Notices.Fail(cause)
	l.failedFiles = append([]string{broken.Source.Input}, broken.Files...)
}

func (l *Loader) show(b *Built) {
	l.shown = b
	l.host.OnShow(b)
	if b.Draft && !l.completion.pending {
		l.completion.pending = true
		l.host.Queue.Post(l.complete) // in the next update, so that the draft is drawn first
	}
}

// finishWarmUp uses what was prepared for a scene if that scene is shown, and else frees it.
func (l *Loader) finishWarmUp(warmed Warmed, b *Built) {
	if warmed != nil {
		warmed(b != nil && l.shown == b)
	}
}

func readingStatus(name string) string {
	if what, ok := strings.CutPrefix(name, "builtin:"); ok {
		return "Generating the " + what
	}
	return "Reading " + filepath.Base(weburl.Redact(name))
}
