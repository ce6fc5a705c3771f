package viewer

import (
	"io"
	"os"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
)

// Session is what another process needs to carry on, with undo, redo and unsaved work.
// It names documents by number, since they are large and most stay the same from one frame to the next.
type Session struct {
	Origins []sessionOrigin
	Steps   []sessionStep // the whole history, oldest first
	Wanted  int           // index of the step to carry on from
	Drawn   int           // and of the last that was drawn
	Unsaved bool
	Figures bool
}

type sessionStep struct{ Origin, Doc, Base int }

type sessionOrigin struct {
	Input, Name, Example string
	Clean                int
	Pose                 *sessionPose

	Path    string // of the scene file, if any
	Stored  int
	Written map[string]string
	Missing bool
}

type sessionPose struct {
	Camera scarp.Camera
	Frozen *scarp.Camera
	View   scarp.View
	Mode   Mode
	Moved  bool
}

// Session returns nil while the picture is of no step in the history.
func (v *Viewer) Session(number func(*scenefile.Document) int) *Session {
	if v.good == nil || v.good.origin != v.shown.origin {
		return nil
	}
	steps := append(slices.Clone(v.past), v.want)
	for i := range v.future {
		steps = append(steps, v.future[len(v.future)-1-i])
	}
	s := &Session{Wanted: len(v.past), Drawn: slices.Index(steps, v.good.step), Unsaved: v.Unsaved(), Figures: v.figures}
	if s.Drawn < 0 {
		return nil
	}
	var origins []*origin
	for _, step := range steps {
		if !slices.Contains(origins, step.origin) {
			origins = append(origins, step.origin)
		}
		s.Steps = append(s.Steps, sessionStep{slices.Index(origins, step.origin), number(step.doc), number(step.base)})
	}
	for _, o := range origins {
		kept, left := sessionOrigin{Input: o.input, Name: o.name, Example: o.example.Name, Clean: number(o.clean), Missing: o.missing}, o.left
		if o == v.shown.origin {
			left = v.pose()
		}
		if left != nil {
			kept.Pose = &sessionPose{left.camera, left.frozen, left.view, left.mode, left.moved}
		}
		if o.file != nil {
			kept.Path, kept.Stored, kept.Written = o.file.path, number(o.file.stored), o.file.written
		}
		s.Origins = append(s.Origins, kept)
	}
	return s
}

func (s *Session) steps(documents map[int]*scenefile.Document) (steps []*step) {
	var origins []*origin
	for _, kept := range s.Origins {
		o := &origin{input: kept.Input, name: kept.Name, clean: documents[kept.Clean], missing: kept.Missing}
		if i := slices.IndexFunc(gallery, func(e Example) bool { return e.Name == kept.Example }); i >= 0 {
			o.example = gallery[i]
		}
		if p := kept.Pose; p != nil {
			o.left = &pose{p.Camera, p.Frozen, p.View, p.Mode, p.Moved}
		}
		if kept.Path != "" {
			o.file = &sceneFile{kept.Path, documents[kept.Stored], kept.Written}
		}
		origins = append(origins, o)
	}
	for _, kept := range s.Steps {
		steps = append(steps, &step{origins[kept.Origin], documents[kept.Doc], documents[kept.Base]})
	}
	return steps
}

// Resume opens a session, given the documents that it has the numbers of.
func (v *Viewer) Resume(s *Session, documents map[int]*scenefile.Document) {
	steps := s.steps(documents)
	wanted := steps[s.Wanted]
	v.ShowFigures(s.Figures)
	v.start(plan{input: wanted.origin.title(), make: func(*step) (*step, error) { return wanted, nil }, arrived: func() {
		v.past, v.future = slices.Clone(steps[:s.Wanted]), steps[s.Wanted+1:]
		slices.Reverse(v.future)
	}})
}

// Rescue saves a session that cannot be resumed as a new scene file in the working folder, and returns its name.
func (s *Session) Rescue(documents map[int]*scenefile.Document) (path string, err error) {
	wanted := s.steps(documents)[s.Wanted]
	path = FreeName(wanted.origin.title() + "-recovered.toml")
	return path, new(output.Guard).Write(output.File{Path: path, Role: "the recovered scene"}, func(w io.Writer) error {
		return wanted.laidOut().Rewrite(w, ".")
	})
}

// FreeName returns a path, with a number added if it is taken.
func FreeName(path string) string {
	for n := 1; ; n++ {
		if _, err := os.Lstat(output.Numbered(path, n)); err != nil {
			return output.Numbered(path, n)
		}
	}
}
