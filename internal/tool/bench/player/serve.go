package player

import (
	"encoding/gob"
	"errors"
	"image"
	"io"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
)

// greeting is the first thing that a child writes. Raise its number with any change to the messages or to a workload's
// scene, so that a player that was built before the change is refused.
const greeting = "scarp bench player, version 2\n"

// Identity describes a child process.
type Identity struct {
	Commit     string
	Adapter    gpu.Info
	Timestamps bool
}

// request is a call of one of [Build]'s methods. With neither a Setup nor a Take, it is for a still.
type request struct {
	Setup   *Setup
	Take    *Take
	Camera  scarp.Camera
	Samples int
}

// reply has the results of a request. The first reply, which has the Identity, comes unasked.
type reply struct {
	Error    string
	Identity Identity
	Applied  []string
	Frames   []Frame
	Picture  *image.RGBA
}

// Serve opens the default adapter, and answers a [Remote]'s requests in package gob's encoding until they end.
func Serve(in io.Reader, out io.Writer, commit string, workloads []workload.Workload) error {
	if _, err := io.WriteString(out, greeting); err != nil {
		return err
	}
	requests, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	device, err := gpu.Open()
	if err != nil {
		return replies.Encode(reply{Error: err.Error()})
	}
	defer device.Close()
	p := New(device, workloads)
	defer p.Release()
	err = replies.Encode(reply{Identity: Identity{commit, device.Info(), device.HasTimers()}})
	for err == nil {
		var r request
		err = requests.Decode(&r)
		if err == nil {
			err = replies.Encode(p.answer(r))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (p *Player) answer(r request) (a reply) {
	var err error
	switch {
	case r.Setup != nil:
		a.Applied, err = p.Load(*r.Setup)
	case p.renderer == nil:
		err = errors.New("no workload is loaded")
	case r.Take != nil:
		a.Frames, err = p.Fly(*r.Take)
	default:
		a.Picture, err = p.Still(r.Camera, r.Samples)
	}
	if err != nil {
		return reply{Error: err.Error()}
	}
	return a
}
