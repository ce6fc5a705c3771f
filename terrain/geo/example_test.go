package geo_test

import (
	"fmt"

	"github.com/scarp3d/scarp/terrain/geo"
)

// At 60 degrees north, a pixel of Web Mercator covers half of the ground that its metres say.
func Example() {
	place := geo.Reference{Transform: geo.Transform{1_190_000, 10, 0, 8_399_738, 0, -10}, System: geo.Coded(3857)}
	latitude, _ := place.Latitude(0, 0)
	fmt.Printf("%v at %.1f°: %.1f m\n", place.System, latitude, place.CellSize(0, 0))
	// Output: EPSG:3857 at 60.0°: [5.0 5.0] m
}
