package main

import (
	"syscall/js"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

// main runs in a worker. web/worker.js gives it a canvas, a file system and the object scarp, through which they talk.
func main() {
	host := js.Global().Get("scarp")
	if err := run(host); err != nil {
		host.Call("stop", err.Error())
	}
}

func run(host js.Value) error {
	window, err := app.Open(app.Options{})
	if err != nil {
		return err
	}
	defer window.Close()
	parallel.TakeTurns(func() {
		resumed := make(chan struct{})
		resume := js.FuncOf(func(js.Value, []js.Value) any {
			close(resumed)
			return nil
		})
		defer resume.Release()
		host.Call("later", resume)
		<-resumed
	})
	p := newPage(viewer.New(), host)
	return p.v.Run(window, viewer.Frontend{Changed: p.changed, Updated: p.updated, Drawn: p.drawn})
}
