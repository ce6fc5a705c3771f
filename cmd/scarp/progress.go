package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress is a bar on standard error. It shows nothing before its first step, so that an early failure is one line.
// Errors in writing it are ignored.
type progress struct {
	bar          *progressbar.ProgressBar
	quiet, shown bool
}

func newProgress(steps int, quiet bool, option progressbar.Option) *progress {
	return &progress{quiet: quiet, bar: progressbar.NewOptions(steps, option, progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(30))}
}

func (p *progress) show(stage string, done int) {
	if !p.quiet {
		p.shown = true
		p.bar.Describe(stage)
		_ = p.bar.Set(done)
	}
}

func (p *progress) end() {
	if p.shown {
		_, _ = os.Stderr.WriteString("\n")
	}
}
