// Command first writes a picture of the built-in landscape to landscape.png.
package main

import (
	"errors"
	"image/png"
	"log"
	"os"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

func main() {
	if err := run("landscape.png", 1280, 720); err != nil {
		log.Fatal(err)
	}
}

func run(path string, width, height int) error {
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()

	picture, err := renderer.Image(scarp.Landscape(), scarp.Shaded, width, height)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
