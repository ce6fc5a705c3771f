// Package modelfile writes an exported model and its material files, for the command line and the viewer.
// [Write] encodes to any writer. [Save] writes to the disk under the overwrite rule of package output.
package modelfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Write is [meshfile.Write] for an export. For PLY it first welds the model's meshes, in place.
func Write(w io.Writer, name string, model *mesh.Model, create func(name string) (io.WriteCloser, error)) error {
	if meshformat.ByExtension(name).WeldOnExport {
		for _, m := range model.Meshes {
			weldByPosition(m)
		}
	}
	return meshfile.Write(w, name, model, create)
}

// Notes returns messages for the user about the file that [Write] makes: the offset of a recentred STL file.
func Notes(name string, model *mesh.Model) []string {
	if notes := meshformat.ByExtension(name).WriteNotes; notes != nil {
		return notes(name, model)
	}
	return nil
}

// Save writes an export and its material files, all or none, and returns notes that include those of [Notes].
//
// The materials of rock.obj go in rock.mtl, rock_1.png and so on. If one of those may not be replaced, all take the stem
// rock.scarp, which no other export is likely to use, or else rock.scarp-2 and so on, and a note says so.
func Save(guard *output.Guard, file output.File, model *mesh.Model) (notes []string, err error) {
	dir, name := filepath.Split(file.Path)
	err = guard.Together(func(files *output.Batch) error {
		var sides []*sideFile
		err := files.Write(file, func(w io.Writer) error {
			var taken string // the first name that was not free
			for attempt := 1; ; attempt++ {
				sides = nil
				err := Write(w, nameOfAttempt(name, attempt), model, func(name string) (io.WriteCloser, error) {
					side := &sideFile{guard: guard, File: output.File{Path: dir + name, Role: "a part of the mesh's materials"}}
					sides = append(sides, side)
					return side, nil
				})
				if errors.Is(err, errNameInUse) { // side files are written first, so w is still empty
					taken = cmp.Or(taken, sides[len(sides)-1].Path)
					continue
				}
				if err == nil && taken != "" {
					notes = append(notes, fmt.Sprintf("%s is kept, since it is not Scarp's to replace; the materials are in %s", taken, sides[len(sides)-1].Path))
				}
				return err
			}
		})
		for _, side := range sides {
			if err == nil {
				err = files.WriteSealed(side.File, side.Bytes())
			}
		}
		return err
	})
	if err != nil {
		return notes, err
	}
	return append(notes, Notes(name, model)...), nil
}

func nameOfAttempt(name string, attempt int) string {
	if attempt == 1 {
		return name
	}
	extension := filepath.Ext(name)
	return output.Numbered(strings.TrimSuffix(name, extension)+".scarp"+extension, attempt-1)
}

var errNameInUse = errors.New("the name is taken")

// sideFile buffers a material library or an image until the names of all side files are known to be free.
type sideFile struct {
	bytes.Buffer
	output.File
	guard *output.Guard
}

func (s *sideFile) Close() error {
	s.Ours = output.SealedOrSame(s.Bytes())
	if s.guard.Check(s.File) != nil {
		return errNameInUse
	}
	return nil
}
