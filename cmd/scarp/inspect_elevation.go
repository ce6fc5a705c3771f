package main

import "github.com/scarp3d/scarp/scenefile"

func inspectElevation(path string, sets []string) (report, error) {
	t, notes, err := scenefile.LoadTerrain(path, sets)
	if err != nil {
		return nil, err
	}
	width, height := t.Grid.Size()
	low, high, mean := t.Grid.Summary()
	return report{
		{"width", width}, {"height", height}, {"min", low}, {"max", high}, {"mean", mean}, {"nodata_count", 0},
		{"cell_size", t.CellSize[:]}, {"height_scale", t.HeightScale}, {"assumed", append([]string{}, notes...)},
	}, nil
}
