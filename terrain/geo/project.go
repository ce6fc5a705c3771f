package geo

import (
	"math"
	"math/cmplx"
)

// WGS 84.
const (
	equatorialRadius = 6378137.0 // metres
	flattening       = 1 / 298.257223563
	eccentricity2    = flattening * (2 - flattening) // squared
)

const degree = math.Pi / 180

var eccentricity = math.Sqrt(eccentricity2)

// metresPerUnit returns the lengths on the ground of one unit of x and one of y, at a point.
func (s System) metresPerUnit(x, y float64) (east, north float64) {
	_, latitude, _ := s.toDegrees(x, y)
	sin, cos := math.Sincos(latitude * degree)
	w := 1 - eccentricity2*sin*sin
	// The lengths of a radian of longitude and of latitude, in equatorial radii.
	alongParallel, meridian := cos/math.Sqrt(w), (1-eccentricity2)/(w*math.Sqrt(w))
	east, north = 1, 1
	switch s.Projection {
	case Degrees:
		east, north = alongParallel*equatorialRadius*degree, meridian*equatorialRadius*degree
	case WebMercator:
		east, north = alongParallel, meridian*cos
	case Mercator:
		east, north = alongParallel, alongParallel
	case PlateCarree:
		east, north = alongParallel, meridian
	}
	return east * s.unit(), north * s.unit()
}

// toDegrees is the inverse projection. It fails for an Unknown or Other projection.
func (s System) toDegrees(x, y float64) (longitude, latitude float64, ok bool) {
	x, y = x*s.unit(), y*s.unit()
	switch s.Projection {
	case Degrees:
		return x, y, true
	case WebMercator:
		return x / equatorialRadius / degree, math.Atan(math.Sinh(y/equatorialRadius)) / degree, true
	case Mercator:
		return x / equatorialRadius / degree, geodeticLatitude(y / equatorialRadius), true
	case PlateCarree:
		return x / equatorialRadius / degree, y / equatorialRadius / degree, true
	case UTM:
		meridian, origin := s.zone()
		z := krueger((complex(y, x)-origin)/utmRadius, fromUTM)
		north, east := real(z), imag(z)
		return meridian + math.Atan2(math.Sinh(east), math.Cos(north))/degree, geodeticLatitude(math.Atanh(math.Sin(north) / math.Cosh(east))), true
	}
	return 0, 0, false
}

// fromDegrees is the forward projection.
func (s System) fromDegrees(longitude, latitude float64) (x, y float64) {
	switch s.Projection {
	case WebMercator:
		x, y = equatorialRadius*longitude*degree, equatorialRadius*math.Asinh(math.Tan(latitude*degree))
	case Mercator:
		x, y = equatorialRadius*longitude*degree, equatorialRadius*isometricLatitude(latitude)
	case PlateCarree:
		x, y = equatorialRadius*longitude*degree, equatorialRadius*latitude*degree
	case UTM:
		meridian, origin := s.zone()
		sin, cos := math.Sincos((longitude - meridian) * degree)
		psi := isometricLatitude(latitude)
		z := origin + utmRadius*krueger(complex(math.Atan2(math.Sinh(psi), cos), math.Atanh(sin/math.Cosh(psi))), toUTM)
		x, y = imag(z), real(z)
	default:
		x, y = longitude, latitude
	}
	return x / s.unit(), y / s.unit()
}

// isometricLatitude converts a latitude in degrees to the ellipsoidal Mercator's y, in equatorial radii.
func isometricLatitude(latitude float64) float64 {
	return math.Asinh(math.Tan(latitude*degree)) - eccentricity*math.Atanh(eccentricity*math.Sin(latitude*degree))
}

// geodeticLatitude inverts isometricLatitude by fixed-point iteration, which gains two digits a step.
func geodeticLatitude(psi float64) float64 {
	var latitude float64
	for range 6 {
		latitude = math.Atan(math.Sinh(psi + eccentricity*math.Atanh(eccentricity*math.Sin(latitude))))
	}
	return latitude / degree
}

// zone returns a UTM zone's central meridian in degrees, and its false origin in metres as northing + i easting.
func (s System) zone() (meridian float64, origin complex128) {
	if s.Zone < 0 {
		return float64(-6*s.Zone - 183), complex(10_000_000, 500_000)
	}
	return float64(6*s.Zone - 183), complex(0, 500_000)
}

// Krüger's series (1912) converts between the transverse Mercator of a sphere and that of the ellipsoid. It is a power series in
// the third flattening, and two terms are accurate to a centimetre.
const (
	thirdFlattening = flattening / (2 - flattening)
	utmRadius       = 0.9996 * equatorialRadius / (1 + thirdFlattening) * (1 + thirdFlattening*thirdFlattening/4) // UTM's central scale factor times the rectifying radius
)

var (
	toUTM   = [2]float64{thirdFlattening/2 - 2*thirdFlattening*thirdFlattening/3, 13 * thirdFlattening * thirdFlattening / 48}
	fromUTM = [2]float64{2*thirdFlattening*thirdFlattening/3 - thirdFlattening/2, -thirdFlattening * thirdFlattening / 48}
)

func krueger(z complex128, terms [2]float64) complex128 {
	return z + complex(terms[0], 0)*cmplx.Sin(2*z) + complex(terms[1], 0)*cmplx.Sin(4*z)
}
