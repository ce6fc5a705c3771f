package main

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

func withDevice(use func(*gpu.Device) error) error {
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	return use(device)
}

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
