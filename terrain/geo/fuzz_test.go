package geo_test

import (
	"testing"

	"github.com/scarp3d/scarp/terrain/geo"
)

func FuzzSystemAndWorldFile(f *testing.F) {
	const world = "10\r\n0\r\n0\r\n-10\r\n500005\r\n4000005\r\n"
	f.Add(world, `PROJCS["WGS_1984_UTM_Zone_33S",GEOGCS["a",UNIT["Degree",0.0174]],UNIT["Foot",0.3048]],VERT_CS["b",UNIT["m",1]]`)
	f.Add(world, `PROJCRS["WGS 84 / Pseudo-Mercator",LENGTHUNIT["metre",1],ID["EPSG",3857]]`)
	f.Add("1e-3 0 0 -1e-3 8,5 46", `GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]`)
	f.Add(world, "Projection UTM\nZone 10\nUnits FEET\nZunits METERS\n")
	f.Fuzz(func(t *testing.T, world, wkt string) {
		transform, errWorld := geo.ParseWorldFile(world)
		if errWorld == nil && transform.Check() != nil {
			t.Errorf("%q gives %v", world, transform)
		}
		system, err := geo.ParseWKT(wkt)
		if err != nil {
			return
		}
		if !system.Same(system) || system.Projection == geo.Unknown || system.String() == "" || system.Unit < 0 || system.HeightUnit < 0 {
			t.Errorf("%q gives %#v", wkt, system)
		}
		if place := (geo.Reference{Transform: transform, System: system}); errWorld == nil {
			place.Latitude(1, 1)
		}
	})
}
