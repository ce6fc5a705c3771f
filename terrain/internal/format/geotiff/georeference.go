package geotiff

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain/geo"
)

// GeoKey IDs, from the GeoTIFF specification.
const (
	keyModel        = 1024
	keyRasterType   = 1025
	keyGeographic   = 2048
	keyAngularUnit  = 2054
	keyProjected    = 3072
	keyProjection   = 3074
	keyMethod       = 3075
	keyLinearUnit   = 3076
	keyUnitSize     = 3077
	keyParallel     = 3078
	keyScale        = 3092
	keyVertical     = 4096
	keyVerticalUnit = 4099

	userDefined = 32767
)

// Units by their EPSG codes: lengths in metres, and angles in degrees.
var (
	lengthUnits = map[float64]float64{9001: 1, 9002: geo.Foot, 9003: geo.SurveyFoot, 9005: 0.3047972654, 9014: 1.8288, 9036: 1000, 9096: 0.9144, 1025: 0.001, 1033: 0.01}
	angleUnits  = map[float64]float64{9101: 180 / math.Pi, 9103: 1.0 / 60, 9104: 1.0 / 3600, 9105: 0.9}
	// The unit of the vertical systems that are not in metres, such as NAVD88 in feet.
	verticalSystemUnits = map[float64]float64{5702: geo.SurveyFoot, 6360: geo.SurveyFoot, 8052: geo.SurveyFoot, 8050: geo.Foot, 8228: geo.Foot}
)

// geoKeys returns the numeric keys of the GeoKey directory.
func (t *tags) geoKeys() map[uint64]float64 {
	keys, directory, doubles := map[uint64]float64{}, t.integers(tagGeoKeys), t.doubles(tagGeoDoubles)
	for i := 4; i+4 <= len(directory); i += 4 {
		switch key, where, value := directory[i], directory[i+1], directory[i+3]; {
		case where == 0:
			keys[key] = float64(value)
		case where == tagGeoDoubles && value < uint64(len(doubles)):
			keys[key] = doubles[value]
		}
	}
	return keys
}

// georeference returns nil for a plain TIFF.
func (t *tags) georeference() (*geo.Reference, error) {
	keys, scale, tie, matrix := t.geoKeys(), t.doubles(tagPixelScale), t.doubles(tagTiePoints), t.doubles(tagMatrix)
	r := &geo.Reference{System: t.system(keys)}
	switch {
	case len(scale) >= 2 && scale[0] != 0 && scale[1] != 0:
		tie = append(tie, make([]float64, 6)...)
		r.Transform = geo.Transform{tie[3], scale[0], 0, tie[4], 0, -math.Abs(scale[1])}.Window(-tie[0], -tie[1], 1, 1)
	case len(matrix) == 16:
		r.Transform = geo.Transform{matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]}
	default:
		return nil, t.err
	}
	const pixelIsPoint = 2
	if keys[keyRasterType] == pixelIsPoint {
		r.Transform = r.Transform.Window(-0.5, -0.5, 1, 1)
	}
	return r, cmp.Or(t.err, r.Transform.Check())
}

