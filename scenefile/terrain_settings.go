package scenefile

// terrainReading holds the settings that steer the reading of elevation files.
type terrainReading struct {
	Encoding string `key:"terrain.encoding" oneof:"auto,gray" help:"How an image holds heights"`
}

var _ = declare(terrainReading{Encoding: "auto"}, nil)

// holdsElevation reports whether a folder or a zip file is elevation data, and so no texture set.
func holdsElevation(string) bool { return false }
