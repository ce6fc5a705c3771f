package generate

import "github.com/scarp3d/scarp/internal/parallel"

// spot is a place on the map, in metres from its centre.
type spot struct{ x, z, height float32 }

// crests are the main ridges, through their summits and cols. They are laid out rather than
// drawn at random so that the range has a composition: a horseshoe of peaks round one valley.
var crests = [][]spot{
	{
		{-2700, 2300, 400}, {-2450, 1500, 1000}, {-2150, 700, 1480}, {-2200, -50, 1120}, {-1850, -800, 1380},
		{-1600, -1350, 1750}, {-950, -1500, 1330}, {-400, -1750, 1560}, {100, -1650, 2080}, {650, -1900, 1500},
		{1250, -1950, 1230}, {1900, -2100, 1500}, {2250, -2750, 800}, {2300, -3400, 300},
	},
	{{100, -1650, 2080}, {250, -1150, 1450}, {200, -600, 950}, {50, -100, 480}},
	{{100, -1650, 2080}, {-50, -2250, 1380}, {-300, -2900, 800}, {-200, -3500, 300}},
	{{-1600, -1350, 1750}, {-2050, -1900, 1200}, {-2700, -2050, 1000}, {-3500, -2250, 300}},
	{
		{1900, -2100, 1500}, {2200, -1350, 1050}, {2300, -600, 1250}, {2100, 50, 1350}, {2050, 550, 1800},
		{2400, 1150, 1200}, {2500, 1800, 1080}, {3300, 2200, 320},
	},
	{{2050, 550, 1800}, {1550, 850, 1150}, {1100, 1150, 620}},
	{{-2150, 700, 1480}, {-1650, 950, 950}, {-1200, 1150, 520}},
	{{-1900, 3200, 280}, {-1500, 2650, 720}, {-900, 2750, 900}, {-400, 3200, 380}},
}

// troughs are the floors of the glacial valleys, from head to mouth.
var troughs = [][]spot{
	{{-850, -650, 600}, {-800, -50, 390}, {-350, 600, 250}, {0, 1200, 180}, {350, 1950, 120}, {1100, 2800, 60}, {1900, 4300, 0}},
	{{1300, -1050, 660}, {1050, -350, 420}, {650, 350, 270}, {0, 1200, 180}},
}

// flank is the ground falling away from a straight piece of crest.
type flank struct{ a, b spot }

// nearest returns the distance from a point to the segment, and the segment's height there.
func (f flank) nearest(x, z float32) (distance, height float32) {
	dx, dz := f.b.x-f.a.x, f.b.z-f.a.z
	x, z = x-f.a.x, z-f.a.z
	t := saturate((x*dx + z*dz) / (dx*dx + dz*dz))
	return hypot(x-t*dx, z-t*dz), lerp(f.a.height, f.b.height, t)
}

// footing is how far from a crest its flank reaches, in metres.
func footing(height float32) float32 {
	const least, perHeight = 520, 1.28
	return least + perHeight*height
}

// raise lifts the land to the flank. The profile is concave, as ice leaves it, so that
// crests are sharp and the hollows between them are bowls.
func (f flank) raise(l land) {
	parallel.Yield()
	reach, centre := footing(max(f.a.height, f.b.height)), float32(l.n-1)/2
	index := func(metres float32) int { return l.clamp(int(metres/l.cell() + centre)) }
	left, right := index(min(f.a.x, f.b.x)-reach), index(max(f.a.x, f.b.x)+reach)
	for y, last := index(min(f.a.z, f.b.z)-reach), index(max(f.a.z, f.b.z)+reach); y <= last; y++ {
		row, z := l.row(y), l.position(y)
		for x := left; x <= right; x++ {
			distance, height := f.nearest(l.position(x), z)
			t := saturate(1 - distance/footing(height))
			if h := height * t * t; h > row[x] {
				row[x] = h
			}
		}
	}
}

