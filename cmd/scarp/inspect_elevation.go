package main

import (
	"context"

	"github.com/scarp3d/scarp/scenefile"
)

func inspectElevation(ctx context.Context, path string, sets []string) (report, error) {
	data, err := scenefile.LoadElevation(path, sets)
	if err != nil {
		return nil, err
	}
	values, err := data.Statistics(ctx)
	if err != nil {
		return nil, err
	}
	t, notes := data.Terrain, append([]string{}, data.Notes...)
	if values.Estimated {
		notes = append(notes, "min, max, mean and nodata_count are from an overview")
	}
	width, height := t.Grid.Size()
	found := report{
		{"format", data.Format}, {"width", width}, {"height", height},
		{"min", values.Min}, {"max", values.Max}, {"mean", values.Mean}, {"nodata_count", values.Nodata},
		{"cell_size", t.CellSize[:]}, {"height_scale", t.HeightScale}, {"height_offset", t.HeightOffset},
	}
	if place := t.Georeference; place != nil {
		found = append(found, report{{"crs", place.System.String()}, {"geotransform", place.Transform[:]}}...)
	}
	return append(found, report{{"assumed", notes}}...), nil
}
