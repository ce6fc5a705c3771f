package governor

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

const startScale = 2.0 / 3

// machine is a model of a GPU and a display. Times are in ms.
type machine struct {
	hz                      float64
	fixed, pixels, geometry float64 // a frame's cost; the last two at full scale and the scene's own error
	cpu                     float64
	timestamps              bool
	rounds                  bool // a late frame waits for the next refresh, as in a browser; otherwise frames queue

	governor *Governor
	random   *rand.Rand
	frames   int
}

// outcome describes a stretch of motion.
type outcome struct {
	late    float64 // the share of frames that missed a refresh, by over 5%
	changes int
	worst   Quality
}

func (m *machine) cost(q Quality) float64 {
	return m.fixed + q.Scale*q.Scale*m.pixels + q.Scale/q.ErrorFactor*m.geometry
}

func ms(value float64) time.Duration { return time.Duration(value * 1e6) }

func (m *machine) move(seconds float64) (o outcome) {
	if m.governor == nil {
		m.governor, m.random = New(startScale), rand.New(rand.NewPCG(3, 4))
	}
	period, late, first := 1000/m.hz, 0, m.frames
	o.worst = m.governor.Quality()
	for elapsed := 0.0; elapsed < 1000*seconds; m.frames++ {
		before := m.governor.Quality()
		cost := m.cost(before) * (0.97 + 0.06*m.random.Float64())
		interval := max(cost, m.cpu, period)
		if m.rounds {
			interval = math.Ceil(interval/period-1e-9) * period
		}
		if interval > 1.05*period {
			late++
		}
		f := Frame{Interval: ms(interval + 0.4*(m.random.Float64()-0.5))}
		if m.timestamps && m.frames%2 == 0 {
			f.GPU = ms(cost)
		}
		m.governor.Observe(f)
		after := m.governor.Quality()
		if after != before {
			o.changes++
		}
		o.worst = Quality{min(o.worst.Scale, after.Scale), max(o.worst.ErrorFactor, after.ErrorFactor)}
		elapsed += interval
	}
	o.late = float64(late) / float64(m.frames-first)
	return o
}

// eachKind runs a test with and without timestamps, and with both ways of missing a refresh.
func eachKind(t *testing.T, model machine, test func(t *testing.T, m *machine)) {
	t.Helper()
	for kind := range 4 {
		m := model
		m.timestamps, m.rounds = kind&1 != 0, kind&2 != 0
		t.Run(fmt.Sprintf("%g Hz, timestamps %t, rounding %t", m.hz, m.timestamps, m.rounds), func(t *testing.T) { test(t, &m) })
	}
}

func TestTheLadderLowersTheScaleAndThenTheDetail(t *testing.T) {
	for _, scale := range []float64{minScale, 0.3, 0.5, startScale, 1} {
		l := newLadder(scale)
		if l.quality(l.top) != (Quality{1, 1}) || l.quality(0) != (Quality{scale, 1}) || l.quality(l.floor) != (Quality{minScale, 4}) {
			t.Errorf("from %g it runs %v, %v, %v", scale, l.quality(l.top), l.quality(0), l.quality(l.floor))
		}
		for level := l.top; level < l.floor; level++ {
			a, b := l.quality(level), l.quality(level+1)
			if !(b.Scale < a.Scale && b.ErrorFactor == 1 || a.Scale == minScale && b.ErrorFactor > a.ErrorFactor) {
				t.Errorf("from %g, %v is followed by %v", scale, a, b)
			}
		}
	}
}

func TestAFastGPURisesToFullScale(t *testing.T) {
	for _, hz := range []float64{60, 144} {
		eachKind(t, machine{hz: hz, fixed: 0.5, pixels: 2}, func(t *testing.T, m *machine) {
			if o := m.move(5); m.governor.Quality() != (Quality{1, 1}) || o.late > 0 || o.worst.Scale < startScale {
				t.Errorf("it ends at %v: %+v", m.governor.Quality(), o)
			}
		})
	}
}

