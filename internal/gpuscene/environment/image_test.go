package environment

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

func imageOf(t testing.TB, width, height int, radiance func(vec.V3) rgb) *sky.Image {
	pixels := make([]texel, width*height)
	for i := range pixels {
		pixels[i] = radiance(vec.Bearing(360*(float64(i%width)+0.5)/float64(width)-180, 90-180*(float64(i/width)+0.5)/float64(height))).Float32()
	}
	image, err := sky.NewImage(width, height, pixels)
	if err != nil {
		t.Fatal(err)
	}
	return image
}

// fibonacciSphere returns directions that are spread evenly, by turns of the golden angle.
func fibonacciSphere(count int) (directions []vec.V3) {
	for i := range count {
		directions = append(directions, vec.Bearing(137.508*float64(i), math.Asin(1-(2*float64(i)+1)/float64(count))*180/math.Pi))
	}
	return directions
}

func probesToward(directions []vec.V3, roughness float32) (probes []probe) {
	for _, d := range directions {
		probes = append(probes, probe{normal: d.Float32(), view: pad(d), position: pad(d), roughness: roughness})
	}
	return probes
}

// A rotated image with a broad light in each channel is compared with sums over the sphere.
func TestImageLightMatchesIntegrals(t *testing.T) {
	lights := func(turn float64) func(vec.V3) rgb {
		a, b, c := vec.Bearing(turn+60, 25), vec.Bearing(turn+180, -40), vec.Bearing(turn-100, 80)
		return func(d vec.V3) rgb {
			return rgb{X: math.Exp(4 * (d.Dot(a) - 1)), Y: math.Exp(4 * (d.Dot(b) - 1)), Z: math.Exp(4 * (d.Dot(c) - 1))}.Add(atmosphere.Gray(0.2))
		}
	}
	s := sky.DefaultSettings()
	s.Image, s.Rotation, s.Intensity = imageOf(t, 600, 341, lights(0)), 70, 2
	p, truth, all := newEvaluator(t, s.Image), lights(70), fibonacciSphere(4000)
	directions := append(fibonacciSphere(24), up, up.Scale(-1))
	for _, roughness := range []float64{0, 0.4, 0.6, 1} {
		for i, q := range p.evaluate(s, View{ToSun: up}, probesToward(directions, float32(roughness))...) {
			d, alpha2 := directions[i], math.Pow(roughness, 4)
			want := truth(d).Scale(2)
			if !within(q.background.rgb(), want, 0.02) {
				t.Errorf("toward %.2f the background is %.3f, not %.3f", d, q.background.rgb(), want)
			}
			if roughness > 0 {
				sum, total := rgb{}, 0.0
				for _, light := range all {
					cosine := light.Dot(d)
					spread := 1 + (alpha2-1)*(1+cosine)/2
					weight := max(cosine, 0) / (spread * spread)
					sum, total = sum.Add(truth(light).Scale(weight)), total+weight
				}
				want = sum.Scale(2 / total)
			}
			if !within(q.radiance.rgb(), want, 0.06) {
				t.Errorf("toward %.2f a roughness of %g shows %.3f, not %.3f", d, roughness, q.radiance.rgb(), want)
			}
			if roughness == 1 && !within(q.irradiance.rgb(), want, 0.02) { // GGX's lobe is then the cosine lobe
				t.Errorf("facing %.2f the irradiance is %.3f, not %.3f", d, q.irradiance.rgb(), want)
			}
		}
	}
	if _, sun := p.Sun(); sun != (rgb{}) {
		t.Errorf("an image without a sun gives one of %v", sun)
	}
}

func TestSunIsExtractedFromAnImage(t *testing.T) {
	const width, height = 512, 256
	toSun, color, power := vec.Bearing(179.5, 30), rgb{X: 5000, Y: 4000, Z: 3000}, 0.0 // it straddles the seam
	s := sky.DefaultSettings()
	s.Image = imageOf(t, width, height, func(d vec.V3) rgb {
		if d.Sub(toSun).Len() > 0.02 {
			return atmosphere.Gray(0.5)
		}
		power += math.Hypot(d.X, d.Z) * 2 * math.Pi * math.Pi / (width * height)
		return color
	})
	s.Rotation = 90
	toSun = vec.Bearing(269.5, 30)
	p := newEvaluator(t, s.Image)
	q := p.evaluate(s, View{ToSun: up}, probesToward([]vec.V3{toSun}, 0)...)[0]
	if direction, sun := p.Sun(); direction.Sub(toSun).Len() > 0.005 || !within(sun, color.Scale(power), 0.01) {
		t.Errorf("the sun is %.3f toward %.3f, not %.3f toward %.3f", sun, direction, color.Scale(power), toSun)
	}
	if !within(q.irradiance.rgb(), atmosphere.Gray(0.5), 0.01) || q.radiance.value[0] > 2 || q.background.value[0] < 20 {
		t.Errorf("the sun counts twice or is not seen: %+v", q)
	}
	s.SunFromImage, s.SunIntensity = false, 2
	p.evaluate(s, View{ToSun: up}, q)
	if direction, sun := p.Sun(); direction != up || sun != atmosphere.Gray(2*math.Pi) {
		t.Errorf("the scene's own sun is %v toward %v", sun, direction)
	}
}

func TestUnusualImages(t *testing.T) {
	p, s := newEvaluator(t, nil), sky.DefaultSettings()
	for _, c := range []struct {
		width, height int
		value         float64
	}{{1, 1, 1}, {3, 700, 0.25}, {700, 2, 0}, {8, 4, 1e30}} {
		s.Image = imageOf(t, c.width, c.height, func(vec.V3) rgb { return atmosphere.Gray(c.value) })
		for _, q := range p.evaluate(s, View{ToSun: up}, probesToward(fibonacciSphere(20), 0.5)...) {
			if !within(q.radiance.rgb(), atmosphere.Gray(min(c.value, 65504)), 0.005) || !(q.ambient.rgb().Len() < 1e15) {
				t.Fatalf("%v gives %+v", c, q)
			}
		}
	}
	if !p.Fits(nil) || p.Fits(imageOf(t, 700, 2, func(vec.V3) rgb { return rgb{} })) {
		t.Error("Fits does not go by the image's width")
	}
	s.Image = &sky.Image{}
	c := gputest.Device(t).Begin()
	p.Update(c, s, View{ToSun: up})
	if err := c.Submit(); err == nil || !strings.Contains(err.Error(), "image is empty") {
		t.Errorf("an empty image gives %v", err)
	}
}
