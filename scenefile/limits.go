package scenefile

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// docs/limits.md lists these for users.
const (
	maxText      = 8 << 20 // bytes of a scene file or a WGSL file
	maxKey       = 1000    // bytes of a dotted key, which also bounds how deep tables go
	maxKeys      = 20_000  // outside the lists, together with those of one member; the decoder compares each with all the others
	maxInstances = 1_000_000
	maxScatters  = 32 // as a scene has, but checked before any model is read
	maxNotes     = 1000
)

// readText returns a file without its byte-order mark.
func readText(path string) ([]byte, error) {
	text, err := readBytes(path)
	return withoutBOM(text), err
}

func withoutBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

func readBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	text, err := io.ReadAll(io.LimitReader(file, maxText+1))
	if len(text) > maxText {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MB", path, maxText>>20)
	}
	return text, err
}

// checkInstances reads the models of some members, and refuses more instances than the limit before any object is made.
func (d *Document) checkInstances(l *loader, members []entry) error {
	defer func(notes []string) { l.notes = notes }(l.notes) // they are added again, in order, when the objects are made
	instances := 0
	for _, member := range members {
		model, err := l.sharedModel(d.value(member.key + ".source"))
		if err != nil {
			return d.locate(err, member)
		}
		instances += len(model.Instances)
		if instances > maxInstances {
			return d.errorf(member, "with it the scene has %d instances, which is over the limit of %d", instances, maxInstances)
		}
	}
	return nil
}
