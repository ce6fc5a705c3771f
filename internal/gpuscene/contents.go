package gpuscene

import "github.com/scarp3d/scarp/lightmap"

// Contents identifies all that a picture shows of a scene, apart from where its objects are and which terrain pages have arrived.
// It changes with any edit.
type Contents struct {
	snapshot, materials, materialsVersion, terrain, terrainEdits int
	lightmap                                                     *lightmap.Lightmap
}

// Contents returns the contents as of the last update, which was for some request.
func (s *Scene) Contents(r *Request) Contents {
	c := Contents{s.snapshots, s.materials.ID(), s.materials.Value().Version(), s.terrain.ID(), 0, r.Lightmap}
	if t := s.terrain.Value(); t != nil {
		c.terrainEdits = t.Edits()
	}
	return c
}
