package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// appendToList adds a line for each test to a file. It appends in one write, so concurrent runs do not mix their lines.
func appendToList(list string, tests []string) error {
	if len(tests) == 0 {
		return nil
	}
	file, err := os.OpenFile(list, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strings.Join(tests, "\n") + "\n")
	return errors.Join(err, file.Close())
}

// count prints how many test functions a list names. A function counts once, however many of its subtests were
// skipped and however many processes ran it. A missing list is an empty one.
func count(out io.Writer, list string) error {
	text, err := os.ReadFile(list)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	functions := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		pkg, test, _ := strings.Cut(strings.TrimSpace(line), " ")
		function, _, _ := strings.Cut(test, "/")
		functions[pkg+" "+function] = true
	}
	summary := fmt.Sprintf("%d tests were skipped for want of real data; set SCARP_TEST_DATA to run them", len(functions))
	switch len(functions) {
	case 0:
		summary = "No test was skipped for want of real data"
	case 1:
		summary = "1 test was skipped for want of real data; set SCARP_TEST_DATA to run it"
	}
	_, err = fmt.Fprintln(out, summary)
	return err
}
