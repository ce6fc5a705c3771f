package cluster

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"weak"

	"github.com/scarp3d/scarp/internal/diskcache"
	"github.com/scarp3d/scarp/mesh"
)

// remembered has an entry for each mesh that was asked about and is still alive, by a weak pointer.
var remembered sync.Map

type entry struct {
	turn      chan struct{} // is full while a caller reads or makes the hierarchy
	hierarchy *Hierarchy
}

// Of returns a mesh's hierarchy, which is made once for each *mesh.Mesh: the mesh must not change afterwards.
// That of a large mesh is first looked for among the published ones, and on disk.
//
// While it is being built, progress is called with a rising share from 0 to 1, by one goroutine at a time. It may be nil.
// In a browser it yields to the page, so it must not be called from inside a callback from JavaScript.
func Of(ctx context.Context, m *mesh.Mesh, progress func(share float64)) (*Hierarchy, error) {
	if m == nil {
		return nil, errors.New("the mesh is nil")
	}
	key := weak.Make(m)
	value, known := remembered.Load(key)
	if !known {
		value, known = remembered.LoadOrStore(key, &entry{turn: make(chan struct{}, 1)})
	}
	if !known {
		runtime.AddCleanup(m, remembered.Delete, any(key))
	}
	e := value.(*entry)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.hierarchy == nil {
		h, err := loadOrBuild(ctx, m, progress)
		if err != nil {
			return nil, err
		}
		e.hierarchy = h
	}
	return e.hierarchy, nil
}

func loadOrBuild(ctx context.Context, m *mesh.Mesh, progress func(share float64)) (*Hierarchy, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	shaded := withNormalsAndTangents(m)
	if len(m.Faces) < MinStoredTriangles && m.Triangles() < MinStoredTriangles {
		return build(ctx, shaded, progress)
	}
	key := Key(m)
	h := loadPublished(key, shaded.Vertices)
	if h == nil {
		diskcache.Load(key, func(r io.ReaderAt, size int64) { h = decode(r, size, shaded.Vertices) })
	}
	if h != nil {
		return h, nil
	}
	h, err := build(ctx, shaded, progress)
	if err == nil {
		diskcache.Store(key, func(w io.Writer) error { return Encode(w, h) })
	}
	return h, err
}
