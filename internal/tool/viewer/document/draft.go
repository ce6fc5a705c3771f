package document

import (
	"context"

	"github.com/scarp3d/scarp/scenefile"
)

// completion is the work of replacing a draft with the real scene.
type completion struct {
	pending bool
	status  string // for the user
}

// Drafting reports whether the shown scene is a draft.
func (l *Loader) Drafting() bool { return l.shown != nil && l.shown.Draft }

// complete builds the real scene of the shown draft, and warms it up.
func (l *Loader) complete() {
	if !l.Drafting() {
		l.completion = completion{}
		return
	}
	draft, warmUp := l.shown, l.host.NewWarmUp()
	report := l.reportCompletion
	go func() {
		var warmed Warmed
		if warmUp != nil {
			warmed = warmUp(draft, report) // so that shaders are compiled while the scene is generated
		}
		options := scenefile.BuildOptions{Earlier: draft.Build, Reading: func(name string) { report(readingStatus(name)) }}
		b, err := draft.build(context.Background(), options, report)
		if err == nil && warmUp != nil {
			warmed = warmUp(b, report)
		}
		l.host.Queue.Post(func() { l.catchUp(b, err, warmed) })
	}()
}

func (l *Loader) reportCompletion(status string) {
	l.host.Queue.Post(func() { l.completion.status = status })
}

// catchUp shows a real scene in place of its draft. If the draft has been edited meanwhile, it first builds those edits too,
// so that the picture never goes back.
func (l *Loader) catchUp(b *Built, err error, warmed Warmed) {
	switch {
	case !l.Drafting() || l.shown.Source != b.Source:
		l.complete()
	case err != nil:
		l.completion = completion{}
		l.host.Notices.Fail(err)
	case l.shown.Step == b.Step:
		l.completion = completion{}
		l.show(b)
	default:
		step := l.shown.Step
		go func() {
			edited, err := step.build(context.Background(), scenefile.BuildOptions{Earlier: b.Build}, l.reportCompletion)
			l.host.Queue.Post(func() { l.catchUp(edited, err, warmed) })
		}()
		return
	}
	l.finishWarmUp(warmed, b)
}
