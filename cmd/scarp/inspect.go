package main

import (
	"context"
	"fmt"
	"image"
	"maps"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func inspectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "inspect [FILE]",
		Short: "Say what is read from a file and what is assumed; with no file, list the adapters",
		Example: `  scarp inspect
  scarp inspect alps.tif --json
  scarp inspect heights.png --set terrain.cell_size=30`,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	sets := cli.InputFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		found, err := inspect(command.Context(), args, *sets)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return writeJSON(command.OutOrStdout(), found.byName())
		}
		return found.writeText(command.OutOrStdout())
	}
	return command
}

// inspect describes the input in args, or the adapters if there is none.
func inspect(ctx context.Context, args, sets []string) (report, error) {
	if len(args) == 0 {
		return inspectAdapters()
	}
	if args[0] == "builtin:landscape" { // which has no file to describe
		return inspectScene(args[0], sets)
	}
	switch scenefile.KindOf(args[0]) {
	case scenefile.SceneFile:
		return inspectScene(args[0], sets)
	case scenefile.TextureSet:
		return inspectSet(args[0], sets)
	case scenefile.Model:
		return inspectModel(args[0], sets)
	}
	return inspectElevation(ctx, args[0], sets)
}

func inspectScene(path string, sets []string) (report, error) {
	document, err := scenefile.Open(path, sets)
	if err != nil {
		return nil, err
	}
	scene, notes, err := document.Scene()
	if err != nil {
		return nil, err
	}
	var triangles, layers int
	copies := map[*mesh.Mesh]int{}
	for _, object := range scene.Objects {
		copies[object.Mesh]++
	}
	for m, count := range copies {
		triangles += count * m.Triangles()
	}
	if scene.Terrain != nil {
		layers = len(scene.Terrain.Layers)
	}
	eye, target := scene.Camera.Eye, scene.Camera.Target
	return report{
		{"terrain", scene.Terrain != nil}, {"layers", layers}, {"objects", len(scene.Objects)}, {"triangles", triangles},
		{"scatter", len(scene.Scatter)}, {"lights", len(scene.Lights)}, {"cameras", document.Cameras()},
		{"eye", []float64{eye.X, eye.Y, eye.Z}}, {"target", []float64{target.X, target.Y, target.Z}}, {"assumed", append([]string{}, notes...)},
	}, nil
}

func inspectSet(path string, sets []string) (report, error) {
	scene, notes, err := scenefile.Load(path, sets)
	if err != nil {
		return nil, err
	}
	set := scene.Objects[0].Materials[0].Textures
	for i := range notes {
		notes[i] = strings.TrimPrefix(notes[i], path+": ")
	}
	convention := "opengl"
	if set.DirectX {
		convention = "directx"
	}
	if set.Normal == nil && set.Height != nil {
		notes = append(notes, "there is no normal map, so normals come from the heights")
	}
	if set.Smoothness {
		notes = append(notes, set.Files["roughness"]+" holds smoothness, which is 1 - roughness")
	}
	files, sizes := map[string]string{}, map[string]string{}
	maps.Copy(files, set.Files)
	for role, img := range map[string]image.Image{
		"albedo": set.Albedo, "normal": set.Normal, "height": set.Height, "occlusion": set.Occlusion, "roughness": set.Roughness,
		"metallic": set.Metallic, "emission": set.Emission, "opacity": set.Opacity,
		"detail_albedo": set.DetailAlbedo, "detail_normal": set.DetailNormal, "detail_mask": set.DetailMask,
	} {
		if img != nil {
			sizes[role] = fmt.Sprintf("%dx%d", img.Bounds().Dx(), img.Bounds().Dy())
		}
	}
	return report{{"maps", files}, {"normal_convention", convention}, {"sizes", sizes}, {"assumed", append([]string{}, notes...)}}, nil
}

func inspectModel(input string, sets []string) (report, error) {
	model, notes, err := scenefile.LoadModel(input, sets)
	if err != nil {
		return nil, err
	}
	var hasUV, hasColor bool
	for _, m := range model.Meshes {
		hasUV, hasColor = hasUV || m.HasUV, hasColor || m.HasColor
	}
	lo, hi := model.Bounds()
	return report{
		{"triangles", model.Triangles()}, {"bounds_min", lo[:]}, {"bounds_max", hi[:]},
		{"meshes", len(model.Meshes)}, {"instances", len(model.Instances)}, {"materials", len(model.Materials)},
		{"has_uv", hasUV}, {"has_color", hasColor}, {"assumed", append([]string{}, notes...)},
	}, nil
}
