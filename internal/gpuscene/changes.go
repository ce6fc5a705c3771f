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
	boxes     []vec.Box
}

// maxChangedBoxes bounds the work of whoever tests things against them. The last box takes in any more.
const maxChangedBoxes = 64

// Since returns boxes in the world around all that has changed since the last call, given the revision that the scene had then.
// That is known only if objects have moved or terrain pages have faded, and then in one update at the most.
// The scene has been updated for the request, and the boxes last until the next call.
func (c *Changes) Since(before Revision, s *Scene, r *Request) (boxes []vec.Box, known bool) {
	now, smoothing := s.revision, r.Tessellation.Smoothing
	s.instanceTree(r) // for the meshes' boxes
	boxOf := func(object int) vec.Box { return s.instanceLeaf(&s.snapshot.instances[object], smoothing).box }
	if c.boxes == nil {
		c.boxes = make([]vec.Box, 0, maxChangedBoxes)
	}
	c.boxes = c.boxes[:0]

	moved, known := s.moves.since(c.revision.moves)
	if known && now.snapshot == c.revision.snapshot && now.materialCode == c.revision.materialCode && smoothing == c.smoothing {
		for _, object := range moved {
			c.add(c.objects[object])
			c.objects[object] = boxOf(object)
			c.add(c.objects[object])
		}
	} else {
		c.objects, known = c.objects[:0], false
		for object := range s.snapshot.instances {
			c.objects = append(c.objects, boxOf(object))
		}
	}
	known = known && before == c.revision && now.terrain == before.terrain
	if t := s.terrain.Value(); t != nil && known {
		boxes, known = t.ChangedSince(before.terrainRevision)
		for _, box := range boxes {
			c.add(box)
		}
	}
	c.revision, c.smoothing = now, smoothing
	return c.boxes, known
}

func (c *Changes) add(box vec.Box) {
	switch last := len(c.boxes) - 1; {
	case box == vec.EmptyBox():
	case len(c.boxes) < maxChangedBoxes:
		c.boxes = append(c.boxes, box)
	default:
		c.boxes[last] = c.boxes[last].Union(box)
	}
}
