package geo

import (
	"math"
	"math/cmplx"
)

// WGS 84.
const (
	radius        = 6378137.0 // at the equator, in metres
	flattening    = 1 / 298.257223563
	eccentricity2 = flattening * (2 - flattening) // squared
)

const degree = math.Pi / 180

var eccentricity = math.Sqrt(eccentricity2)

// metresPerUnit returns the lengths on the ground of one unit of x and one of y, at a point.
func (s System) metresPerUnit(x, y float64) (east, north float64) {
	_, latitude, _ := s.toDegrees(x, y)
	sin, cos := math.Sincos(latitude * degree)
	w := 1 - eccentricity2*sin*sin
	// Of a radian of longitude and of latitude, in equatorial radii.
	parallel, meridian := cos/math.Sqrt(w), (1-eccentricity2)/(w*math.Sqrt(w))
	east, north = 1, 1
	switch s.Projection {
	case Degrees:
		east, north = parallel*radius*degree, meridian*radius*degree
	case WebMercator:
		east, north = parallel, meridian*cos
	case Mercator:
		east, north = parallel, parallel
	case PlateCarree:
		east, north = parallel, meridian
	}
	return east * s.unit(), north * s.unit()
}

func (s System) toDegrees(x, y float64) (longitude, latitude float64, ok bool) {
	x, y = x*s.unit(), y*s.unit()
	switch s.Projection {
	case Degrees:
		return x, y, true
	case WebMercator:
		return x / radius / degree, math.Atan(math.Sinh(y/radius)) / degree, true
	case Mercator:
		return x / radius / degree, latitudeOf(y / radius), true
	case PlateCarree:
		return x / radius / degree, y / radius / degree, true
	case UTM:
		meridian, origin := s.zone()
		z := krueger((complex(y, x)-origin)/utmRadius, fromUTM)
		north, east := real(z), imag(z)
		return meridian + math.Atan2(math.Sinh(east), math.Cos(north))/degree, latitudeOf(math.Atanh(math.Sin(north) / math.Cosh(east))), true
	}
	return 0, 0, false
}

func (s System) fromDegrees(longitude, latitude float64) (x, y float64) {
	switch s.Projection {
	case WebMercator:
		x, y = radius*longitude*degree, radius*math.Asinh(math.Tan(latitude*degree))
	case Mercator:
		x, y = radius*longitude*degree, radius*isometric(latitude)
	case PlateCarree:
		x, y = radius*longitude*degree, radius*latitude*degree
	case UTM:
		meridian, origin := s.zone()
		sin, cos := math.Sincos((longitude - meridian) * degree)
		psi := isometric(latitude)
		z := origin + utmRadius*krueger(complex(math.Atan2(math.Sinh(psi), cos), math.Atanh(sin/math.Cosh(psi))), toUTM)
		x, y = imag(z), real(z)
	default:
		x, y = longitude, latitude
	}
	return x / s.unit(), y / s.unit()
}

// isometric returns the isometric latitude, which is Mercator's y in radii.
func isometric(latitude float64) float64 {
	return math.Asinh(math.Tan(latitude*degree)) - eccentricity*math.Atanh(eccentricity*math.Sin(latitude*degree))
}

// latitudeOf undoes isometric. Each round gains two digits.
func latitudeOf(psi float64) float64 {
	var latitude float64
	for range 6 {
		latitude = math.Atan(math.Sinh(psi + eccentricity*math.Atanh(eccentricity*math.Sin(latitude))))
	}
	return latitude / degree
}

// zone returns a UTM zone's central meridian, and its false northing and easting as one number.
func (s System) zone() (meridian float64, origin complex128) {
	if s.Zone < 0 {
		return float64(-6*s.Zone - 183), complex(10_000_000, 500_000)
	}
	return float64(6*s.Zone - 183), complex(0, 500_000)
}

// Krüger's series between the transverse Mercator of a sphere and of the ellipsoid, in the third flattening.
// Two terms are good to a centimetre.
const (
	third     = flattening / (2 - flattening)
	utmRadius = 0.9996 * radius / (1 + third) * (1 + third*third/4)
)

var (
	toUTM   = [2]float64{third/2 - 2*third*third/3, 13 * third * third / 48}
	fromUTM = [2]float64{2*third*third/3 - third/2, -third * third / 48}
)

func krueger(z complex128, terms [2]float64) complex128 {
	return z + complex(terms[0], 0)*cmplx.Sin(2*z) + complex(terms[1], 0)*cmplx.Sin(4*z)
}
