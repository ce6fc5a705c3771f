package bench

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/bench/imagediff"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
	"github.com/scarp3d/scarp/internal/vec"
	"golang.org/x/sync/errgroup"
)

// Quality is how a build's live frames compare with its own stills. Except for FLIP, figures are in steps of an 8-bit sRGB value.
type Quality struct {
	Frames []FrameQuality `json:"frames"`
	// The sharpness of the first frame's still, with one sample a pixel and with all.
	OneSampleSharpness float64 `json:"one_sample_sharpness"`
	StillSharpness     float64 `json:"still_sharpness"`
}

// FrameQuality is one live frame's distance from its still.
type FrameQuality struct {
	Phase string  `json:"phase"`
	Frame int     `json:"frame"` // counted from the start of its phase
	RMS   float64 `json:"rms"`
	FLIP  float64 `json:"flip"`
	// The second frame of a pair has the change of the error since the first: along the motion, and at fixed pixels.
	Flicker       float64 `json:"flicker,omitempty"`
	ScreenFlicker float64 `json:"screen_flicker,omitempty"`
	Sharpness     float64 `json:"sharpness"`
	// FromRelease is the RMS distance of the still itself from the release's, if that was drawn in this run.
	FromRelease float64 `json:"still_from_release_rms,omitempty"`
}

// probe is a frame whose quality is measured.
type probe struct {
	phase string
	start int // the phase's first frame in the script
	frame int // in the script
}

// probes returns pairs of consecutive frames in some phases: at the end of the steady phase and in the middle of a long one,
// at the end of the turn, and the cut with the frame after it.
func (s script) probes(phases []string) (probes []probe) {
	pair := func(phase string, start, second int) {
		if slices.Contains(phases, phase) {
			probes = append(probes, probe{phase, start, second - 1}, probe{phase, start, second})
		}
	}
	if s.turn >= pathFrames/2 {
		pair(steadyPhase, 0, s.turn/2)
	}
	pair(steadyPhase, 0, s.turn-1)
	if s.cut < len(s.cameras) {
		pair(turnPhase, s.turn, s.cut-1)
		pair(cutPhase, s.cut, s.cut+1)
	}
	return probes
}

// film is a build's pictures of the probes.
type film struct {
	frames    []imagediff.Frame
	oneSample *image.RGBA // a still of the first
}

// shoot flies the script as far as the last probe. The stills come afterwards, so that they cannot disturb the live frames.
func (r *runner) shoot(build player.Build, probes []probe) (*film, error) {
	take := player.Take{LeadIn: r.script.leadIn, Cameras: r.script.cameras[:probes[len(probes)-1].frame+1]}
	for _, p := range probes {
		take.Keep = append(take.Keep, p.frame)
	}
	if _, err := build.Load(r.setup); err != nil {
		return nil, err
	}
	live, err := build.Fly(take)
	if err != nil {
		return nil, err
	}
	f := new(film)
	for _, p := range probes {
		still, err := build.Still(take.Cameras[p.frame], r.Samples)
		if err != nil {
			return nil, err
		}
		f.frames = append(f.frames, imagediff.Frame{Live: live[p.frame].Picture, Still: still})
	}
	f.oneSample, err = build.Still(take.Cameras[probes[0].frame], 1)
	return f, err
}

// measureQuality adds this build's quality to a result, and the release's.
func (r *runner) measureQuality(result *Result) (err error) {
	probes := r.script.probes(r.Quality)
	if len(probes) == 0 {
		return nil
	}
	var own, release *film
	var shooting errgroup.Group // nothing is timed, so the builds need not take turns
	if result.Release != nil {
		result.Release.Quality = r.earlierQuality(result, len(probes))
		if settings := strings.Join(result.Release.Settings, " "); result.Release.Quality == nil {
			shooting.Go(func() (err error) {
				if r.films[settings] == nil {
					r.films[settings], err = r.shoot(r.release, probes)
				}
				release = r.films[settings]
				return err
			})
		}
	}
	own, err = r.shoot(r.own, probes)
	if err := shooting.Wait(); err != nil {
		return err
	}
	if err != nil {
		return err
	}
	motions := make([]imagediff.Motion, len(probes))
	for i := 1; i < len(probes); i += 2 {
		before, after := r.script.cameras[probes[i-1].frame], r.script.cameras[probes[i].frame]
		positions, err := r.own.Positions(after)
		if err != nil {
			return err
		}
		motions[i] = motionOf(positions, before, after)
	}

	pictures := map[string]image.Image{}
	name := result.Name
	if result.Variant != "" {
		name += fmt.Sprint("-variant", slices.Index(r.Variants, result.Variant)+1)
	}
	result.Quality = own.quality(probes, motions, pictures, name+"-"+Scarp)
	if release != nil {
		result.Release.Quality = release.quality(probes, motions, pictures, name+"-release")
		for i := range probes {
			result.Quality.Frames[i].FromRelease = imagediff.RMS(own.frames[i].Still, release.frames[i].Still)
		}
	}
	if r.SavePictures == nil {
		return nil
	}
	return r.SavePictures(pictures)
}

