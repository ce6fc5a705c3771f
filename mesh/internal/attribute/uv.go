package attribute

// TopLeft converts a UV whose origin is the bottom left of the image, as in OBJ and PLY.
func TopLeft(u, v float64) [2]float32 { return [2]float32{float32(u), float32(1 - v)} }
