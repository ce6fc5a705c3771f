// Package document is the viewer's open scene, as settings: its undo history, edits, loading, saving and reloading.
// It knows nothing of the GPU or of input.
//
// Each change makes a new, immutable [Step] the current one in the [History]. The [Editor] makes steps from edits, and
// the [Loader] from inputs. The Loader then builds the current step's scene in the background, so the scene that is
// shown can lag behind the current step. [Files] keeps the document in agreement with the files on disk.
package document

import (
	"errors"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
	"github.com/scarp3d/scarp/internal/tool/viewer/workqueue"
)

// ErrNoScene is the error of an action that needs an open scene.
var ErrNoScene = errors.New("no scene is open yet")

// Document groups the parts that work on one history. It has no methods of its own.
type Document struct {
	History *History
	Editor  *Editor
	Loader  *Loader
	Files   *Files
}

// Host is what a document needs from the rest of the viewer.
type Host struct {
	Queue     *workqueue.Queue
	Notices   *notice.Board
	Viewpoint Viewpoint

	// OnShow is called when [Loader.Shown] has changed.
	OnShow func(*Built)
	// OnReject is called when an edit fails, so that its control can show the old value again.
	OnReject func()
	// NewWarmUp is called as a load starts. It may return nil.
	NewWarmUp func() WarmUp
}

// Viewpoint is the interactive camera. Moving it is not an edit: the document takes it only when it is saved.
type Viewpoint interface {
	// Current returns the camera as it is now.
	Current() scarp.Camera
	// Moved reports whether the user has moved it from where the scene puts it.
	Moved() bool
	// HeightsInView returns sample heights of the visible terrain in rising order, in metres before exaggeration.
	// It returns nil without a terrain.
	HeightsInView() []float64
}

// New returns a document with nothing open.
func New(host Host) Document {
	history := new(History)
	loader := &Loader{host: host, history: history}
	files := &Files{host: host, history: history, loader: loader}
	loader.onFinish = files.loadFinished
	return Document{History: history, Editor: &Editor{host, history}, Loader: loader, Files: files}
}
