package generate

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Maps is a set of material textures that tile seamlessly.
type Maps struct {
	// Albedo is sRGB, with no light baked in.
	Albedo *image.NRGBA
	// Normal is in tangent space, with green up the image. It holds the slope of Height at
	// TileSize and Relief, plus grain too fine to be worth displacing.
	Normal *image.NRGBA
	// Height uses the whole of its range.
	Height *image.Gray16
	// Occlusion is white where nothing blocks the sky. Roughness is perceptual.
	Occlusion, Roughness *image.Gray
	// TileSize is metres per repeat. Relief is metres from height 0 to height 1.
	TileSize, Relief float64
}

// floatMaterial is a material in floating point, before it is encoded as [Maps].
type floatMaterial struct {
	tileSize, relief float32 // metres
	height           tile    // metres
	grain            tile    // added to height for the normals alone
	grainDepth       float32 // metres per unit of grain
	ambientOcclusion tile    // 0..1, where 1 is unoccluded
	// evaluate returns the albedo and roughness of the texel at an index. It is called concurrently.
	evaluate func(i int) (color, float32)
}

func checkTextureSize(size int) {
	if size < 1 || size&(size-1) != 0 {
		panic(fmt.Sprintf("generate: texture size %d is not a power of two", size))
	}
}

// stretchToRelief stretches heights to run from 0 to relief.
func stretchToRelief(heights []float32, relief float32) {
	low, high := heights[0], heights[0]
	for _, h := range heights {
		if h < low {
			low = h
		}
		if h > high {
			high = h
		}
	}
	var scale float32
	if high > low {
		scale = relief / (high - low)
	}
	for i, h := range heights {
		heights[i] = (h - low) * scale
	}
}

func (s floatMaterial) encode() Maps {
	n := s.height.size
	bounds := image.Rect(0, 0, n, n)
	const millimetres = 1000 // per metre; rounding drops the float32 error from the sizes
	m := Maps{
		Albedo:    image.NewNRGBA(bounds),
		Normal:    image.NewNRGBA(bounds),
		Height:    image.NewGray16(bounds),
		Occlusion: image.NewGray(bounds),
		Roughness: image.NewGray(bounds),
		TileSize:  math.Round(float64(s.tileSize)*millimetres) / millimetres,
		Relief:    math.Round(float64(s.relief)*millimetres) / millimetres,
	}
	table := sharedSRGBTable()
	parallel.For(n, func(y int) {
		s.encodeNormals(m.Normal.Pix[4*y*n:], y)
		for i := y * n; i < (y+1)*n; i++ {
			c, roughness := s.evaluate(i)
			p := m.Albedo.Pix[4*i:][:4]
			p[0], p[1], p[2], p[3] = table.encode(c.r), table.encode(c.g), table.encode(c.b), math.MaxUint8
			binary.BigEndian.PutUint16(m.Height.Pix[2*i:], uint16(saturate(s.height.values[i]/s.relief)*math.MaxUint16+0.5))
			m.Occlusion.Pix[i] = toByte(s.ambientOcclusion.values[i])
			m.Roughness.Pix[i] = toByte(roughness)
		}
	})
	return m
}

// encodeNormals writes one row of the normal map, from central differences of the height plus the grain.
func (s floatMaterial) encodeNormals(dst []uint8, y int) {
	n := s.height.size
	run := 2 * s.tileSize / float32(n)
	above, middle, below := s.height.row(y-1), s.height.row(y), s.height.row(y+1)
	grainAbove, grainLevel, grainBelow := s.grain.row(y-1), s.grain.row(y), s.grain.row(y+1)
	for x := range n {
		left, right := (x-1)&(n-1), (x+1)&(n-1)
		nx := middle[left] - middle[right] + s.grainDepth*(grainLevel[left]-grainLevel[right])
		ny := below[x] - above[x] + s.grainDepth*(grainBelow[x]-grainAbove[x])
		const half = math.MaxUint8 / 2.0
		k := half / sqrt(nx*nx+ny*ny+run*run)
		p := dst[4*x:][:4]
		p[0], p[1], p[2], p[3] = uint8(nx*k+half+0.5), uint8(ny*k+half+0.5), uint8(run*k+half+0.5), math.MaxUint8
	}
}
