package imagediff

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

const side = 48

func paint(shade func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetRGBA(i%side, i/side, shade(i%side, i/side))
	}
	return picture
}

func flat(r, g, b uint8) *image.RGBA {
	return paint(func(int, int) color.RGBA { return color.RGBA{r, g, b, 255} })
}

func grey(shade func(x, y int) int) *image.RGBA {
	return paint(func(x, y int) color.RGBA { v := uint8(shade(x, y)); return color.RGBA{v, v, v, 255} })
}

// noise is a fixed value from -20 to 20 for each pixel.
func noise(x, y int) int { return rand.New(rand.NewPCG(uint64(x), uint64(y))).IntN(41) - 20 }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

func meanFLIP(a, b *image.RGBA) float64 {
	mean, _ := FLIP(a, b)
	return mean
}

// Flat pictures have no features, and filters leave them as they are, so FLIP follows from the colours' L*a*b*.
func TestFLIPOfFlatColours(t *testing.T) {
	// Green is (87.73, -86.18, 83.18) and blue (32.30, 79.19, -107.86), which are 203.3 apart with the Hunt effect.
	largest := math.Pow(203.3, 0.7)
	near(t, "green and blue", meanFLIP(flat(0, 255, 0), flat(0, 0, 255)), 1, 1e-6)
	near(t, "black and white", meanFLIP(flat(0, 0, 0), flat(255, 255, 255)), 0.95+0.05*(math.Pow(100, 0.7)/largest-0.4)/0.6, 1e-4)
	near(t, "greys with L* of 50.03 and 53.59", meanFLIP(flat(119, 119, 119), flat(128, 128, 128)), 0.95*math.Pow(3.551, 0.7)/(0.4*largest), 1e-3)
}

func TestFLIPFollowsTheEye(t *testing.T) {
	rough := grey(func(x, y int) int { return 128 + noise(x, y) })
	near(t, "equal pictures", meanFLIP(rough, rough), 0, 0)
	near(t, "swapped", meanFLIP(rough, flat(9, 99, 199)), meanFLIP(flat(9, 99, 199), rough), 1e-12)

	// Both have the mean luminance of sRGB 188, and the same RMS distance from it.
	checks := func(size int) *image.RGBA { return grey(func(x, y int) int { return 255 * ((x/size + y/size) % 2) }) }
	_, fine := FLIP(checks(1), flat(188, 188, 188))
	if coarse := meanFLIP(checks(12), flat(188, 188, 188)); fine.GrayAt(side/2, side/2).Y > 10 || coarse < 0.6 {
		t.Errorf("single pixels give %v of 255, and large checks %v", fine.GrayAt(side/2, side/2).Y, coarse)
	}
}

// The detectors' positive weights sum to 1, so a step from 0 to 1 gives an edge of 1, and a line as wide as their middle a point of 1.
func TestFeaturesOfAStepAndALine(t *testing.T) {
	const middle = side / 2
	step := perceive(grey(func(_, y int) int { return 255 * (y / middle) }))
	near(t, "the edge", step.edges.row(middle)[middle], 1, 1e-5)
	near(t, "far from it", step.edges.row(2)[middle]+step.points.row(side - 2)[middle], 0, 1e-5)
	line := perceive(grey(func(x, _ int) int { return 255 * min(max(3-max(x-middle, middle-x), 0), 1) }))
	near(t, "the line", line.points.row(middle)[middle], 1, 1e-5)
	near(t, "its edge, in its middle", line.edges.row(middle)[middle], 0, 1e-5)
}

func TestRMSAndSharpness(t *testing.T) {
	near(t, "RMS", RMS(flat(10, 20, 30), flat(11, 15, 37)), 5, 1e-9)
	const inside = (side - 1.0) / side // the last row and column have no difference
	near(t, "a ramp", Sharpness(grey(func(x, y int) int { return 3*x + 2*y })), math.Sqrt(13*inside), 1e-4)
	edge := func(width int) float64 {
		return Sharpness(grey(func(x, _ int) int { return min(max(x-20, 0), width) * 200 / width }))
	}
	near(t, "an edge over one that is 4 times as wide", edge(1)/edge(4), 2, 1e-4)
}

func TestFlickerIsTheErrorsChangeAlongTheMotion(t *testing.T) {
	frame := func(shift int, fault func(x, y int) int) Frame { // a picture that has moved right and down
		still := func(x, y int) int { return 128 + 3*noise(y-shift, x-2*shift) }
		return Frame{Live: grey(func(x, y int) int { return still(x, y) + fault(x-2*shift, y-shift) }), Still: grey(still)}
	}
	motion := func(x, y int) (float64, float64) { return float64(x - 2), float64(y - 1) }
	by := func(offset int) func(int, int) int { return func(int, int) int { return offset } }
	near(t, "a fault that moves with the surface", Flicker(frame(0, noise), frame(1, noise), motion), 0, 0)
	near(t, "the same at fixed pixels", Flicker(frame(0, noise), frame(1, noise), Stationary), math.Sqrt(2*140), 1) // the noise's variance is 140
	near(t, "a flash", Flicker(frame(0, by(-3)), frame(1, by(4)), motion), 7, 1e-9)

	ramp := func(offset int) Frame {
		return Frame{Live: grey(func(x, _ int) int { return 10 + 4*x + offset }), Still: flat(0, 0, 0)}
	}
	near(t, "a quarter of a pixel", Flicker(ramp(0), ramp(-1), func(x, y int) (float64, float64) { return float64(x) - 0.25, float64(y) }), 0, 1e-9)
	near(t, "nothing in common", Flicker(ramp(0), ramp(9), func(int, int) (float64, float64) { return math.NaN(), 0 }), 0, 0)

	frozen := Frame{Live: frame(0, by(0)).Live, Still: frame(1, by(0)).Still}
	if got := Flicker(frame(0, by(0)), frozen, motion); got < 30 {
		t.Errorf("a picture that fails to move has a flicker of %v", got)
	}
}