// system derives the coordinate system from the GeoKeys.
func (t *tags) system(keys map[uint64]float64) (s geo.System) {
	const projected, geographic, mercator = 1, 2, 7
	code := func(key uint64) int { return int(keys[key]) % userDefined }
	citation := t.text(tagGeoText)
	switch {
	case keys[keyModel] == geographic || keys[keyModel] == 0 && keys[keyGeographic] != 0 && keys[keyProjected] == 0:
		s = geo.System{Projection: geo.Degrees, EPSG: code(keyGeographic), Unit: angleUnits[keys[keyAngularUnit]]}
	case code(keyProjected) != 0:
		s = geo.Coded(int(keys[keyProjected]))
	case strings.Contains(citation, "PROJCS["): // ArcGIS puts a system that has no code into the citation, as well-known text
		_, rest, _ := strings.Cut(citation, "PROJCS[")
		s, _ = geo.ParseWKT("PROJCS[" + strings.Split(rest, "|")[0])
	case keys[keyModel] == projected || keys[keyLinearUnit] != 0:
		s.Projection = geo.Other
		// EPSG's projection codes for UTM are 16001 to 16060 in the north, and 16101 to 16160 in the south.
		if zone := code(keyProjection) - 16000; zone >= 1 && zone <= 60 {
			s.Projection, s.Zone = geo.UTM, zone
		} else if zone >= 101 && zone <= 160 {
			s.Projection, s.Zone = geo.UTM, 100-zone
		} else if keys[keyMethod] == mercator && keys[keyParallel] == 0 && cmp.Or(keys[keyScale], 1) == 1 {
			s.Projection = geo.Mercator
			if name := strings.ToLower(citation); strings.Contains(name, "pseudo") || strings.Contains(name, "web") {
				s.Projection = geo.WebMercator
			}
		}
	}
	if s.Projection != geo.Degrees {
		s.Unit = cmp.Or(lengthUnits[keys[keyLinearUnit]], keys[keyUnitSize], s.Unit)
	}
	s.HeightUnit = cmp.Or(lengthUnits[keys[keyVerticalUnit]], verticalSystemUnits[keys[keyVertical]])
	if code(keyVertical) != 0 {
		s.HeightUnit = cmp.Or(s.HeightUnit, 1)
	}
	return s
}

// readMetadata sets the model's georeference, and the scale, offset and unit of the first band.
func (t *tags) readMetadata(m *dem.Model) (err error) {
	m.Georeference, err = t.georeference()
	if err != nil {
		return err
	}
	scale, tie := t.doubles(tagPixelScale), t.doubles(tagTiePoints)
	if m.Georeference == nil && tie != nil {
		m.Guesses = append(m.Guesses, "is placed by control points, which are ignored; gdalwarp IN.tif OUT.tif applies them")
	}
	if m.Georeference != nil && m.Georeference.System.HeightUnit != 0 && len(scale) >= 3 && len(tie) >= 6 && scale[2] != 0 {
		m.Scale, m.Offset = scale[2], tie[5]-tie[2]*scale[2]
	}
	var metadata struct {
		Items []struct {
			Role   string `xml:"role,attr"`
			Sample string `xml:"sample,attr"`
			Value  string `xml:",chardata"`
		} `xml:"Item"`
	}
	if text := t.text(tagGDALMetadata); text != "" {
		if err := xml.Unmarshal([]byte(text), &metadata); err != nil {
			m.Guesses = append(m.Guesses, "has damaged metadata, which is ignored")
		}
	}
	for _, item := range metadata.Items {
		value := strings.ToLower(strings.TrimSpace(item.Value))
		if term := map[string]*float64{"scale": &m.Scale, "offset": &m.Offset}[item.Role]; term != nil && item.Sample == "0" {
			*term, err = strconv.ParseFloat(value, 64)
			if err != nil {
				return fmt.Errorf("the %s of its heights, %.30q, is not a number", item.Role, value)
			}
		} else if item.Role == "unittype" && item.Sample == "0" {
			m.Unit = unitNamed(value)
		}
	}
	return t.err
}

// unitNamed returns the length in metres of a unit named in GDAL's metadata, or 0.
func unitNamed(name string) float64 {
	for unit, names := range map[float64][]string{
		1: {"m", "metre", "metres", "meter", "meters"}, 0.1: {"dm"}, 0.01: {"cm", "centimetre", "centimeter"}, 0.001: {"mm"}, 1000: {"km"},
		geo.Foot: {"ft", "foot", "feet", "international foot"}, geo.SurveyFoot: {"us survey foot", "us survey feet", "ftus", "us-ft", "foot_us"},
	} {
		if slices.Contains(names, name) {
			return unit
		}
	}
	return 0
}
