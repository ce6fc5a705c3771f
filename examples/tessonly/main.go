//go:build !js

// Command tessonly uses the tessellator alone, and writes waves.png. The device and the render pipeline
// are the program's own (host.go), and so is the surface (waves.wgsl).
package main

import (
	_ "embed"
	"errors"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

//go:embed waves.wgsl
var wavesSource string

const (
	side       = 120.0 // metres
	amplitude  = 2.0   // metres
	wavenumber = 0.4   // radians per metre
	fov        = 45    // degrees
)

var (
	eye     = [4]float32{0, 8, 50}
	forward = [3]float64{0, -0.25, -1}
)

func main() {
	if err := run("waves.png", 1280, 720); err != nil {
		log.Fatal(err)
	}
}

func run(path string, width, height int) error {
	h, err := newHost(width, height)
	defer h.release()
	if err != nil {
		return err
	}
	device := gpu.BorrowDevice(h.device)
	defer device.Close()
	scope := device.NewScope()
	defer scope.Release()

	settings := tess.DefaultSettings()
	settings.ErrorPx, settings.Budget = 0.5, 500_000
	tessellator, err := tess.New(scope, tess.Source{
		Program: wgsl.Program{
			Imports:   []string{"waves"},
			Files:     map[string]wgsl.File{"waves": {Path: "waves.wgsl", Text: wavesSource}},
			Constants: map[string]any{"SIDE": side, "AMPLITUDE": amplitude, "WAVENUMBER": wavenumber, "NESTING": tess.Nesting},
		},
		Groups: []*gpu.Bindings{scope.Bindings(gpu.Constants(scope.BufferOf("eye", gpu.BytesOf(&eye), gpu.Uniform)))},
		Roots:  2,
	}, settings.Budget)
	if err != nil {
		return err
	}

	// One frame: the tessellator fills three buffers, and the host draws from them.
	view := tess.Perspective(forward, [3]float64{0, 1, 0}, fov, 0.1, width, height)
	commands := device.Begin()
	tessellator.Run(commands, view, settings, tess.DefaultCulling())
	if err := commands.Submit(); err != nil {
		return err
	}
	if err := h.draw(view.Clip, tessellator.Vertices.WGPU(), tessellator.Indices.WGPU(), tessellator.Draw.WGPU()); err != nil {
		return err
	}

	color := scope.BorrowTexture("colour", h.color)
	if err := scope.Err(); err != nil {
		return err
	}
	return save(path, color)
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
