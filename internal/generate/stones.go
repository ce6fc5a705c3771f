package generate

const stonesSeed random = 11

const (
	stonesTileSize = 3    // metres
	stonesRelief   = 0.13 // metres
)

// sizeClass is one size class of stones.
type sizeClass struct {
	count     int
	radius    interval // metres
	underside interval // metres from the bed to a stone's underside
	spacing   float32  // minimum distance to an earlier stone, as a fraction of their summed radii
}

// sizeClasses has the largest stones first, so that smaller ones fill the gaps.
var sizeClasses = []sizeClass{
	{count: 22, radius: interval{0.1, 0.145}, underside: interval{0.015, 0.03}, spacing: 1.5},
	{count: 170, radius: interval{0.055, 0.095}, underside: interval{0.01, 0.04}, spacing: 0.95},
	{count: 720, radius: interval{0.028, 0.052}, underside: interval{0.005, 0.04}, spacing: 0.85},
	{count: 2300, radius: interval{0.013, 0.026}, underside: interval{0.002, 0.022}, spacing: 0.8},
	{count: 8000, radius: interval{0.005, 0.012}, underside: interval{0, 0.012}, spacing: 0.7},
}

var (
	stoneTints = []color{
		{0.25, 0.245, 0.235}, {0.22, 0.22, 0.22}, {0.27, 0.255, 0.23}, {0.2, 0.2, 0.205}, {0.24, 0.225, 0.2},
		{0.31, 0.3, 0.28}, {0.16, 0.165, 0.17}, {0.245, 0.215, 0.18}, {0.23, 0.225, 0.205}, {0.21, 0.195, 0.175},
	}
	gritColor    = color{0.145, 0.125, 0.1}
	rustColor    = color{0.24, 0.165, 0.1}
	mapLichen    = color{0.25, 0.265, 0.125}
	paleLichen   = color{0.4, 0.41, 0.36}
	blackLichen  = color{0.07, 0.07, 0.065}
	stoneLichens = []color{mapLichen, paleLichen, paleLichen, blackLichen}
)

// stoneAppearance is the colouring of one stone.
type stoneAppearance struct {
	tint, lichen     color
	cover            float32 // 0..1, how readily lichen grows on it
	rust             float32 // 0..1
	offsetX, offsetY int     // into the noise tiles, so that patterns stop at the stone's edge
}

func newStoneAppearance(radius float32, size int, r *random) stoneAppearance {
	stable := interval{0.02, 0.08}               // radii in metres; smaller stones turn over too often for lichen
	shade, rust := interval{0.85, 1.2}, r.unit() // a factor of the tint; and rust, cubed below so that few stones have much
	return stoneAppearance{
		tint:    stoneTints[int(r.unit()*float32(len(stoneTints)))].scaled(r.uniform(shade)),
		lichen:  stoneLichens[int(r.unit()*float32(len(stoneLichens)))],
		cover:   stable.smoothstep(radius) * r.unit(),
		rust:    rust * rust * rust,
		offsetX: int(r.unit() * float32(size)),
		offsetY: int(r.unit() * float32(size)),
	}
}

// stoneShape returns random parameters for a stone. Most stones are angular, and a few well rounded.
func stoneShape(radius, underside float32, r *random) boulderShape {
	const tilt = 0.28                                                                              // the largest slope of the top, along each axis
	elongation, thickness, rounding := interval{1, 1.45}, interval{0.45, 0.7}, interval{0.06, 0.6} // in radii
	stretch, roundness := r.uniform(elongation), r.unit()
	return boulderShape{
		length: radius * stretch, width: radius / stretch, heading: fullTurn * r.unit(),
		top:   underside + radius*r.uniform(thickness),
		tiltX: tilt * r.signed(), tiltY: tilt * r.signed(),
		sides: interval{1.7, 3.6}, bevel: interval{0.25, 0.9},
		rounding: radius * rounding.at(roundness*roundness*roundness),
	}
}

