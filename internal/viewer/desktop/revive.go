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

	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/viewer"
)

// The native WebGPU library aborts the process when its device is lost, as after a driver's reset. So the window
// belongs to a child process, which keeps its parent told of what it shows, and is started again with that.

// windowVariable is set for the child. Its standard input has one line, the last memory or nothing, and ends with the parent.
const windowVariable = "SCARP_WINDOW"

// memoryPrefix starts the lines of the child's standard output that are memories.
const memoryPrefix = "scarp-memory "

// Memory is what outlives a device.
type Memory struct {
	Session       *viewer.Session
	Width, Height int // of the window, before the monitor's scaling
}

// Supervised reports whether this process is one that [Supervise] has started.
func Supervised() bool { return os.Getenv(windowVariable) != "" }

// Supervise runs this program as a child, and again whenever that loses its device. It returns the last one's exit status.
func Supervise() (status int, err error) {
	var memory string
	for losses := new(viewer.Losses); ; {
		status, crash, err := runChild(&memory)
		switch {
		case err != nil:
			return 0, err
		case status == 0 || !strings.Contains(strings.ToLower(crash), "device is lost"):
			fmt.Fprint(os.Stderr, crash)
			return status, nil
		}
		if err := losses.Count(errors.New("the GPU device was lost")); err != nil {
			return 0, err
		}
		time.Sleep(500 * time.Millisecond) // for the driver to come back
	}
}

// runChild passes on what the child prints, but for its memories and the library's report of a crash.
func runChild(memory *string) (status int, crash string, err error) {
	program, err := os.Executable()
	if err != nil {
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
	go func(last string) { _, _ = fmt.Fprintln(stdin, last) }(*memory) // a child that has ended says why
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
		if text, ok := strings.CutPrefix(line, memoryPrefix); !ok {
			fmt.Print(line)
		} else if text, whole := strings.CutSuffix(text, "\n"); whole {
			*memory = text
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
		if f(line); err != nil {
			return
		}
	}
}

// Recall returns what an earlier child last showed, or nil for the first. It has the process end when its parent does.
func Recall() (memory *Memory, err error) {
	parent := bufio.NewReader(os.Stdin)
	line, err := parent.ReadBytes('\n')
	if err == nil && len(line) > 1 {
		err = json.Unmarshal(line, &memory)
	}
	go func() {
		_, _ = parent.WriteTo(io.Discard) // however it ends
		atomicfile.Abandon()
		os.Exit(1)
	}()
	return memory, err
}

// reminder tells the parent of each new memory.
type reminder struct{ last string }

func (r *reminder) remind(m Memory) {
	if text, err := json.Marshal(m); err == nil && m.Session != nil && string(text) != r.last {
		r.last = string(text)
		fmt.Println(memoryPrefix + r.last)
	}
}
