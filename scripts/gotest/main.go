// Command gotest runs go test for the Makefile, and counts the tests that are skipped for want of real data.
//
//	gotest run LIST ARGS...   runs go test with ARGS, and appends the names of those tests to the file LIST
//	gotest count LIST         prints one line that counts them
//
// Several runs can share a list at once. The names come from go test's JSON output, which includes cached results.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) >= 2 && args[0] == "run":
		err = run(os.Stdout, args[1], args[2:]...)
	case len(args) == 2 && args[0] == "count":
		err = count(os.Stdout, args[1])
	default:
		err = errors.New("usage: gotest run LIST ARGS..., or gotest count LIST")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run runs go test, prints its results to out, and adds the tests that lacked data to a list. It fails if go test does.
func run(out io.Writer, list string, args ...string) error {
	command := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	command.Stderr = os.Stderr
	events, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	skipped, readErr := printResults(out, events)
	testErr := command.Wait()
	if testErr != nil {
		testErr = fmt.Errorf("go test: %w", testErr)
	}
	return errors.Join(readErr, testErr, appendToList(list, skipped))
}