// scatterStones places the stones of every size class by dart throwing, and returns an appearance for each boulder ID.
func scatterStones(p boulderField) []stoneAppearance {
	const tries = 8 // positions tried for a stone before it is dropped
	r, taken := stonesSeed.fork(0), newDiscGrid(stonesTileSize)
	appearances := []stoneAppearance{{tint: gritColor}}
	for _, g := range sizeClasses {
		for range g.count {
			t := r.unit()
			radius := g.radius.at(t * t)
			for range tries {
				x, y := r.unit()*stonesTileSize, r.unit()*stonesTileSize
				if taken.tryAdd(x, y, radius, g.spacing) {
					b := stoneShape(radius, r.uniform(g.underside), &r).generate(x, y, &r)
					p.add(&b, len(appearances))
					appearances = append(appearances, newStoneAppearance(radius, p.height.size, &r))
					break
				}
			}
		}
	}
	return appearances
}

// scree is the field of stones, and the noise tiles that add detail and colour to it.
type scree struct {
	boulderField
	appearances                  []stoneAppearance
	mottle, speckle, lichenNoise tile
}

// grain is the relief, in metres, that is too fine for the height map.
func (s scree) grain() tile {
	const stoneDepth, gritDepth = 0.0014, 0.0022 // metres
	grain := newTile(s.height.size)
	for i, boulderID := range s.boulderID {
		grain.values[i] = stoneDepth * (s.mottle.values[i] + s.speckle.values[i]/3)
		if boulderID == 0 {
			grain.values[i] = gritDepth * s.speckle.values[i]
		}
	}
	return grain
}

// evaluate returns a texel's albedo and roughness: grit, or a tinted stone with rust, lichen, and dust near the bed.
func (s scree) evaluate(i int) (color, float32) {
	const (
		gritContrast, mottleContrast, speckleContrast = 0.5, 0.19, 0.2 // fractions of the albedo, per unit of noise
		lichenOpacity, dustOpacity                    = 0.75, 0.5      // at full cover
		stoneRoughness, matteRoughness                = 0.78, 0.95     // of clean stone; and of grit, dust and lichen
	)
	clean := interval{0, 0.03}                                   // metres above the bed over which the dust fades out
	rusty, thriving := interval{0.6, -0.8}, interval{1.25, 1.45} // noise values over which rust and lichen fade in
	if s.boulderID[i] == 0 {
		return gritColor.scaled(1 + gritContrast*s.speckle.values[i] + mottleContrast*s.mottle.values[i]), matteRoughness
	}
	f := &s.appearances[s.boulderID[i]]
	x, y := s.height.coordinates(i)
	shifted := s.height.index(x+f.offsetX, y+f.offsetY)
	patch, exposed := s.mottle.values[shifted], clean.smoothstep(s.height.values[i])
	c := f.tint.mix(rustColor, f.rust*rusty.smoothstep(patch))
	c = c.scaled(1 + mottleContrast*patch + speckleContrast*s.speckle.values[i])
	lichen := exposed * thriving.smoothstep(s.lichenNoise.values[shifted]+patch/2+f.cover)
	c = c.mix(f.lichen, lichenOpacity*lichen).mix(gritColor, dustOpacity*(1-exposed))
	return c, lerp(matteRoughness, stoneRoughness, exposed-lichen)
}

// Stones returns loose scree: angular and worn stones of many sizes, with grit between.
// The size must be a power of two.
func Stones(size int) Maps {
	checkTextureSize(size)
	const bedDepth, warpDistance = 0.003, 0.0032 // metres per unit of noise
	bed := valueNoise{32, 256, 0.7}.render(size, stonesSeed.fork(1))
	for i, h := range bed.values {
		bed.values[i] = bedDepth * (2 + h)
	}
	p := newBoulderField(bed, stonesTileSize)
	appearances := scatterStones(p)
	s := scree{
		boulderField: p.warped(valueNoise{64, 256, 0.55}, warpDistance, stonesSeed.fork(2)),
		appearances:  appearances,
		mottle:       valueNoise{32, 512, 0.8}.render(size, stonesSeed.fork(3)),
		speckle:      valueNoise{512, 1024, 0.8}.render(size, stonesSeed.fork(4)),
		lichenNoise:  valueNoise{128, 512, 0.55}.render(size, stonesSeed.fork(5)),
	}
	stretchToRelief(s.height.values, stonesRelief)
	return floatMaterial{
		tileSize: stonesTileSize, relief: stonesRelief, height: s.height,
		grain: s.grain(), grainDepth: 1, ambientOcclusion: ambientOcclusion(s.height, stonesTileSize), evaluate: s.evaluate,
	}.encode()
}
