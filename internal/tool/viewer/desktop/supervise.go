package desktop

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/scarp3d/scarp/internal/tool/atomicfile"
	"github.com/scarp3d/scarp/internal/tool/viewer/display"
)

// The native WebGPU library aborts the process when its device is lost, as after a driver's reset. So the window
// belongs to a child process, which sends its parent checkpoints, and is started again from the last one.

// windowVariable is set for the child. Its standard input has one line, the last checkpoint, and closes when the parent exits.
const windowVariable = "SCARP_WINDOW"

// checkpointPrefix starts the lines of the child's standard output that are checkpoints.
const checkpointPrefix = "scarp-memory "

// Supervised reports whether this process is one that [Supervise] has started.
func Supervised() bool { return os.Getenv(windowVariable) != "" }

// Supervise runs this program as a child, and again whenever that loses its device. It returns the last one's exit status.
// Unsaved work that no window can show again is written to a new file.
func Supervise() (status int, err error) {
	var checkpoint Checkpoint
	for losses := new(display.LossCounter); ; {
		before := checkpoint.Session
		status, crash, err := runChild(&checkpoint)
		unresumed := status != 0 && before != nil && checkpoint.Session == before
		switch lost := strings.Contains(strings.ToLower(crash), "device is lost"); {
		case unresumed && before.Current != before.Drawn: // the last edit may be what loses the device, so it is left to redo
			before.Current = before.Drawn
		case status != 0 && lost:
			err = losses.Add(errors.New("the GPU device was lost"))
		case err == nil:
			fmt.Fprint(os.Stderr, crash)
			if unresumed || status != 0 && crash != "" {
				return status, checkpoint.rescue()
			}
			return status, nil
		}
		if err != nil {
			return 0, errors.Join(err, checkpoint.rescue())
		}
		time.Sleep(500 * time.Millisecond) // for the driver to come back
	}
}

// runChild passes on what the child prints, except its checkpoints and the library's report of a crash.
func runChild(checkpoint *Checkpoint) (status int, crash string, err error) {
	program, errProgram := os.Executable()
	last, errCheckpoint := json.Marshal(checkpoint)
	if err := errors.Join(errProgram, errCheckpoint); err != nil {
		return 0, "", err
	}
	child := exec.Command(program, os.Args[1:]...)
	child.Env = append(os.Environ(), windowVariable+"=1")
	stdin, errIn := child.StdinPipe()
	stdout, errOut := child.StdoutPipe()
	stderr, errErr := child.StderrPipe()
	if err := errors.Join(errIn, errOut, errErr, child.Start()); err != nil {
		return 0, "", err
	}
	go func() { _, _ = fmt.Fprintf(stdin, "%s\n", last) }() // if the child has exited, its status tells why
	held := make(chan string)
	go func() {
		var report strings.Builder
		eachLine(stderr, func(line string) {
			if report.Len() > 0 || strings.Contains(line, "' panicked at ") {
				report.WriteString(line)
			} else {
				fmt.Fprint(os.Stderr, line)
			}
		})
		held <- report.String()
	}()
	eachLine(stdout, func(line string) {
		if text, ok := strings.CutPrefix(line, checkpointPrefix); !ok {
			fmt.Print(line)
		} else {
			checkpoint.update(text)
		}
	})
	crash = <-held
	if err := child.Wait(); child.ProcessState == nil || child.ProcessState.ExitCode() < 0 && crash == "" {
		return 0, "", fmt.Errorf("the window's process ended: %w", err)
	}
	return pick(child.ProcessState.ExitCode() < 0, 1, child.ProcessState.ExitCode()), crash, nil
}

func eachLine(from io.Reader, f func(line string)) {
	for lines := bufio.NewReader(from); ; {
		line, err := lines.ReadString('\n')
		f(line)
		if err != nil {
			return
		}
	}
}

// ReadCheckpoint returns the last checkpoint of the previous child. The first child's has no session.
// From then on, the process exits when its parent does.
func ReadCheckpoint() (checkpoint Checkpoint, err error) {
	parent := bufio.NewReader(os.Stdin)
	line, err := parent.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &checkpoint)
	}
	go func() {
		_, _ = parent.WriteTo(io.Discard) // returns when the parent closes the pipe
		atomicfile.Abandon()
		os.Exit(1)
	}()
	return checkpoint, err
}