func TestTheRateIsHeldWithoutOscillating(t *testing.T) {
	for _, model := range []machine{
		{hz: 60, fixed: 2, pixels: 20}, {hz: 60, fixed: 2, pixels: 45}, {hz: 60, fixed: 3, pixels: 100, geometry: 5}, {hz: 120, fixed: 1, pixels: 13},
	} {
		eachKind(t, model, func(t *testing.T, m *machine) {
			m.move(2)
			if cost := m.cost(m.governor.Quality()); cost > 1.25*1000/m.hz { // it may be in the middle of a try
				t.Errorf("after 2 s a frame takes %.1f ms", cost)
			}
			m.move(60)
			o := m.move(120)
			most := 0
			if !m.timestamps {
				most = 2 * (120/mostPatience + 1) // a try, and the way back
			}
			if cost := m.cost(o.worst); o.changes > most || o.late > 0.02 || cost < 0.6*1000/m.hz || o.worst.ErrorFactor != 1 {
				t.Errorf("a frame takes %.1f ms: %+v", cost, o)
			}
		})
	}
}

func TestErrorRisesOnlyAtTheLeastScale(t *testing.T) {
	eachKind(t, machine{hz: 60, fixed: 1, pixels: 20, geometry: 100}, func(t *testing.T, m *machine) {
		m.move(60)
		if o := m.move(20); o.worst.Scale != minScale || o.worst.ErrorFactor == 1 || o.late > 0.03 {
			t.Errorf("%+v", o)
		}
	})
}

func TestASoftwareAdapterGoesToTheFloorInTwoFrames(t *testing.T) {
	m := machine{hz: 60, fixed: 60, pixels: 1500}
	m.move(1.2)
	if q := m.governor.Quality(); q != (Quality{minScale, 4}) || m.frames != 2 || m.move(60).changes != 0 {
		t.Errorf("it is at %v after %d frames", q, m.frames)
	}
}

func TestQualityRecovers(t *testing.T) {
	eachKind(t, machine{hz: 60, fixed: 1, pixels: 150}, func(t *testing.T, m *machine) {
		m.move(100)
		m.pixels = 5
		m.move(map[bool]float64{true: 2, false: mostPatience + 12}[m.timestamps])
		if q := m.governor.Quality(); q != (Quality{1, 1}) {
			t.Errorf("it ends at %v", q)
		}
	})
}

func TestQualityIsNotGivenUpForNothing(t *testing.T) {
	for _, model := range []machine{{hz: 30}, {hz: 50}, {hz: 10}, {hz: 60, cpu: 25}} {
		model.fixed, model.pixels = 1, 8
		eachKind(t, model, func(t *testing.T, m *machine) {
			first := m.move(10)
			if o := m.move(60); o.worst.Scale < startScale || m.timestamps && first.worst.Scale < startScale {
				t.Errorf("at first %+v, and then %+v", first, o)
			}
		})
	}
}

func TestAWindowMovesToASlowerDisplay(t *testing.T) {
	eachKind(t, machine{hz: 144, fixed: 1, pixels: 9}, func(t *testing.T, m *machine) {
		m.move(20)
		m.hz = 60
		m.move(40)
		if q := m.governor.Quality(); q != (Quality{1, 1}) {
			t.Errorf("it ends at %v", q)
		}
	})
}

func TestAFastDisplayDoesNotCostAllQuality(t *testing.T) {
	eachKind(t, machine{hz: 240, fixed: 2, pixels: 30}, func(t *testing.T, m *machine) {
		m.move(30)
		if o := m.move(60); o.worst.Scale < 0.4 {
			t.Errorf("%+v", o)
		}
	})
}

func TestHitchesAndShortMovementsChangeNothing(t *testing.T) {
	g := New(1)
	for i := range 5000 {
		f := Frame{Interval: ms(1000.0 / 60)}
		switch {
		case i%40 == 0:
			f.Interval = ms(400)
		case i > 2500: // a few frames at a time, which the swap chain takes at once
			f = Frame{Interval: ms(1), Last: i%3 == 0}
		}
		g.Observe(f)
		if g.Quality() != (Quality{1, 1}) || g.period != usualPeriod {
			t.Fatalf("frame %d leads to %v and a period of %g s", i, g.Quality(), g.period)
		}
	}
}

func TestSlowFramesCountEvenOneAtATime(t *testing.T) {
	g := New(startScale)
	for range 2 {
		g.Observe(Frame{Interval: ms(300), Last: true})
	}
	if q := g.Quality(); q.Scale != minScale {
		t.Errorf("it is at %v", q)
	}
}
