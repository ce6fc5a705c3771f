package desktop

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/scarp3d/scarp/internal/tool/viewer"
	"github.com/scarp3d/scarp/scenefile"
)

// Checkpoint is the state that the window's process sends to its supervisor, so that a new process can resume from it.
type Checkpoint struct {
	Session       *viewer.Session
	Documents     map[int]*scenefile.Document // by the session's numbers; in a message to the parent, nil for one that the parent already has
	Width, Height int                         // of the window, before the monitor's scaling
}

// update takes a line from a [checkpointWriter]. It ignores one that a crash has cut short.
func (m *Checkpoint) update(line string) {
	var next Checkpoint
	if json.Unmarshal([]byte(line), &next) != nil {
		return
	}
	for number, document := range next.Documents {
		if document == nil {
			next.Documents[number] = m.Documents[number]
		}
	}
	*m = next
}

// rescue saves any unsaved work, and returns an error that says where.
func (m *Checkpoint) rescue() error {
	if m.Session == nil || !m.Session.Unsaved {
		return nil
	}
	path, err := m.Session.Rescue(m.Documents)
	if err != nil {
		return fmt.Errorf("the unsaved changes are lost: %w", err)
	}
	return fmt.Errorf("the scene with its unsaved changes is in %s", path)
}

// checkpointWriter sends the parent process a line of JSON whenever the checkpoint changes.
type checkpointWriter struct {
	parent io.Writer
	last   string                      // the last line
	sent   map[*scenefile.Document]int // the documents of the last checkpoint, with their numbers
	count  int                         // document numbers given out so far
}

func (r *checkpointWriter) writeCheckpoint(v *viewer.Viewer, width, height int) {
	m, numbers := Checkpoint{Documents: map[int]*scenefile.Document{}, Width: width, Height: height}, map[*scenefile.Document]int{}
	m.Session = v.Session(func(document *scenefile.Document) int {
		switch {
		case numbers[document] != 0:
		case r.sent[document] != 0:
			numbers[document], m.Documents[r.sent[document]] = r.sent[document], nil
		default:
			r.count++
			numbers[document], m.Documents[r.count] = r.count, document
		}
		return numbers[document]
	})
	if text, err := json.Marshal(m); err == nil && m.Session != nil && string(text) != r.last {
		r.last, r.sent = string(text), numbers
		_, _ = fmt.Fprintln(r.parent, checkpointPrefix+r.last) // without a parent, the process is about to end
	}
}