// earlierQuality returns the release's quality in the earlier report, if that has the same commit's pictures of the same frames.
func (r *runner) earlierQuality(result *Result, probes int) *Quality {
	e := r.Earlier
	if e == nil || e.Release != r.release.Commit || e.Adapter != r.release.Adapter.Name ||
		e.Frames != r.Frames || e.LeadIn != r.LeadIn || e.Samples != r.Samples || !slices.Equal(e.Quality, r.Quality) {
		return nil
	}
	for _, earlier := range e.Results {
		if old := earlier.Release; earlier.Name == result.Name && old != nil && old.Quality != nil &&
			slices.Equal(old.Settings, result.Release.Settings) && len(old.Quality.Frames) == probes {
			return old.Quality
		}
	}
	return nil
}

// quality measures a film, and adds what it compared to some pictures, under file names with a prefix.
// The second probe of each pair has a motion.
func (f *film) quality(probes []probe, motions []imagediff.Motion, pictures map[string]image.Image, prefix string) *Quality {
	q := &Quality{OneSampleSharpness: imagediff.Sharpness(f.oneSample), StillSharpness: imagediff.Sharpness(f.frames[0].Still)}
	for i, p := range probes {
		frame := f.frames[i]
		flip, errors := imagediff.FLIP(frame.Live, frame.Still)
		measured := FrameQuality{Phase: p.phase, Frame: p.frame - p.start, RMS: imagediff.RMS(frame.Live, frame.Still), FLIP: flip, Sharpness: imagediff.Sharpness(frame.Live)}
		if motions[i] != nil {
			measured.Flicker = imagediff.Flicker(f.frames[i-1], frame, motions[i])
			measured.ScreenFlicker = imagediff.Flicker(f.frames[i-1], frame, imagediff.Stationary)
		}
		q.Frames = append(q.Frames, measured)
		stem := fmt.Sprintf("%s-%s%d-", prefix, p.phase, measured.Frame)
		pictures[stem+"live.png"], pictures[stem+"still.png"], pictures[stem+"flip.png"] = frame.Live, frame.Still, errors
	}
	return q
}

// motionOf returns the motion vectors between two perspective cameras in a static scene, given what the later one sees.
func motionOf(positions *scarp.Floats, before, after scarp.Camera) imagediff.Motion {
	width, height := float64(positions.Width), float64(positions.Height)
	axes := func(c scarp.Camera) (right, up, ahead vec.V3) { // the rows of the matrix that give clip x, y and w
		m := c.ClipFromEye(positions.Width, positions.Height)
		row := func(i int) vec.V3 { return Widen([3]float32{m[i], m[4+i], m[8+i]}) }
		return row(0), row(1), row(3)
	}
	right, up, ahead := axes(after)
	wasRight, wasUp, wasAhead := axes(before)
	return func(x, y int) (wasX, wasY float64) {
		p := Widen(positions.At(x, y)).Add(after.Eye.Sub(before.Eye))
		if math.IsNaN(p.X) { // the sky is infinitely far, along the pixel's ray
			clipX, clipY := (2*float64(x)+1)/width-1, 1-(2*float64(y)+1)/height
			p = ahead.Add(right.Scale(clipX / right.Dot(right))).Add(up.Scale(clipY / up.Dot(up)))
		}
		w := p.Dot(wasAhead)
		if w <= 0 {
			return math.NaN(), math.NaN()
		}
		return (1+p.Dot(wasRight)/w)*width/2 - 0.5, (1-p.Dot(wasUp)/w)*height/2 - 0.5
	}
}
