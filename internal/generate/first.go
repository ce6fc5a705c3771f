package generate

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
