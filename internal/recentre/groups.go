package recentre

import "math"

const (
	// Remote is the distance from which a single piece counts as far even if the whole model does not. Below it, float32 rounds by
	// at most a millimetre.
	Remote = 2 * MillimetreRange
	// To count as remote, a piece must also lie remoteSizes times its own size from the origin, and remoteReaches times as far as
	// the pieces around the origin extend. These heuristics distinguish a survey site from the door handle of a house modelled in
	// millimetres.
	remoteSizes, remoteReaches = 64, 8
	// maxGroups bounds the meshes that a file is split into, and the passes of an export.
	maxGroups = 256
)

// Piece is geometry that must keep one origin: connected faces, or an object.
type Piece struct {
	Box
	// Precise is true if the piece is known to be in survey coordinates. Its own box then decides whether it is far.
	Precise bool
}

// Group is some pieces, by their indices, and the origin that they share.
type Group struct {
	Origin [3]float64
	Pieces []int
}

// Groups divides pieces among as few origins as will keep millimetre precision. It returns nil if 0, 0, 0 serves them all.
func Groups(pieces []Piece) []Group {
	if !AnyFar(pieces) {
		return nil
	}
	if whole := Whole(pieces); whole.Compact() {
		all := Group{Origin: whole.Origin(), Pieces: make([]int, len(pieces))}
		for i := range all.Pieces {
			all.Pieces[i] = i
		}
		return []Group{all}
	}
	for cell := MillimetreRange / 2.0; ; cell *= 2 {
		if groups := groupsByCell(pieces, cell); groups != nil {
			return groups
		}
	}
}

// Compact reports whether a box is far, and small enough for one origin to serve all that is in it.
func (b Box) Compact() bool { return b.Far() && b.Size() <= MillimetreRange }

// Whole returns the bounding box of some pieces.
func Whole(pieces []Piece) Box {
	whole := Empty()
	for _, p := range pieces {
		whole.Join(p.Box)
	}
	return whole
}

// AnyFar reports whether some pieces need another origin than 0, 0, 0.
func AnyFar(pieces []Piece) bool {
	var centralReach, remote float64 // the reach of the pieces around the origin, and of those that are small and distant
	for _, p := range pieces {
		switch reach, size := p.Reach(), p.Size(); {
		case p.IsEmpty():
		case p.Precise && p.Far():
			return true
		case reach <= minReachPerSize*size:
			centralReach = max(centralReach, reach)
		case reach > remoteSizes*size:
			remote = max(remote, reach)
		}
	}
	return remote >= max(Remote, remoteReaches*centralReach) || Whole(pieces).Far()
}

// groupsByCell groups pieces by the grid cell that contains their centres. It returns nil if that gives over maxGroups.
func groupsByCell(pieces []Piece, cell float64) []Group {
	type key struct {
		cell [3]float64
		wide bool // pieces larger than a cell are grouped apart, so that they do not pull the origin away from small ones
	}
	var keys []key
	var boxes []Box
	indices, cells := map[key]int{}, make([]int, len(pieces))
	for i, p := range pieces {
		k := key{wide: p.Size() > cell}
		for axis := 0; axis < 3 && !p.IsEmpty(); axis++ {
			k.cell[axis] = math.Round((p.Lo[axis] + p.Hi[axis]) / 2 / cell)
		}
		index, known := indices[k]
		if !known {
			index = len(keys)
			if index == maxGroups {
				return nil
			}
			indices[k], keys, boxes = index, append(keys, k), append(boxes, Empty())
		}
		cells[i] = index
		boxes[index].Join(p.Box)
	}

	groups := []Group{{}} // the first keeps 0, 0, 0
	groupOf := make([]int, len(keys))
	for i, b := range boxes {
		if offCentre := !keys[i].wide && keys[i].cell != [3]float64{}; b.Far() || offCentre && b.Reach() >= MillimetreRange {
			groupOf[i], groups = len(groups), append(groups, Group{Origin: b.Origin()})
		}
	}
	for i, index := range cells {
		g := &groups[groupOf[index]]
		g.Pieces = append(g.Pieces, i)
	}
	if groups[0].Pieces == nil {
		return groups[1:]
	}
	return groups
}
