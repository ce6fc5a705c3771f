package desktop

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/scarp3d/scarp/internal/tool/viewer"
	"github.com/scarp3d/scarp/scenefile"
)

// Memory is what outlives a device.
type Memory struct {
	Session       *viewer.Session
	Documents     map[int]*scenefile.Document // by the session's numbers. On the way to the parent, nil for one that it has already
	Width, Height int                         // of the window, before the monitor's scaling
}

// update takes a line from a [reminder]. It ignores one that a crash has cut short.
func (m *Memory) update(line string) {
	var next Memory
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
func (m *Memory) rescue() error {
	if m.Session == nil || !m.Session.Unsaved {
		return nil
	}
	path, err := m.Session.Rescue(m.Documents)
	if err != nil {
		return fmt.Errorf("the unsaved changes are lost: %w", err)
	}
	return fmt.Errorf("the scene with its unsaved changes is in %s", path)
}

// reminder tells the parent of each new memory.
type reminder struct {
	parent io.Writer
	last   string
	sent   map[*scenefile.Document]int // those of the last memory, with their numbers
	count  int                         // of the numbers given out
}

func (r *reminder) remind(v *viewer.Viewer, width, height int) {
	m, numbers := Memory{Documents: map[int]*scenefile.Document{}, Width: width, Height: height}, map[*scenefile.Document]int{}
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
		_, _ = fmt.Fprintln(r.parent, memoryPrefix+r.last) // without a parent, the process is about to end
	}
}
