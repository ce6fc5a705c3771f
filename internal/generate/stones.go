package generate

const stonesSeed random = 11

const (
	stonesTileSize = 3    // metres
	stonesRelief   = 0.13 // metres
)

// grade is one size class of stones.
type grade struct {
	count   int
	radius  span    // metres
	perch   span    // metres from the bed to a stone's underside
	spacing float32 // least distance to an earlier stone, as a share of their summed radii
}

// Largest first, so that each grade finds its places between those before.
var grades = []grade{
	{count: 22, radius: span{0.1, 0.145}, perch: span{0.015, 0.03}, spacing: 1.5},
	{count: 170, radius: span{0.055, 0.095}, perch: span{0.01, 0.04}, spacing: 0.95},
	{count: 720, radius: span{0.028, 0.052}, perch: span{0.005, 0.04}, spacing: 0.85},
	{count: 2300, radius: span{0.013, 0.026}, perch: span{0.002, 0.022}, spacing: 0.8},
	{count: 8000, radius: span{0.005, 0.012}, perch: span{0, 0.012}, spacing: 0.7},
}

var (
	stoneTints = []colour{
		{0.25, 0.245, 0.235}, {0.22, 0.22, 0.22}, {0.27, 0.255, 0.23}, {0.2, 0.2, 0.205}, {0.24, 0.225, 0.2},
		{0.31, 0.3, 0.28}, {0.16, 0.165, 0.17}, {0.245, 0.215, 0.18}, {0.23, 0.225, 0.205}, {0.21, 0.195, 0.175},
	}
	gritColour   = colour{0.145, 0.125, 0.1}
	rustColour   = colour{0.24, 0.165, 0.1}
	mapLichen    = colour{0.25, 0.265, 0.125}
	paleLichen   = colour{0.4, 0.41, 0.36}
	blackLichen  = colour{0.07, 0.07, 0.065}
	stoneLichens = []colour{mapLichen, paleLichen, paleLichen, blackLichen}
)

// stoneFinish is how one stone is painted.
type stoneFinish struct {
	tint, lichen     colour
	cover            float32 // 0..1, how readily lichen grows on it
	rust             float32 // 0..1
	offsetX, offsetY int     // into the noise tiles, so that patterns stop at the stone's edge
}

func newStoneFinish(radius float32, size int, r *random) stoneFinish {
	stable := span{0.02, 0.08} // radii in metres; smaller stones turn over too often for lichen
	shade, rust := span{0.85, 1.2}, r.unit()
	return stoneFinish{
		tint:    stoneTints[int(r.unit()*float32(len(stoneTints)))].times(r.within(shade)),
		lichen:  stoneLichens[int(r.unit()*float32(len(stoneLichens)))],
		cover:   stable.ease(radius) * r.unit(),
		rust:    rust * rust * rust,
		offsetX: int(r.unit() * float32(size)),
		offsetY: int(r.unit() * float32(size)),
	}
}

func stoneShape(radius, underside float32, r *random) boulderShape {
	const tilt = 0.28                                                              // slope
	elongation, thickness, wear := span{1, 1.45}, span{0.45, 0.7}, span{0.06, 0.6} // in radii
	stretch, worn := r.within(elongation), r.unit()
	return boulderShape{
		length: radius * stretch, width: radius / stretch, heading: fullTurn * r.unit(),
		top:   underside + radius*r.within(thickness),
		tiltX: tilt * r.signed(), tiltY: tilt * r.signed(),
		sides: span{1.7, 3.6}, bevel: span{0.25, 0.9},
		wear: radius * wear.at(worn*worn*worn),
	}
}

// scatterStones piles up every grade, and returns a finish for each owner in the pile.
func scatterStones(p pile) []stoneFinish {
	const tries = 8 // to find a stone a free place
	r, taken := stonesSeed.fork(0), newClearance(stonesTileSize)
	finishes := []stoneFinish{{tint: gritColour}}
	for _, g := range grades {
		for range g.count {
			t := r.unit()
			radius := g.radius.at(t * t)
			for range tries {
				x, y := r.unit()*stonesTileSize, r.unit()*stonesTileSize
				if taken.claim(x, y, radius, g.spacing) {
					b := stoneShape(radius, r.within(g.perch), &r).cut(x, y, &r)
					p.add(&b, len(finishes))
					finishes = append(finishes, newStoneFinish(radius, p.height.n, &r))
					break
				}
			}
		}
	}
	return finishes
}

// scree is the piled stones and the noises that weather them.
type scree struct {
	pile
	finishes                  []stoneFinish
	mottle, speckle, colonies tile
}

// grain is the relief, in metres, that is too fine for the height map.
func (s scree) grain() tile {
	const stoneDepth, gritDepth = 0.0014, 0.0022 // metres
	grain := newTile(s.height.n)
	for i, owner := range s.owner {
		grain.v[i] = stoneDepth * (s.mottle.v[i] + s.speckle.v[i]/3)
		if owner == 0 {
			grain.v[i] = gritDepth * s.speckle.v[i]
		}
	}
	return grain
}

func (s scree) paint(i int) (colour, float32) {
	const (
		gritContrast, mottleContrast, speckleContrast = 0.5, 0.19, 0.2 // shares of the albedo
		lichenOpacity, dustOpacity                    = 0.75, 0.5
		stoneRoughness, matt                          = 0.78, 0.95
	)
	clean := span{0, 0.03} // metres above the bed over which stones are rid of dust
	rusty, thriving := span{0.6, -0.8}, span{1.25, 1.45}
	if s.owner[i] == 0 {
		return gritColour.times(1 + gritContrast*s.speckle.v[i] + mottleContrast*s.mottle.v[i]), matt
	}
	f := &s.finishes[s.owner[i]]
	x, y := s.height.coordinates(i)
	own := s.height.index(x+f.offsetX, y+f.offsetY)
	patch, exposed := s.mottle.v[own], clean.ease(s.height.v[i])
	c := f.tint.towards(rustColour, f.rust*rusty.ease(patch))
	c = c.times(1 + mottleContrast*patch + speckleContrast*s.speckle.v[i])
	lichen := exposed * thriving.ease(s.colonies.v[own]+patch/2+f.cover)
	c = c.towards(f.lichen, lichenOpacity*lichen).towards(gritColour, dustOpacity*(1-exposed))
	return c, lerp(matt, stoneRoughness, exposed-lichen)
}

// Stones returns loose scree: angular and worn stones of many sizes, with grit between.
// The size must be a power of two.
func Stones(size int) Maps {
	checkTextureSize(size)
	const bedDepth, chipping = 0.003, 0.0032 // metres
	bed := noise{32, 256, 0.7}.tile(size, stonesSeed.fork(1))
	for i, h := range bed.v {
		bed.v[i] = bedDepth * (2 + h)
	}
	p := newPile(bed, stonesTileSize)
	finishes := scatterStones(p)
	s := scree{
		pile:     p.chipped(noise{64, 256, 0.55}, chipping, stonesSeed.fork(2)),
		finishes: finishes,
		mottle:   noise{32, 512, 0.8}.tile(size, stonesSeed.fork(3)),
		speckle:  noise{512, 1024, 0.8}.tile(size, stonesSeed.fork(4)),
		colonies: noise{128, 512, 0.55}.tile(size, stonesSeed.fork(5)),
	}
	fitRelief(s.height.v, stonesRelief)
	return surface{
		tileSize: stonesTileSize, relief: stonesRelief, height: s.height,
		grain: s.grain(), grainDepth: 1, openness: openness(s.height, stonesTileSize), paint: s.paint,
	}.maps()
}
