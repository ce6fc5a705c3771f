package main

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

// withDevice opens the chosen adapter for the duration of a call.
func withDevice(use func(*gpu.Device) error) error {
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	return use(device)
}

// withRenderer opens a device and a renderer for the duration of a call.
func withRenderer(use func(*scarp.Renderer) error) error {
	return withDevice(func(device *gpu.Device) error {
		renderer, err := scarp.NewRenderer(device)
		if err != nil {
			return err
		}
		defer renderer.Release()
		return use(renderer)
	})
}
