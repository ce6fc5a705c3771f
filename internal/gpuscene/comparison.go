package gpuscene

import (
	"bytes"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// comparison finds how a request differs from a snapshot. This is all that a frame spends on an object that stands still.
// The zero value is ready to use.
type comparison struct {
	snapshot *snapshot
	objects  []*Object
	shares   []comparedShare
	loop     parallel.Loop
}

// comparedShare is what a core has found of shareObjects consecutive objects.
type comparedShare struct {
	moved   []int
	differs bool
}

const shareObjects = 8192

// run reports whether a request has a snapshot's contents, apart from the objects' transforms and colours.
// If so, it has appended the indexes of the objects in which those differ.
func (c *comparison) run(s *snapshot, r *Request, moved []int) (_ []int, same bool) {
	var terrainMaterials []material.Material
	if r.Terrain != nil {
		terrainMaterials = r.Terrain.Materials()
	}
	if len(r.Objects) != len(s.instances) || !slices.Equal(terrainMaterials, s.materials[:s.terrainMaterials]) {
		return moved, false
	}
	if len(r.scatter()) != len(s.scatter) || s.wantsClusters && r.Whole != s.whole {
		return moved, false
	}
	for i, scatter := range r.scatter() {
		if !s.scatter[i].equals(scatter) {
			return moved, false
		}
	}
	for i := range s.lists { // so a slice is compared only once, however many objects share it
		list := &s.lists[i]
		first := r.Objects[list.first]
		if first == nil || !s.hasMaterials(list, first.materials()) {
			return moved, false
		}
		list.equal = first.materials()
	}

	if c.loop.Body == nil {
		c.loop.Body = c.compareShare
	}
	count := (len(r.Objects) + shareObjects - 1) / shareObjects
	c.snapshot, c.objects, c.shares = s, r.Objects, slices.Grow(c.shares[:0], count)[:count]
	c.loop.Run(count)
	for _, share := range c.shares {
		if share.differs {
			return moved, false
		}
		moved = append(moved, share.moved...)
	}
	return moved, true
}

func (c *comparison) compareShare(number int) {
	s, share := c.snapshot, &c.shares[number]
	share.moved, share.differs = share.moved[:0], false
	for i := number * shareObjects; i < min((number+1)*shareObjects, len(c.objects)); i++ {
		object, instance := c.objects[i], &s.instances[i]
		if object == nil || object.Mesh != instance.Mesh {
			share.differs = true
			return
		}
		list, materials := &s.lists[s.listOf[i]], object.materials()
		if (&materials[0] != &list.equal[0] || len(materials) != len(list.equal)) && !s.hasMaterials(list, materials) {
			share.differs = true
			return
		}
		recoloured := instance.IsTinted != (object.Color != nil) || instance.IsTinted && vec.Of(*object.Color).Float32() != instance.Tint
		if recoloured || !bytes.Equal(gpu.BytesOf(&object.Transform), gpu.BytesOf(&instance.Transform)) { // several times faster than comparing floats
			share.moved = append(share.moved, i)
		}
	}
}

// hasMaterials reports whether a list holds some materials.
func (s *snapshot) hasMaterials(list *materialList, materials []material.Material) bool {
	if len(materials) != len(list.indexes) {
		return false
	}
	for i, index := range list.indexes {
		if materials[i] != s.materials[index] {
			return false
		}
	}
	return true
}
