package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
)

func TestMapIsPlacedWhereGDALFindsIt(t *testing.T) {
	w := newWorkspace(t)
	w.write("dem.tif", cogtest.File(64, 64, 10, func(column, _ float64) float32 { return float32(column) }))
	const line = "render dem.tif --set terrain.style=atlas --view depth --size 10x21 "
	w.run(line + "--set camera.view=map -o map.png")
	info := decodeJSON[struct {
		GeoTransform     []float64
		CoordinateSystem struct{ WKT string }
	}](must(exec.Command("gdalinfo", "-json", filepath.Join(w.dir, "map.png")).Output()))
	// The outermost samples, 5 m inside the file's edges, are at the picture's sides.
	for i, want := range []float64{300_005, 63, 0, 5_200_000 - 320 + 63*10.5, 0, -63} {
		if math.Abs(info.GeoTransform[i]-want) > 1e-6 || !strings.Contains(info.CoordinateSystem.WKT, "UTM zone 32N") {
			t.Fatalf("GDAL finds %+v", info)
		}
	}
	w.run(line + "--set camera.orthographic=true -o oblique.png")
	if _, err := os.Stat(filepath.Join(w.dir, "oblique.pgw")); err == nil {
		t.Error("an oblique picture has a world file")
	}
	found := decodeJSON[jsonObject]([]byte(w.run("inspect --json dem.tif")))
	if got := fmt.Sprint(found["cell_size"], found["max"], found["nodata_count"], " ", found["crs"], found["assumed"]); got != "[10 10] 63 0 EPSG:32632[]" {
		t.Errorf("inspect finds %s", got)
	}
}
