package atmosphere

import (
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Atmosphere holds the tables that do not depend on where the sun is.
type Atmosphere struct {
	dust     float64 // extinction at sea level, in green
	ground   RGB
	direct   table // sunlight, by the sun's height above the true horizon
	multiple table // the mean radiance of light that has been scattered already, by the sun's height
}

// New simulates an atmosphere over ground of some albedo.
// Turbidity is the optical depth of air and dust together over that of the air alone.
func New(turbidity float64, ground RGB) *Atmosphere {
	a := &Atmosphere{dust: (turbidity - 1) * airScattering.Y * airHeight / dustHeight, ground: ground}
	a.direct = newTable(48, 32, func(at place, row []RGB) {
		for i := range row {
			x := float64(i) / float64(len(row)-1)
			row[i] = a.trace(at, at.horizon+x*x*(1-at.horizon), 32).transmittance
		}
	})
	a.multiple = newTable(48, 12, a.scatterAgain)
	return a
}

// sunlight returns the irradiance from a sun whose elevation has some sine.
func (a *Atmosphere) sunlight(at place, sun float64) RGB {
	const sunWidth = 0.01 // radians
	above := sun - at.horizon
	if above < -sunWidth/2 {
		return RGB{}
	}
	return a.direct.at(math.Sqrt(max(above, 0)/(1-at.horizon)), at.level).Scale(min(above/sunWidth+0.5, 1))
}

// The columns of the multiple table go by the signed root of the sun's sine, from that of full night.
const nightRoot = -0.6

func (a *Atmosphere) scattered(at place, sun float64) RGB {
	root := math.Copysign(math.Sqrt(math.Abs(sun)), sun)
	return a.multiple.at((root-nightRoot)/(1-nightRoot), at.level)
}

// scatterAgain fills a row of the multiple table. Light that has been scattered twice is taken to go all ways
// alike and to meet the same air again, so that the later orders form a geometric series.
func (a *Atmosphere) scatterAgain(at place, row []RGB) {
	const rises, bearings = 12, 4
	var returned RGB
	for i := range rises {
		root := (2*float64(i)+1)/rises - 1 // rays crowd the horizon, whence twilight comes
		rise, share := root*math.Abs(root), 2*math.Abs(root)/rises
		r := a.trace(at, rise, 16)
		for _, s := range r.steps {
			returned = returned.Add(s.air.Add(s.dust).Scale(share))
		}
		for column := range row {
			root := nightRoot + (1-nightRoot)*float64(column)/float64(len(row)-1)
			sun := root * math.Abs(root)
			for j := range bearings {
				cosine := rise*sun + math.Sqrt(max((1-rise*rise)*(1-sun*sun), 0))*math.Cos(math.Pi*(float64(j)+0.5)/bearings)
				row[column] = row[column].Add(a.scatterOnce(at, r, sun, cosine).Scale(share / bearings))
			}
		}
	}
	for column := range row {
		row[column] = over(row[column], Gray(1).Sub(returned))
	}
}

// scatterOnce returns the sunlight that air and ground send along a ray, which makes some cosine with the sun.
func (a *Atmosphere) scatterOnce(from place, r ray, sun, cosine float64) (radiance RGB) {
	for i := range r.steps {
		s := &r.steps[i]
		radiance = radiance.Add(Times(s.air.Add(s.dust), a.sunlight(s.place, (from.radius*sun+s.distance*cosine)/s.radius)))
	}
	radiance = radiance.Scale(1 / (4 * math.Pi))
	if there := (from.radius*sun + r.length*cosine) / earthRadius; r.grounded && there > 0 {
		radiance = radiance.Add(Times(Times(a.ground, r.transmittance), a.sunlight(placeAt(0), there)).Scale(there / math.Pi))
	}
	return radiance
}

// table is a function of some coordinate and of a place's level, both from 0 to 1.
type table [][]RGB

func newTable(columns, rows int, fill func(at place, row []RGB)) table {
	t := make(table, rows)
	parallel.For(rows, func(i int) {
		level := float64(i) / float64(rows-1)
		t[i] = make([]RGB, columns)
		fill(placeAt(level*level*thickness), t[i])
	})
	return t
}

func (t table) at(x, level float64) RGB {
	row, up := locate(level, len(t))
	column, right := locate(x, len(t[0]))
	return Mix(Mix(t[row][column], t[row][column+1], right), Mix(t[row+1][column], t[row+1][column+1], right), up)
}

// locate returns the entry before x among some that span 0 to 1, and how far it is to the next.
func locate(x float64, count int) (index int, fraction float64) {
	x = min(max(x, 0), 1) * float64(count-1)
	index = min(int(x), count-2)
	return index, x - float64(index)
}
