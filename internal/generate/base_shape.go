package generate

import "github.com/scarp3d/scarp/internal/parallel"

// controlPoint is a vertex of a ridge or valley line: metres from the map's centre, and a height in metres.
type controlPoint struct{ x, z, height float32 }

// ridgeLines are the main ridges, as polylines through their summits and cols. They are fixed, not
// random, so that the range has a composition: a horseshoe of peaks round one valley.
var ridgeLines = [][]controlPoint{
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

// valleyLines are the floors of the glacial valleys, from head to mouth.
var valleyLines = [][]controlPoint{
	{{-850, -650, 600}, {-800, -50, 390}, {-350, 600, 250}, {0, 1200, 180}, {350, 1950, 120}, {1100, 2800, 60}, {1900, 4300, 0}},
	{{1300, -1050, 660}, {1050, -350, 420}, {650, 350, 270}, {0, 1200, 180}},
}

// segment is a straight piece of a ridge or valley line.
type segment struct{ a, b controlPoint }

// nearest returns the distance from a point to the segment, and the segment's height there.
func (f segment) nearest(x, z float32) (distance, height float32) {
	dx, dz := f.b.x-f.a.x, f.b.z-f.a.z
	x, z = x-f.a.x, z-f.a.z
	t := saturate((x*dx + z*dz) / (dx*dx + dz*dz))
	return hypot(x-t*dx, z-t*dz), lerp(f.a.height, f.b.height, t)
}

// ridgeHalfWidth returns the distance in metres from the crest of a ridge of some height to its foot.
func ridgeHalfWidth(height float32) float32 {
	const minWidth, perHeight = 520, 1.28 // metres, and metres per metre of height
	return minWidth + perHeight*height
}

// raise lifts the field to a ridge along the segment. The profile is a concave parabola, as glaciers leave it, so that
// crests are sharp and the hollows between them are bowls.
func (f segment) raise(field heightField) {
	parallel.Yield()
	halfWidth, centre := ridgeHalfWidth(max(f.a.height, f.b.height)), float32(field.size-1)/2
	index := func(metres float32) int { return field.clamp(int(metres/field.cell() + centre)) }
	left, right := index(min(f.a.x, f.b.x)-halfWidth), index(max(f.a.x, f.b.x)+halfWidth)
	for y, last := index(min(f.a.z, f.b.z)-halfWidth), index(max(f.a.z, f.b.z)+halfWidth); y <= last; y++ {
		row, z := field.row(y), field.position(y)
		for x := left; x <= right; x++ {
			distance, height := f.nearest(field.position(x), z)
			t := saturate(1 - distance/ridgeHalfWidth(height))
			if h := height * t * t; h > row[x] {
				row[x] = h
			}
		}
	}
}

// raiseSpur grows a side ridge that wanders and descends from a point on a crest, as a random walk
// that starts in the unit direction dx, dz.
func raiseSpur(field heightField, from controlPoint, dx, dz float32, r random) {
	const (
		stepLength = 300 // metres
		wander     = 0.4 // the largest change in each component of the direction, per step
		minHeight  = 220 // metres, at which the spur ends
	)
	descent := interval{0.72, 0.94} // fraction of its height that the spur keeps over a step
	for from.height > minHeight {
		dx, dz = dx+wander*r.signed(), dz+wander*r.signed()
		length := hypot(dx, dz)
		dx, dz = dx/length, dz/length
		to := controlPoint{from.x + stepLength*dx, from.z + stepLength*dz, from.height * r.uniform(descent)}
		segment{from, to}.raise(field)
		from = to
	}
}

// raiseRidges raises every ridge line, with a spur at each control point, on alternate sides.
func raiseRidges(field heightField, r random) {
	const spurStart = 0.9 // fraction of the crest's height at which a spur leaves it
	for _, ridge := range ridgeLines {
		side := float32(1)
		for i, b := range ridge[1:] {
			a := ridge[i]
			segment{a, b}.raise(field)
			length := hypot(b.x-a.x, b.z-a.z)
			b.height *= spurStart
			r = r.fork(i)
			raiseSpur(field, b, side*(b.z-a.z)/length, side*(a.x-b.x)/length, r)
			side = -side
		}
	}
}

// carveValleys returns a height with the U-shaped valleys cut out of it.
func carveValleys(x, z, height float32) float32 {
	const (
		halfWidth         = 620  // metres from the axis to where the wall stands wallRise above the floor
		wallRise          = 210  // metres
		parabolicFraction = 0.3  // of the wall's profile; the rest is cubic, for a flatter floor
		bank              = 0.12 // slope into the river, which keeps it to one course
		riverbed          = 14   // metres below the floor
		shoulder          = 90   // metres over which the wall rounds into the slope above
		infill            = 0.2  // slope at which the floor's sediment falls away to lower ground
	)
	carved, filled := float32(MountainsExtent), float32(0)
	for _, valley := range valleyLines {
		for i, b := range valley[1:] {
			distance, level := segment{valley[i], b}.nearest(x, z)
			t := distance / halfWidth
			carved = min(carved, level+min(bank*distance, riverbed)+wallRise*t*t*lerp(parabolicFraction, 1, t))
			filled = max(filled, level-infill*distance*t)
		}
	}
	return smoothMin(smoothMax(height, filled, shoulder), carved, shoulder)
}

// baseShape returns the range's large forms, before erosion, at n x n samples.
func baseShape(n int, seed random) heightField {
	const (
		warpDistance  = 130                   // metres of domain warp per unit of noise, which bends the straight ridges
		rotation      = 0.3                   // radians by which the layout is turned off the grid's axes
		foothills     = 85                    // metres per unit of noise
		lowlandRadius = MountainsExtent * 0.7 // metres from the centre over which the lowland falls; about to the corners
		lowlandRise   = 190                   // metres by which the lowland rises towards the centre
		margin        = 1100                  // metres from the edge over which the land comes down
		edgeFraction  = 0.4                   // of its height that land keeps at the edge
	)
	ridges := newHeightField(n)
	raiseRidges(ridges, seed.fork(0))

	warp := valueNoise{8, 64, 0.5}
	offsetX, offsetZ := warp.render(n-1, seed.fork(1)), warp.render(n-1, seed.fork(2))
	hills := valueNoise{16, 64, 0.4}.render(n-1, seed.fork(3))
	cos, sin := direction(rotation)
	out := newHeightField(n)
	parallel.For(n, func(row int) {
		for column := range n {
			x, z := out.position(column), out.position(row)
			inland := smoothstep(0, margin, MountainsExtent/2-abs(x)) * smoothstep(0, margin, MountainsExtent/2-abs(z))
			lowland := lowlandRise*smoothstep(lowlandRadius, 0, hypot(x, z)) + foothills*(1+hills.at(column, row))
			x, z = x*cos+z*sin, z*cos-x*sin
			x, z = x+warpDistance*offsetX.at(column, row), z+warpDistance*offsetZ.at(column, row)
			height := smoothMax(ridges.sample(x, z), lowland, lowlandRise)
			out.heights[row*n+column] = carveValleys(x, z, height*lerp(edgeFraction, 1, inland))
		}
	})
	return out
}
