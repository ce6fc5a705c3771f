package gpumesh

import (
	"cmp"
	"fmt"
	"maps"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// part is a whole mesh, or one piece of it.
type part struct {
	mesh  *mesh.Mesh
	group int // or wholeMesh
}

const wholeMesh = -1

const wordBytes = int(unsafe.Sizeof(word{}))

// MaxWords is what the geometry buffer holds, in the unit of [Words].
const MaxWords = gpu.MaxStorageBinding / wordBytes

// Words returns the room that some faces and vertices take in the geometry buffer.
func Words(faces, vertices int, smoothing tess.Smoothing) int {
	return faces*wordsPerFace(smoothing) + vertices*wordsPerVertex
}

// uploadGeometry appends the parts that are new, and reports whether the others have moved. If the new ones do not fit,
// it starts another buffer with only the parts that are given. Each is given by an instance and a group, and may be given often.
func (m *Meshes) uploadGeometry(count int, partAt func(i int) (instance, group int)) (moved bool, err error) {
	partOf := func(i int) part {
		instance, group := partAt(i)
		return part{m.instances.instances[instance].Mesh, group}
	}
	isComplete := m.geometryBuffer.Value() != nil
	for i := 0; i < count && isComplete; i++ {
		isComplete = m.geometries[partOf(i)] != nil
	}
	if isComplete {
		return false, nil
	}

	inUse, missing := map[part]*geometry{}, []int(nil)
	for i := range count {
		p := partOf(i)
		if _, listed := inUse[p]; listed {
			continue
		}
		inUse[p] = m.geometries[p]
		if inUse[p] == nil {
			missing = append(missing, i)
		}
		if p.group != wholeMesh && m.pieceSources[p.mesh] == nil {
			m.pieceSources[p.mesh] = newPieceSource(p.mesh, m.hierarchies[p.mesh])
		}
	}
	pending, errs := make([]*geometry, len(missing)), make([]error, len(missing))
	parallel.For(len(missing), func(k int) {
		if p := partOf(missing[k]); p.group == wholeMesh {
			pending[k], errs[k] = newGeometry(p.mesh, m.smoothing)
		} else {
			pending[k], errs[k] = m.pieceSources[p.mesh].geometry(p.mesh, p.group, m.smoothing)
		}
	})
	var allWords, pendingWords int
	for k, i := range missing {
		if instance, _ := partAt(i); errs[k] != nil {
			return false, fmt.Errorf("object %d: %w", instance, errs[k])
		}
		inUse[partOf(i)], pendingWords = pending[k], pendingWords+len(pending[k].words)
	}
	for _, g := range inUse {
		allWords += len(g.words)
	}
	buffer, err := m.geometryBuffer.Get(m.device,
		func(b *gpu.Buffer) bool { return (m.usedWords+pendingWords)*wordBytes <= b.Size() },
		func(scope *gpu.Scope) (*gpu.Buffer, error) {
			clear(m.geometries)
			pending, m.usedWords, moved = pending[:0], 0, true
			for _, g := range inUse {
				pending = append(pending, g)
			}
			return newBuffer(scope, "meshes", allWords*wordBytes)
		})
	for i := 0; i < len(pending) && err == nil; i++ {
		g := pending[i]
		g.firstWord, m.usedWords = m.usedWords, m.usedWords+len(g.words)
		err = cmp.Or(err, buffer.Write(g.firstWord*wordBytes, gpu.Bytes(g.words)))
	}
	if err != nil {
		m.geometryBuffer.Release() // it may be partly written
		return true, err
	}
	maps.Copy(m.geometries, inUse)
	return moved, nil
}