// raiseSpur grows a side ridge that wanders and descends from a spot on a crest.
func raiseSpur(l land, from spot, dx, dz float32, r random) {
	const (
		stride = 300 // metres
		wander = 0.4 // of the heading, per stride
		lowest = 220 // metres
	)
	descent := span{0.72, 0.94} // share of its height that the spur keeps over a stride
	for from.height > lowest {
		dx, dz = dx+wander*r.signed(), dz+wander*r.signed()
		length := hypot(dx, dz)
		dx, dz = dx/length, dz/length
		to := spot{from.x + stride*dx, from.z + stride*dz, from.height * r.within(descent)}
		flank{from, to}.raise(l)
		from = to
	}
}

func raiseCrests(l land, r random) {
	const spurShoulder = 0.9 // share of the crest's height at which a spur leaves it
	for _, crest := range crests {
		side := float32(1)
		for i, b := range crest[1:] {
			a := crest[i]
			flank{a, b}.raise(l)
			length := hypot(b.x-a.x, b.z-a.z)
			b.height *= spurShoulder
			r = r.fork(i)
			raiseSpur(l, b, side*(b.z-a.z)/length, side*(a.x-b.x)/length, r)
			side = -side
		}
	}
}

// carveTroughs returns a height with the U-shaped valleys cut out of it.
func carveTroughs(x, z, height float32) float32 {
	const (
		halfWidth = 620  // metres from the axis to where the wall stands wallRise above the floor
		wallRise  = 210  // metres
		bowl      = 0.3  // share of the wall that is parabolic; the rest is cubic, for a flatter floor
		bank      = 0.12 // slope into the river, which keeps it to one course
		riverbed  = 14   // metres below the floor
		shoulder  = 90   // metres over which the wall rounds into the slope above
		infill    = 0.2  // slope at which the floor's sediment falls away to lower ground
	)
	carved, filled := float32(MountainsExtent), float32(0)
	for _, trough := range troughs {
		for i, b := range trough[1:] {
			distance, level := flank{trough[i], b}.nearest(x, z)
			t := distance / halfWidth
			carved = min(carved, level+min(bank*distance, riverbed)+wallRise*t*t*lerp(bowl, 1, t))
			filled = max(filled, level-infill*distance*t)
		}
	}
	return smoothMin(smoothMax(height, filled, shoulder), carved, shoulder)
}

// massif returns the range's large forms, before erosion, at n x n samples.
func massif(n int, seed random) land {
	const (
		bend      = 130  // metres by which straight crests are pushed about
		strike    = 0.3  // radians by which the layout is turned off the grid's axes
		foothills = 85   // metres
		plinth    = 190  // metres by which the lowland rises towards the centre
		margin    = 1100 // metres from the edge over which the land comes down
		rimShare  = 0.4  // of its height that land keeps at the edge
	)
	ridges := newLand(n)
	raiseCrests(ridges, seed.fork(0))

	wobble := noise{8, 64, 0.5}
	pushX, pushZ := wobble.tile(n-1, seed.fork(1)), wobble.tile(n-1, seed.fork(2))
	hills := noise{16, 64, 0.4}.tile(n-1, seed.fork(3))
	cos, sin := direction(strike)
	out := newLand(n)
	parallel.For(n, func(row int) {
		for column := range n {
			x, z := out.position(column), out.position(row)
			inland := smoothstep(0, margin, MountainsExtent/2-abs(x)) * smoothstep(0, margin, MountainsExtent/2-abs(z))
			lowland := plinth*smoothstep(MountainsExtent*0.7, 0, hypot(x, z)) + foothills*(1+hills.at(column, row))
			x, z = x*cos+z*sin, z*cos-x*sin
			x, z = x+bend*pushX.at(column, row), z+bend*pushZ.at(column, row)
			height := smoothMax(ridges.sample(x, z), lowland, plinth)
			out.h[row*n+column] = carveTroughs(x, z, height*lerp(rimShare, 1, inland))
		}
	})
	return out
}
