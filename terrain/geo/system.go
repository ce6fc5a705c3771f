package geo

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Projection is a kind of map projection.
type Projection int

// Projections.
const (
	Unknown     Projection = iota // the file does not say
	Degrees                       // longitude and latitude
	WebMercator                   // Mercator with the formulae for a sphere
	Mercator                      // Mercator on the ellipsoid
	PlateCarree
	UTM
	Other // any other projection; assumed to be true to scale
)

// Units of length, in metres.
const (
	Foot       = 0.3048
	SurveyFoot = 1200.0 / 3937
)

// System is a coordinate reference system.
type System struct {
	Projection Projection
	EPSG       int     // the EPSG code, or 0 if it is unknown
	Zone       int     // the UTM zone; negative south of the equator
	Unit       float64 // the unit of the coordinates, in metres or degrees; 0 means 1
	HeightUnit float64 // the vertical unit in metres; 0 if it is not stated
}

func (s System) unit() float64 { return cmp.Or(s.Unit, 1) }

// Same reports whether coordinates mean the same in two systems, as far as can be told.
func (s System) Same(other System) bool {
	return s.Projection == other.Projection && s.Zone == other.Zone && math.Abs(s.unit()/other.unit()-1) < 1e-9 &&
		(s.Projection != Other || s.EPSG == other.EPSG || s.EPSG == 0 || other.EPSG == 0)
}

func (s System) String() string {
	switch {
	case s.EPSG != 0:
		return fmt.Sprint("EPSG:", s.EPSG)
	case s.Projection == UTM:
		return fmt.Sprint("UTM zone ", s.Zone)
	}
	return [...]string{"unknown", "degrees", "Web Mercator", "Mercator", "plate carrée", "", "an unnamed projection"}[s.Projection]
}

// utmCodes lists ranges of EPSG codes as first code, last code and the first code's zone. The datums are WGS 84 (north and south),
// NAD83, NAD83(2011), ETRS89, GDA94, GDA2020 and SIRGAS 2000 (north and south).
var utmCodes = [][3]int{
	{32601, 32660, 1}, {32701, 32760, -1}, {26901, 26923, 1}, {6330, 6348, 1}, {25828, 25838, 28},
	{28348, 28358, -48}, {7846, 7859, -46}, {31965, 31976, 11}, {31977, 31985, -17},
}

// Coded returns the system with an EPSG code. It knows only the commonest geographic systems; any code that it does not know gives
// the projection Other.
func Coded(code int) System {
	s := System{Projection: Other, EPSG: code, Unit: unitOfCode(code)}
	switch code {
	case 3857, 3785, 900913, 102100, 102113:
		s.Projection = WebMercator
	case 4326, 4258, 4269, 4283, 4617, 4674, 6318, 6668, 7844:
		s.Projection = Degrees
	case 3395:
		s.Projection = Mercator
	case 4087, 4088, 32662, 32663:
		s.Projection = PlateCarree
	}
	for _, run := range utmCodes {
		if code >= run[0] && code <= run[1] {
			s.Projection, s.Zone = UTM, run[2]+(code-run[0])*cmp.Compare(run[2], 0)
		}
	}
	return s
}

var (
	wktVertical = regexp.MustCompile(`\bVERT(_?CS|CRS)\[`)
	wktUnit     = regexp.MustCompile(`UNIT\["[^"]*",\s*([0-9.E+-]+)`)
	wktCode     = regexp.MustCompile(`(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\][,\s]*$`)
	wktZone     = regexp.MustCompile(`UTM[ _]ZONE[ _](\d+)([NS])`)
	wktWeb      = regexp.MustCompile(`PSEUDO.MERCATOR|WEB.MERCATOR|AUXILIARY.SPHERE`)
)

// ParseWKT reads the text of a .prj file: well-known text, or ArcInfo's older list of keywords.
func ParseWKT(text string) (s System, err error) {
	text = strings.ToUpper(text)
	lastUnit := func(text string) (unit float64) {
		for _, match := range wktUnit.FindAllStringSubmatch(text, -1) {
			unit, _ = strconv.ParseFloat(match[1], 64)
		}
		return unit
	}
	var heightUnit float64
	if at := wktVertical.FindStringIndex(text); at != nil {
		text, heightUnit = text[:at[0]], lastUnit(text[at[0]:])
	}
	var code int
	if match := wktCode.FindStringSubmatch(text); match != nil {
		code, _ = strconv.Atoi(match[1])
	}
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	switch zone := wktZone.FindStringSubmatch(text); {
	case has("PROJCS[", "PROJCRS[", "LOCAL_CS["):
		s = Coded(code)
		switch {
		case s.Projection != Other:
		case wktWeb.MatchString(text):
			s.Projection = WebMercator
		case has("WORLD_MERCATOR"):
			s.Projection = Mercator
		case zone != nil:
			s.Projection = UTM
			s.Zone, _ = strconv.Atoi(zone[1])
			if zone[2] == "S" {
				s.Zone = -s.Zone
			}
		}
		s.Unit = lastUnit(text)
	case has("GEOGCS[", "GEOGCRS[", "GEODCRS["):
		s = System{Projection: Degrees, EPSG: code}
	default:
		return parseArcInfo(text)
	}
	s.HeightUnit = heightUnit
	for _, unit := range []float64{s.Unit, s.HeightUnit} {
		if unit < 0 || math.IsInf(unit, 0) {
			return System{}, fmt.Errorf("the coordinate system has a unit of %g m", unit)
		}
	}
	return s, nil
}

// parseArcInfo reads the keyword form of a .prj file, in upper case.
func parseArcInfo(text string) (System, error) {
	values := map[string]string{}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if words := strings.Fields(line); len(words) > 1 {
			values[words[0]] = words[1]
		}
	}
	units := map[string]float64{"FEET": SurveyFoot, "METERS": 1}
	s := System{Projection: Other, Unit: units[values["UNITS"]], HeightUnit: units[values["ZUNITS"]]}
	switch values["PROJECTION"] {
	case "":
		return System{}, fmt.Errorf("%.20q is not a coordinate system in well-known text", text)
	case "GEOGRAPHIC":
		s.Projection, s.Unit = Degrees, 0
	}
	return s, nil
}
