package generate

import "github.com/scarp3d/scarp/internal/parallel"

const grassSeed random = 31

const (
	grassTileSize = 3    // metres
	grassRelief   = 0.05 // metres
)

var (
	thatchColor = color{0.05, 0.055, 0.022}
	lushColor   = color{0.085, 0.135, 0.032}
	fadedColor  = color{0.145, 0.165, 0.048}
	strawColor  = color{0.28, 0.235, 0.115}
)

// bladeLayer is a top-down depth buffer and colour buffer, into which blades of grass are rasterised.
type bladeLayer struct {
	height tile // metres from the turf to the uppermost blade
	color  []color
}

// blade is one leaf, bowed sideways. Lengths are in metres.
type blade struct {
	x, y, dx, dy float32 // its root, and from there to its tip
	bow          float32 // the tip's sideways offset, as a fraction of the length
	rise         float32 // the tip's height above the turf
	color        color
}

// draw rasterises a blade as a parabolic stroke, with a depth test.
func (s bladeLayer) draw(b blade) {
	const (
		width     = 0.003 // metres
		rootShade = 0.75  // factors of the colour: leaves bleach towards the tip
		tipShade  = 1.2
	)
	perMetre := float32(s.height.size) / grassTileSize
	x, y, dx, dy := b.x*perMetre, b.y*perMetre, b.dx*perMetre, b.dy*perMetre
	length := hypot(dx, dy)
	steps := int(length) + 1
	// Where texels are wider than blades, a blade is blended in by its coverage.
	cover, breadth := saturate(width*perMetre*length/float32(steps)), max(1, int(width*perMetre+0.5))
	for step := range steps {
		t := (float32(step) + 0.5) / float32(steps)
		aside, height := b.bow*t*t, b.rise*t*(2-t)
		column, row := floor(x+dx*t-dy*aside), floor(y+dy*t+dx*aside)
		for j := range breadth {
			for k := range breadth {
				if i := s.height.index(column+k, row+j); height > s.height.values[i] {
					s.height.values[i] = lerp(s.height.values[i], height, cover)
					s.color[i] = s.color[i].mix(b.color.scaled(lerp(rootShade, tipShade, t)), cover)
				}
			}
		}
	}
}

// tuft is a kind of clump of blades that fan out from one crown.
type tuft struct {
	countAcross int      // tufts across the tile, and as many down it
	blades      int      // in each
	crownRadius float32  // metres, of the area where blades are rooted
	length      interval // metres, of a blade
	moundHeight float32  // metres by which the turf rises under it
}

// tufts are short, even turf and scattered tussocks. Each kind is placed on a jittered grid.
var tufts = []tuft{
	{countAcross: 84, blades: 13, crownRadius: 0.02, length: interval{0.02, 0.06}},
	{countAcross: 15, blades: 130, crownRadius: 0.05, length: interval{0.04, 0.12}, moundHeight: 0.03},
}

// drawTuft draws one tuft at a position in metres. Vigour scales its size, and dryness is 0..1.
func (s bladeLayer) drawTuft(kind tuft, x, y, vigour, dryness float32, r *random) {
	const windX, windY = 0.3, 0.15       // of a blade's length, by which all are combed one way
	const variety, curl = 0.3, 0.5       // spread of the dryness between tufts, and of the blades' bow
	deadFraction := interval{0.04, 0.34} // of the blades, from lush to dry
	bleach := interval{0.5, 1}           // how far a dead blade turns to straw
	steepness := interval{0.3, 0.8}      // a blade's rise over its length
	shade := interval{0.75, 1.3}         // factor of a blade's colour
	parallel.Yield()
	green := lushColor.mix(fadedColor, saturate(dryness+variety*r.signed()))
	for range kind.blades {
		outX, outY := direction(fullTurn * r.unit())
		root, length := kind.crownRadius*vigour, r.uniform(kind.length)*vigour
		c := green
		if r.unit() < deadFraction.at(dryness*dryness) {
			c = green.mix(strawColor, r.uniform(bleach))
		}
		s.draw(blade{
			x: x + root*(r.signed()+outX/2), y: y + root*(r.signed()+outY/2),
			dx: length * (outX + windX), dy: length * (outY + windY),
			bow: curl * r.signed(), rise: length * r.uniform(steepness),
			color: c.scaled(r.uniform(shade)),
		})
	}
}

// addMound raises a smooth mound in the turf. Lengths are in metres.
func addMound(turf tile, x, y, radius, height float32) {
	texel := grassTileSize / float32(turf.size)
	for row := floor((y - radius) / texel); row <= floor((y+radius)/texel); row++ {
		for column := floor((x - radius) / texel); column <= floor((x+radius)/texel); column++ {
			distance := hypot((float32(column)+0.5)*texel-x, (float32(row)+0.5)*texel-y)
			i := turf.index(column, row)
			// Mounds that overlap merge rather than stack.
			turf.values[i] += height * smoothstep(radius, 0, distance) * (1 - turf.values[i]/grassRelief)
		}
	}
}

// Grass returns alpine turf. Its height holds only the tussocks; the blades are in the other
// maps, where they cost no triangles. The size must be a power of two.
func Grass(size int) Maps {
	checkTextureSize(size)
	const (
		turfCells           = 128   // across the tile
		unevenness          = 0.006 // metres of turf height per unit of noise
		moundRadius         = 0.17  // metres
		bladeNormalStrength = 0.07  // fraction of the blades' height that tilts normals
		floorVisibility     = 0.5   // ambient visibility at the foot of the blades
		canopyHeight        = 0.03  // metres above the turf at which blades are unoccluded
	)
	turf := valueNoise{16, 32, 0.5}.render(turfCells, grassSeed.fork(0))
	for i := range turf.values {
		turf.values[i] *= unevenness
	}
	vigours := interval{0.65, 1.2}  // factors of a tuft's size
	dryRange := interval{-1.1, 1.2} // values of the drought noise over which grass goes from lush to dry
	drought := valueNoise{16, 64, 0.8}.render(turfCells, grassSeed.fork(1))
	s, r := bladeLayer{newTile(size), make([]color, size*size)}, grassSeed.fork(2)
	for i := range s.color {
		s.color[i] = thatchColor
	}
	for _, kind := range tufts {
		for i := range kind.countAcross * kind.countAcross {
			u, v := (float32(i%kind.countAcross)+r.unit())/float32(kind.countAcross), (float32(i/kind.countAcross)+r.unit())/float32(kind.countAcross)
			x, y, vigour := u*grassTileSize, v*grassTileSize, r.uniform(vigours)
			s.drawTuft(kind, x, y, vigour, dryRange.smoothstep(drought.sample(u, v)), &r)
			if kind.moundHeight > 0 {
				addMound(turf, x, y, moundRadius*vigour, kind.moundHeight*vigour)
			}
		}
	}
	turf = turf.resized(size)
	stretchToRelief(turf.values, grassRelief)

	visibility := ambientOcclusion(turf, grassTileSize)
	for i, height := range s.height.values {
		visibility.values[i] *= lerp(floorVisibility, 1, saturate(height/canopyHeight))
	}
	roughness := interval{0.95, 0.75} // from thatch to waxy blades
	evaluate := func(i int) (color, float32) {
		return s.color[i], roughness.at(saturate(s.height.values[i] / canopyHeight))
	}
	return floatMaterial{
		tileSize: grassTileSize, relief: grassRelief, height: turf,
		grain: s.height, grainDepth: bladeNormalStrength, ambientOcclusion: visibility, evaluate: evaluate,
	}.encode()
}
