package render

import (
	"image"
	"time"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/visibility"
)

// rasteriserChoice gives the camera's moving frames the rasteriser that a [trial] finds faster. Its methods Begin and End
// enclose the pass that is timed. Outside them Frame.ComputeRaster is the setting's, so shadow maps never see it change.
type rasteriserChoice struct {
	trial trial
	timer pass.Resource[struct{}, gpu.Timer]
	round pass.Result[image.Point] // the viewport of the round that is under way

	// Without timestamps, a round's frames wait for the GPU before and after the pass.
	waited        [roundFrames]time.Duration
	waitsTooRough bool

	setting, timed bool // between Begin and End
	usedCompute    bool // in the last frame
}

// longestUsefulWait is far longer than a GPU takes to rasterise a frame. Firefox ends waits only about every 100 ms.
const longestUsefulWait = 40 * time.Millisecond

// Begin sets the frame's rasteriser.
func (p *rasteriserChoice) Begin(c *pass.Context) {
	p.setting, p.timed = c.ComputeRaster, false
	if c.ChooseRaster && c.Moving && p.canTime(c) && visibility.UsesCompute(c) {
		p.choose(c)
	} else if c.Lit() && !p.trial.awaitsTimes() { // a pick between two frames does not interrupt a round
		p.trial.abandon()
	}
	p.usedCompute = visibility.UsesCompute(c)
}

// canTime is false of a host program's device, which has no timers, and whose queue is not Scarp's to drain.
func (p *rasteriserChoice) canTime(c *pass.Context) bool {
	return !c.Failed() && !p.waitsTooRough && c.Device().Info().Backend != "host"
}

func (p *rasteriserChoice) choose(c *pass.Context) {
	timer := p.getTimer(c)
	size, sound := p.round.Inputs(c) // a failed frame has not written its timestamps
	switch {
	case !sound || size != c.Size() && !p.trial.awaitsTimes():
		p.trial.abandon()
	case p.trial.awaitsTimes() && timer != nil:
		if spans := timer.Poll(); spans != nil { // the odd ones are between the frames
			p.trial.finish([roundFrames]time.Duration{spans[0].Time, spans[2].Time, spans[4].Time})
		}
	}
	startsRound := !p.trial.inRound()
	hardware, timed := p.trial.next(workloadOf(c))
	c.ComputeRaster, p.timed = !hardware, timed
	if !timed {
		return
	}
	p.round.Set(c, c.Size())
	if timer == nil {
		waitForGPU(c)
		return
	}
	if startsRound {
		timer.Forget()
	}
	c.Commands.Mark(timer, "")
}

// End follows the pass.
func (p *rasteriserChoice) End(c *pass.Context) {
	c.ComputeRaster = p.setting
	if !p.timed || c.Failed() {
		return
	}
	timer := p.getTimer(c)
	if timer == nil {
		p.endByWaiting(c)
		return
	}
	c.Commands.Mark(timer, "")
	if p.trial.awaitsTimes() && !c.Commands.ReadTimerLater(timer) {
		p.trial.abandon()
	}
}

func (p *rasteriserChoice) endByWaiting(c *pass.Context) {
	start := time.Now()
	waitForGPU(c)
	took := time.Since(start)
	p.waited[p.trial.step-1] = took
	switch {
	case took > longestUsefulWait && p.trial.step == 1 && c.Device().Info().Backend == "browser":
		p.waitsTooRough = true
	case p.trial.awaitsTimes():
		p.trial.finish(p.waited)
	}
}

// getTimer returns nil if the device has no timestamps.
func (p *rasteriserChoice) getTimer(c *pass.Context) *gpu.Timer {
	if !c.Device().HasTimers() {
		return nil
	}
	return p.timer.Get(c, struct{}{}, (*gpu.Scope).TickTimer)
}

func waitForGPU(c *pass.Context) {
	c.Commands.Flush()
	c.Fail(c.Device().Wait())
}

// workloadOf measures a frame by its pixels, its triangles' size, its terrain's area and its objects' number and size.
func workloadOf(c *pass.Context) workload {
	w := workload{float64(c.Size().X * c.Size().Y), c.Tessellation.Pixels()}
	if c.Terrain != nil {
		width, depth := c.Terrain.Extent()
		w[2] = width * depth
	}
	if len(c.Objects) > 0 { // the first stands for all, so that many objects cost no time
		w[3] = float64(len(c.Objects)) * float64(len(c.Objects[0].Mesh.Faces))
	}
	return w
}

// UsedComputeRasteriser reports whether the compute rasteriser drew the camera's small triangles in the last frame.
func (r *Renderer) UsedComputeRasteriser() bool { return r.rasteriser.usedCompute }
