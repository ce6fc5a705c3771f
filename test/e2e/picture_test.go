//go:build linux

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const width, height = 320, 180

// waitLimit ends a wait for something that is not going to happen. It is long so that no test depends on the machine's speed.
const waitLimit = 5 * time.Minute

func decode(t testing.TB, data []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

// rendered returns what `scarp render` shows.
func rendered(t *testing.T, width, height int, flags ...string) image.Image {
	t.Helper()
	flags = append([]string{"--size", fmt.Sprintf("%dx%d", width, height)}, flags...)
	path := shared(fmt.Sprintf("%x.png", sha256.Sum256(fmt.Append(nil, flags))), func(path string) {
		run(t, nil, program(t, "./cmd/scarp"), append([]string{"render", "-o", path}, flags...)...)
	})
	data, err := os.ReadFile(path)
	must(t, err)
	return decode(t, data)
}

// difference summarises the error over all pixels, each by its worst channel, as a fraction of full scale.
type difference struct{ mean, p99 float64 }

func (d difference) small() bool { return d.mean <= 0.02 && d.p99 <= 0.10 }

func (d difference) String() string {
	return fmt.Sprintf("mean %.2f%%, 99th percentile %.1f%%", 100*d.mean, 100*d.p99)
}

func compare(a, b image.Image) (d difference) {
	if a.Bounds() != b.Bounds() {
		return difference{1, 1}
	}
	var pixels []float64
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			apart := func(p, q uint32) float64 { return math.Abs(float64(p)-float64(q)) / 0xffff }
			pixels = append(pixels, max(apart(r1, r2), apart(g1, g2), apart(b1, b2)))
			d.mean += pixels[len(pixels)-1]
		}
	}
	slices.Sort(pixels)
	return difference{d.mean / float64(len(pixels)), pixels[len(pixels)*99/100]}
}

// screen takes a picture of a running viewer.
type screen func() image.Image

// until returns the first picture whose difference from another is accepted.
// It keeps both among the test's artifacts, for `go test -artifacts`.
func (s screen) until(t *testing.T, what string, other image.Image, accept func(difference) bool) image.Image {
	t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(200 * time.Millisecond) {
		picture := s()
		d := compare(picture, other)
		if !accept(d) && time.Now().Before(deadline) {
			continue
		}
		for name, kept := range map[string]image.Image{what: picture, what + " against": other} {
			var file bytes.Buffer
			must(t, png.Encode(&file, kept))
			must(t, os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), file.Bytes(), 0o644))
		}
		if !accept(d) {
			t.Fatalf("%s: the difference stays at %v", what, d)
		}
		t.Logf("%s: %v", what, d)
		return picture
	}
}

func (s screen) shows(t *testing.T, what string, want image.Image) image.Image {
	t.Helper()
	return s.until(t, what, want, difference.small)
}

func (s screen) differsFrom(t *testing.T, what string, before image.Image) {
	t.Helper()
	s.until(t, what, before, func(d difference) bool { return !d.small() })
}

// user simulates input to a viewer, and takes pictures of it.
type user struct {
	screen
	press func(key string)
	drag  func(x0, y0, x1, y1 int)
	wheel func(notches int) // away from the user
	// submissions counts the viewer's work for the GPU so far.
	submissions func() int
}

// converged is the flag with which `scarp render` draws what a view at rest converges to.
const converged = "--set=render.samples=16"

// waitUntilIdle waits until the viewer has stopped submitting work, and returns how much it has submitted.
func (u user) waitUntilIdle(t *testing.T) int {
	t.Helper()
	const quiet = 1500 * time.Millisecond // several times the viewer's wait before it refines a picture
	for deadline := time.Now().Add(waitLimit); time.Now().Before(deadline); {
		before := u.submissions()
		time.Sleep(quiet)
		if before > 0 && u.submissions() == before {
			return before
		}
	}
	t.Fatal("the viewer never leaves the GPU alone")
	return 0
}

// restsAt is shows for the picture that stays once the viewer is idle. With the governor off, that is the same every time.
func (u user) restsAt(t *testing.T, what string, want image.Image) image.Image {
	t.Helper()
	u.shows(t, what, want)
	u.waitUntilIdle(t)
	return u.shows(t, what+", at rest", want)
}
