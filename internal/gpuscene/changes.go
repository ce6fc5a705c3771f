package gpuscene

import (
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Changes finds where a scene's surfaces have changed, so that a cache need drop only those parts. The zero value is ready to use.
type Changes struct {
	revision  Revision // at the last call
	smoothing tess.Smoothing
	objects   []vec.Box // where each was then

	moved, faded boxList
}

// boxList has up to maxChangedBoxes, which bounds the work of whoever tests things against them. The last takes in any more.
type boxList []vec.Box

const maxChangedBoxes = 64

// Since returns boxes in the world around the objects that have moved since the last call, and around the terrain pages that have faded,
// given the revision that the scene had then. They are known only if nothing else has changed, and that in one update at the most.
// The scene has been updated for the request, and the boxes last until the next call.
func (c *Changes) Since(before Revision, s *Scene, r *Request) (moved, faded []vec.Box, known bool) {
	now, smoothing := s.revision, r.Tessellation.Smoothing
	s.instanceTree(r) // for the meshes' boxes
	boxOf := func(object int) vec.Box { return s.instanceLeaf(&s.snapshot.instances[object], smoothing).box }
	if c.moved == nil {
		c.moved, c.faded = make(boxList, 0, maxChangedBoxes), make(boxList, 0, maxChangedBoxes)
	}
	c.moved, c.faded = c.moved[:0], c.faded[:0]

	objects, known := s.moves.since(c.revision.moves)
	if known && now.snapshot == c.revision.snapshot && now.materialCode == c.revision.materialCode && smoothing == c.smoothing {
		for _, object := range objects {
			c.moved.add(c.objects[object])
			c.objects[object] = boxOf(object)
			c.moved.add(c.objects[object])
		}
	} else {
		c.objects, known = c.objects[:0], false
		for object := range s.snapshot.instances {
			c.objects = append(c.objects, boxOf(object))
		}
	}
	known = known && before == c.revision && now.terrain == before.terrain && now.pool == before.pool && now.arrivals == before.arrivals
	if t := s.terrain.Value(); t != nil && known {
		faded, known = t.ChangedSince(before.terrainRevision)
		for _, box := range faded {
			c.faded.add(box)
		}
	}
	c.revision, c.smoothing = now, smoothing
	return c.moved, c.faded, known
}

func (l *boxList) add(box vec.Box) {
	switch last := len(*l) - 1; {
	case box == vec.EmptyBox():
	case len(*l) < maxChangedBoxes:
		*l = append(*l, box)
	default:
		(*l)[last] = (*l)[last].Union(box)
	}
}
