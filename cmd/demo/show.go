//go:build js

package main

import (
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
)

// host is what differs between the desktop and the page.
type host struct {
	options app.Options
	quitKey app.Key // or none
	ready   func()  // called once, when the first picture is done
}

// show runs a viewer in a window until the user quits.
func (h host) show(device *gpu.Device, v *viewer) error {
	h.options.Title = v.title()
	window, err := app.Open(h.options)
	if err != nil {
		return err
	}
	defer window.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()

	update := func(in app.Input) bool {
		changed := v.update(in)
		if len(in.Pressed) > 0 {
			window.SetTitle(v.title())
		}
		if h.quitKey != "" && slices.Contains(in.Pressed, h.quitKey) {
			window.Quit()
		}
		return changed
	}
	first := true
	return window.Run(device, update, func(target gpu.Target) error {
		if err := renderer.Draw(target, v.scene, v.view); err != nil || !first {
			return err
		}
		if err := device.Wait(); err != nil {
			return err
		}
		first = false
		h.ready()
		return nil
	})
}
