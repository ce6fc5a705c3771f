// Package cli holds what Scarp's programs share: the flags that describe a scene and choose an adapter, their shell
// completion, and [Run], which turns errors and signals into an exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"time"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/tool/atomicfile"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

// Usagef returns an error that makes [Run] report wrong usage.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// interruptGrace is how long an interrupted command has to return before the program exits anyway.
// A driver that is compiling or drawing cannot be cancelled.
const interruptGrace = 300 * time.Millisecond

// Run runs a program's root command and returns its exit status: 1 for a failure and 2 for wrong usage,
// either with one line on standard error.
//
// An interrupt, SIGTERM or SIGHUP cancels the command's context, discards its unfinished files, and ends the program.
func Run(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage, root.DisableSuggestions = true, true, true
	root.Version = version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	started := false // cobra checks commands, flags and arguments before this hook
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		started = true
		showServerWaits(command.Context())
	}
	var once sync.Once
	report := func(err error) {
		line := weburl.RedactText(strings.ReplaceAll(err.Error(), "\n", " ")) // a URL can be mistyped into any flag
		once.Do(func() { fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), line) })
	}

	ctx, stop := signal.NotifyContext(context.Background(), terminationSignals()...)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		signal.Reset(os.Interrupt) // so that a second Ctrl-C kills. Not the others: a closing terminal sends SIGHUP twice
		atomicfile.Abandon()
		time.Sleep(interruptGrace)
		report(context.Cause(ctx))
		os.Exit(1)
	})()

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		report(context.Cause(ctx))
	case isClosedStdout(err): // as in a pipe to head, which needs no message
	default:
		report(err)
		if !started || errors.As(err, new(usageError)) || errors.As(err, new(scenefile.SettingError)) || errors.As(err, new(*output.ClashError)) {
			return 2
		}
	}
	return 1
}
