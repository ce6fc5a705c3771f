package geo

import (
	"math"
	"testing"
)

// The expected coordinates come from PROJ, through gdaltransform.
func TestProjectionsMatchPROJ(t *testing.T) {
	degrees := Reference{Transform{0, 1, 0, 0, 0, 1}, Coded(4326)}
	for _, c := range []struct {
		code                      int
		longitude, latitude, x, y float64
	}{
		{32632, 6.865, 45.833, 334186.426, 5077709.446},
		{32719, -70.011, -32.653, 405186.563, 6386729.076},
		{26912, -112.1, 36.1, 400983.053, 3995600.076},
		{3857, -122.4, 37.8, -13625505.673, 4551210.920},
		{3395, 24, 65, 2671667.779, 9569603.113},
	} {
		projected := Reference{degrees.Transform, Coded(c.code)}
		there, _ := degrees.To(projected)
		back, _ := projected.To(degrees)
		if x, y := there(c.longitude, c.latitude); !(math.Hypot(x-c.x, y-c.y) < 0.03) {
			t.Errorf("%+v: got %.3f, %.3f", c, x, y)
		}
		if longitude, latitude := back(c.x, c.y); !(math.Hypot(longitude-c.longitude, latitude-c.latitude) < 3e-7) {
			t.Errorf("%+v: got %.8f, %.8f", c, longitude, latitude)
		}
	}
	if _, err := degrees.To(Reference{degrees.Transform, Coded(27700)}); err == nil {
		t.Error("the British National Grid converts")
	}
}

func TestWorldFileCountsFromAPixelsMiddle(t *testing.T) {
	const text = "2\n0.5\n0.25\n-3\n101.125\n198.75\n"
	want := Transform{100, 2, 0.25, 200, 0.5, -3}
	if got, err := ParseWorldFile(text); got != want || err != nil || want.WorldFile() != text {
		t.Errorf("read %v, %v and wrote %q", got, err, want.WorldFile())
	}
	for _, bad := range []string{"1 0 0 -1 5", "1 0 0 -1 5 x", "0 0 0 0 5 5", "1 0 0 -1 NaN 5"} {
		if _, err := ParseWorldFile(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func TestParseWKT(t *testing.T) {
	const base = `GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]`
	for text, want := range map[string]System{
		base: {Projection: Degrees, EPSG: 4326},
		`PROJCS["WGS_1984_UTM_Zone_19S",` + base + `,UNIT["Meter",1.0]]`:                         {Projection: UTM, Zone: -19, Unit: 1},
		`PROJCS["Local",` + base + `,UNIT["Foot",0.3048]],VERTCS["NAVD_1988",UNIT["Meter",1.0]]`: {Projection: Other, Unit: Foot, HeightUnit: 1},
		`PROJCS["Local",` + base + `,UNIT["metre",1,AUTHORITY["EPSG","9001"]]]`:                  {Projection: Other, Unit: 1},
		"Projection STATEPLANE\r\nZunits METERS\r\nUnits FEET\r\n":                               {Projection: Other, Unit: SurveyFoot, HeightUnit: 1},
	} {
		if got, err := ParseWKT(text); got != want || err != nil {
			t.Errorf("%s is %#v, %v", text, got, err)
		}
	}
}
