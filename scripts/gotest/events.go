package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

// event is a line of `go test -json`, as `go doc test2json` describes it. Test is empty in a package's own events.
type event struct {
	Action, Package, Test, Output, Key string
}

// printResults reads events, and prints what go test prints without -v: a line for each package that passes, and the
// output of everything that fails. It returns the tests that were skipped for want of data, each as "PACKAGE TEST".
func printResults(out io.Writer, events io.Reader) (skipped []string, err error) {
	write := func(events ...event) {
		for _, e := range events {
			_, _ = fmt.Fprint(out, e.Output) // the exit status reports the result even if this cannot
		}
	}
	pending := map[string][]event{} // by package: its own output, and that of its tests that failed or are still running
	lines := bufio.NewScanner(events)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			write(event{Output: lines.Text() + "\n"})
			continue
		}
		output, succeeded := pending[e.Package], e.Action == "pass" || e.Action == "skip"
		switch {
		case e.Action == "build-output":
			write(e)
		case e.Action == "attr" && e.Key == realdata.MissingAttr:
			skipped = append(skipped, e.Package+" "+e.Test)
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "): // leaves out "=== RUN" and the like
			pending[e.Package] = append(output, e)
		case e.Test != "" && succeeded:
			pending[e.Package] = slices.DeleteFunc(output, func(o event) bool { return o.Test == e.Test })
		case e.Test == "" && succeeded:
			write(output[max(len(output)-1, 0):]...) // the last line says "ok" or "no test files"
			delete(pending, e.Package)
		case e.Test == "" && e.Action == "fail":
			write(output...)
			delete(pending, e.Package)
		}
	}
	for _, output := range pending { // empty unless go test was killed
		write(output...)
	}
	return skipped, lines.Err()
}
