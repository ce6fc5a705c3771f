package viewer

import (
	"io"

	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
	"github.com/scarp3d/scarp/internal/tool/viewer/save"
	"github.com/scarp3d/scarp/scenefile"
)

// Session is what another process needs to carry on where this one is, with undo, redo and unsaved work.
type Session struct {
	document.Snapshot
	Poses   []*input.Pose // one for each of the snapshot's sources
	Unsaved bool
	Figures bool
	Paused  bool
}

// Session returns the session, with documents numbered by a function. It returns nil while the picture shows no step of the history.
func (v *Viewer) Session(number func(*scenefile.Document) int) *Session {
	return v.sessionAt(v.Display.LastDrawn(), number)
}

func (v *Viewer) sessionAt(drawn *document.Built, number func(*scenefile.Document) int) *Session {
	if drawn == nil || drawn.Source != v.Loader.Shown().Source {
		return nil
	}
	snapshot, sources := v.History.Snapshot(drawn.Step, number)
	if snapshot == nil {
		return nil
	}
	s := &Session{Snapshot: *snapshot, Unsaved: v.Files.Unsaved(), Figures: v.Meter.Enabled(), Paused: v.Clock.Paused}
	for _, source := range sources {
		s.Poses = append(s.Poses, v.Camera.PoseOf(source))
	}
	return s
}

// Resume opens a session, given its documents by number.
func (v *Viewer) Resume(s *Session, documents map[int]*scenefile.Document) {
	steps, sources := s.Decode(documents)
	for i, pose := range s.Poses {
		v.Camera.SetPoseOf(sources[i], pose)
	}
	v.Meter.Enable(s.Figures)
	v.Clock.Paused = s.Paused
	v.Loader.Restore(steps, s.Current)
}

// Rescue saves a session that cannot be resumed as a new scene file in the working folder, and returns its name.
func (s *Session) Rescue(documents map[int]*scenefile.Document) (path string, err error) {
	steps, _ := s.Decode(documents)
	current := steps[s.Current]
	path = save.FreeName(current.Source.Title() + "-recovered.toml")
	return path, new(output.Guard).Write(output.File{Path: path, Role: "the recovered scene"}, func(w io.Writer) error {
		return current.WithFileLayout().Rewrite(w, ".")
	})
}
