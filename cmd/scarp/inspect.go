package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// report is what inspect found, by the names that --json gives them.
type report map[string]any

func inspectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "inspect [FILE]",
		Short: "Say what is read from a file and what is assumed; with no file, list the adapters",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = func(_ *cobra.Command, args []string) error {
		found, err := inspect(args)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return writeJSON(command.OutOrStdout(), found)
		}
		return found.writeText(command.OutOrStdout())
	}
	return command
}

func inspect(args []string) (report, error) {
	if len(args) == 0 {
		adapters, err := gpu.Adapters()
		return report{"adapters": adapters}, err
	}
	path := args[0]
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir() || strings.EqualFold(filepath.Ext(path), ".zip"):
		return inspectSet(path)
	}
	return inspectElevation(path)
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
	return report{"maps": set.Files, "normal_convention": convention}, nil
}

func inspectElevation(path string) (report, error) {
	t, notes, err := scenefile.LoadTerrain(path, nil)
	if err != nil {
		return nil, err
	}
	width, height := t.Grid.Size()
	low, high, mean := t.Grid.Summary()
	return report{
		"width": width, "height": height, "min": low, "max": high, "mean": mean, "nodata_count": 0,
		"cell_size": t.CellSize, "height_scale": t.HeightScale, "assumed": notes,
	}, nil
}

func (r report) writeText(w io.Writer) error {
	for _, key := range slices.Sorted(maps.Keys(r)) {
		value, err := json.Marshal(r[key])
		if err == nil {
			_, err = fmt.Fprintf(w, "%-18s %s\n", key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
