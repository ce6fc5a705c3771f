package main

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

func inspectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "inspect [FILE]",
		Short: "Say what is read from a file and what is assumed; with no file, list the adapters",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	sets := command.Flags().StringArray("set", nil, "a setting that replaces an assumption, as `key=value`; may be repeated")
	command.RunE = func(_ *cobra.Command, args []string) error {
		found, err := inspect(args, *sets)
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

func inspect(args, sets []string) (report, error) {
	if len(args) == 0 {
		adapters, err := gpu.Adapters()
		return report{{"adapters", adapters}}, err
	}
	switch scenefile.KindOf(args[0]) {
	case scenefile.TextureSet:
		return inspectSet(args[0])
	case scenefile.Model:
		return inspectModel(args[0], sets)
	}
	return inspectElevation(args[0], sets)
}

func inspectSet(path string) (report, error) {
	set, err := material.Open(path)
	if err != nil {
		return nil, err
	}
	convention := "opengl"
	if set.DirectX {
		convention = "directx"
	}
	return report{{"maps", set.Files}, {"normal_convention", convention}}, nil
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
