package attribute

// FlipV converts a UV with its origin at the bottom left, as in OBJ and PLY, to one with its origin at the top left.
func FlipV(u, v float64) [2]float32 { return [2]float32{float32(u), float32(1 - v)} }
