//go:build !js

// Command host renders a scene into a program's own colour and depth textures, and writes gem.png.
// The program draws a gem with its own pipeline (host.go), and a hill then hides a part of it.
package main

import (
	"errors"
	"image"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

const gemRadius = 7 // metres

var (
	gemCentre = scarp.Vec3{X: 6, Y: 6, Z: -14}
	camera    = scarp.Camera{Eye: scarp.Vec3{X: 6, Y: 6, Z: 30}, Target: gemCentre, FOV: 35}
)

func main() {
	if err := run("gem.png", 1280, 720); err != nil {
		log.Fatal(err)
	}
}

func run(path string, width, height int) error {
	scene, err := newHill()
	if err != nil {
		return err
	}
	device, err := gpu.Open() // or gpu.BorrowDevice, for a host that has a device already
	if err != nil {
		return err
	}
	defer device.Close()
	h, err := newHost(device.WGPU(), width, height)
	defer h.release()
	if err != nil {
		return err
	}
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()
	scope := device.NewScope()
	defer scope.Release()
	color, depth := scope.BorrowTexture("colour", h.color), scope.BorrowTexture("depth", h.depth)
	if err := scope.Err(); err != nil {
		return err
	}

	// A frame: the host clears and draws, and then Scarp draws the sky and the surfaces that are nearer than the host's.
	if err := h.drawGem(scene.Camera.ClipFromEye(width, height), gemCentre.Sub(scene.Camera.Eye).Float32(), gemRadius); err != nil {
		return err
	}
	if err := renderer.DrawOver(color, depth, scene, scarp.Shaded); err != nil {
		return err
	}
	return save(path, color)
}

func newHill() (*scarp.Scene, error) {
	const side = 257
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(8 * math.Exp(-math.Pow(math.Hypot(float64(i%side-side/2), float64(i/side-side/2))/9, 2)))
	}
	grid, err := terrain.NewGrid(side, side, heights)
	if err != nil {
		return nil, err
	}
	hill := terrain.New(grid, 1, 1)
	hill.Layers = []terrain.Layer{{Material: material.Grass()}}
	scene, err := scarp.NewScene(hill)
	if err != nil {
		return nil, err
	}
	scene.Camera = camera
	return scene, nil
}

func save(path string, texture *gpu.Texture) error {
	pixels, err := texture.Read()
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	width, height := texture.Size()
	return errors.Join(png.Encode(file, &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}), file.Close())
}
