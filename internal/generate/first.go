package generate

// MountainsExtent is the side of the square that Mountains covers, in metres.
const MountainsExtent = 8192

// Mountains returns size x size row-major heights in metres.
func Mountains(size int) []float32 {
	t := noise{4, 256, 0.45}.tile(1024, 1)
	out := make([]float32, size*size)
	for i := range out {
		out[i] = t.sample(float32(i%size)/float32(size-1), float32(i/size)/float32(size-1))
	}
	fitRelief(out, 1800)
	return out
}

func plain(size int, tileSize, relief float32, c colour) Maps {
	checkTextureSize(size)
	h := noise{16, 256, 0.5}.tile(size, 2)
	fitRelief(h.v, relief)
	return surface{tileSize, relief, h, newTile(size), openness(h, tileSize), func(int) (colour, float32) { return c, 0.8 }}.maps()
}

// Rock returns cliff rock.
func Rock(size int) Maps { return plain(size, 7, 0.3, colour{0.22, 0.21, 0.2}) }

// Stones returns scree.
func Stones(size int) Maps { return plain(size, 3, 0.12, colour{0.25, 0.24, 0.22}) }

// Grass returns turf.
func Grass(size int) Maps { return plain(size, 3, 0.05, colour{0.09, 0.13, 0.04}) }

// Snow returns snow.
func Snow(size int) Maps { return plain(size, 6, 0.08, colour{0.85, 0.85, 0.87}) }
