package document

import (
	"slices"

	"github.com/scarp3d/scarp/internal/tool/viewer/gallery"
	"github.com/scarp3d/scarp/scenefile"
)

// Snapshot is a history in a form that JSON can carry to another process.
// It refers to documents by number, since they are large and most stay the same from one snapshot to the next.
type Snapshot struct {
	Sources []snapshotSource
	Steps   []snapshotStep // oldest first
	Current int            // index of the step to resume from
	Drawn   int            // index of the last step that was drawn
}

type snapshotStep struct{ Source, Doc, Base int }

type snapshotSource struct {
	Input, Name, Example string
	Saved                int

	// The scene file, if Path is not empty.
	Path        string
	Stored      int
	SavedCamera map[string]string
	Deleted     bool
}

// Snapshot returns the history, and its sources in the order of [Snapshot.Sources]. It returns nil if drawn is not in the history.
func (h *History) Snapshot(drawn *Step, number func(*scenefile.Document) int) (s *Snapshot, sources []*Source) {
	steps := append(slices.Clone(h.undo), h.current)
	for _, step := range slices.Backward(h.redo) {
		steps = append(steps, step)
	}
	s = &Snapshot{Current: len(h.undo), Drawn: slices.Index(steps, drawn)}
	if s.Drawn < 0 {
		return nil, nil
	}
	for _, step := range steps {
		if !slices.Contains(sources, step.Source) {
			sources = append(sources, step.Source)
		}
		s.Steps = append(s.Steps, snapshotStep{slices.Index(sources, step.Source), number(step.Doc), number(step.Base)})
	}
	for _, source := range sources {
		out := snapshotSource{Input: source.Input, Name: source.Name, Example: source.Example.Name, Saved: number(source.saved), Deleted: source.deleted}
		if file := source.file; file != nil {
			out.Path, out.Stored, out.SavedCamera = file.path, number(file.stored), file.savedCamera
		}
		s.Sources = append(s.Sources, out)
	}
	return s, sources
}

// Decode returns the snapshot's steps and sources, given its documents by number.
func (s *Snapshot) Decode(documents map[int]*scenefile.Document) (steps []*Step, sources []*Source) {
	for _, in := range s.Sources {
		source := &Source{Input: in.Input, Name: in.Name, saved: documents[in.Saved], deleted: in.Deleted}
		source.Example, _ = gallery.Find(in.Example) // or else it is no example
		if in.Path != "" {
			source.file = &sceneFile{in.Path, documents[in.Stored], in.SavedCamera}
		}
		sources = append(sources, source)
	}
	for _, in := range s.Steps {
		steps = append(steps, &Step{sources[in.Source], documents[in.Doc], documents[in.Base]})
	}
	return steps, sources
}

// Restore opens one of some steps, oldest first, and makes the others its undo and redo history.
func (l *Loader) Restore(steps []*Step, current int) {
	l.Start(Job{
		Name: steps[current].Source.Title(),
		Make: func(*Step) (*Step, error) { return steps[current], nil },
		onAccept: func() {
			l.history.undo, l.history.redo = slices.Clone(steps[:current]), slices.Clone(steps[current+1:])
			slices.Reverse(l.history.redo)
		},
	})
}
