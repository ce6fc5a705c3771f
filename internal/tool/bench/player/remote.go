package player

import (
	"encoding/gob"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/scarp3d/scarp"
)

// greetingTimeout is how long a program has to show that it is a player. It does so before it opens an adapter.
const greetingTimeout = 30 * time.Second

// Remote is a [Build] in a child process.
type Remote struct {
	Identity
	child    *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	ended    bool
}

// Start runs a program that calls [Serve]. Close it after use.
func Start(program string) (*Remote, error) {
	child := exec.Command(program)
	child.Stderr = os.Stderr
	input, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := child.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := child.Start(); err != nil {
		return nil, err
	}
	r := &Remote{child: child, input: input, requests: gob.NewEncoder(input), replies: gob.NewDecoder(output)}
	timeout := time.AfterFunc(greetingTimeout, func() { _ = output.Close() }) // which ends the read
	first := make([]byte, len(greeting))
	_, err = io.ReadFull(output, first)
	timeout.Stop()
	if err != nil || string(first) != greeting {
		r.kill()
		return nil, fmt.Errorf("%s is not a player for this version of the benchmark; make player builds one", program)
	}
	hello, err := r.receive()
	if err != nil {
		r.Close()
		return nil, err
	}
	r.Identity = hello.Identity
	return r, nil
}

// Close ends the child, which leaves when its input ends.
func (r *Remote) Close() {
	if !r.ended {
		r.ended = true
		_ = r.input.Close()
		_ = r.child.Wait() // all its results are in
	}
}

// kill ends a child that does not keep to the protocol, if it has not crashed already.
func (r *Remote) kill() {
	_ = r.child.Process.Kill()
	r.Close()
}

// Ended reports whether the child has gone, as after a crash.
func (r *Remote) Ended() bool { return r.ended }

func (r *Remote) lost(cause error) error {
	r.kill()
	return fmt.Errorf("%s stopped answering (%v): %w", r.child.Path, r.child.ProcessState, cause)
}

func (r *Remote) receive() (a reply, err error) {
	if err := r.replies.Decode(&a); err != nil {
		return reply{}, r.lost(err)
	}
	if a.Error != "" {
		return reply{}, fmt.Errorf("%s: %s", r.child.Path, a.Error)
	}
	return a, nil
}

func (r *Remote) call(q request) (reply, error) {
	if err := r.requests.Encode(q); err != nil {
		return reply{}, r.lost(err)
	}
	return r.receive()
}

// Load implements [Build].
func (r *Remote) Load(s Setup) (applied []string, err error) {
	a, err := r.call(request{Setup: &s})
	return a.Applied, err
}

// Fly implements [Build].
func (r *Remote) Fly(t Take) ([]Frame, error) {
	a, err := r.call(request{Take: &t})
	return a.Frames, err
}

// Still implements [Build].
func (r *Remote) Still(camera scarp.Camera, samples int) (*image.RGBA, error) {
	a, err := r.call(request{Camera: camera, Samples: samples})
	return a.Picture, err
}
