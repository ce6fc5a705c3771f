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
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

// The native WebGPU library aborts the process when its device is lost, as after a driver's reset. So the window
// belongs to a child process, which keeps its parent told of what it shows, and is started again with that.

// windowVariable is set for the child. Its standard input has one line, the last memory, and ends with the parent.
const windowVariable = "SCARP_WINDOW"

// memoryPrefix starts the lines of the child's standard output that are memories.
const memoryPrefix = "scarp-memory "

// Supervised reports whether this process is one that [Supervise] has started.
func Supervised() bool { return os.Getenv(windowVariable) != "" }

// Supervise runs this program as a child, and again whenever that loses its device. It returns the last one's exit status.
// Unsaved work that no window can show again is written to a new file.
func Supervise() (status int, err error) {
	var memory Memory
	for losses := new(viewer.Losses); ; {
		before := memory.Session
		status, crash, err := runChild(&memory)
		unresumed := status != 0 && before != nil && memory.Session == before
		switch lost := strings.Contains(strings.ToLower(crash), "device is lost"); {
		case unresumed && before.Wanted != before.Drawn: // the last edit may be what loses the device, so it is left to redo
			before.Wanted = before.Drawn
		case status != 0 && lost:
			err = losses.Count(errors.New("the GPU device was lost"))
		case err == nil:
			if fmt.Fprint(os.Stderr, crash); unresumed || status != 0 && crash != "" {
				return status, memory.rescue()
			}
			return status, nil
		}
		if err != nil {
			return 0, errors.Join(err, memory.rescue())
		}
		time.Sleep(500 * time.Millisecond) // for the driver to come back
	}
}

// runChild passes on what the child prints, but for its memories and the library's report of a crash.
func runChild(memory *Memory) (status int, crash string, err error) {
	program, errProgram := os.Executable()
	last, errMemory := json.Marshal(memory)
	if err := errors.Join(errProgram, errMemory); err != nil {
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
	go func() { _, _ = fmt.Fprintf(stdin, "%s\n", last) }() // a child that has ended says why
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
		} else {
			memory.update(text)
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

// Recall returns what an earlier child last showed, which for the first has no session. It has the process end when its parent does.
func Recall() (memory Memory, err error) {
	parent := bufio.NewReader(os.Stdin)
	line, err := parent.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &memory)
	}
	go func() {
		_, _ = parent.WriteTo(io.Discard) // however it ends
		atomicfile.Abandon()
		os.Exit(1)
	}()
	return memory, err
}
