package elevation

// Each format registers itself with package dem (internal/fileformat/dem), which says how to add one.
import (
	_ "github.com/scarp3d/scarp/terrain/internal/format/bitmap"  // PNG, JPEG and WebP
	_ "github.com/scarp3d/scarp/terrain/internal/format/esriasc" // ESRI ASCII grids
	_ "github.com/scarp3d/scarp/terrain/internal/format/geotiff" // GeoTIFF, BigTIFF and COG
	_ "github.com/scarp3d/scarp/terrain/internal/format/openexr" // OpenEXR
	_ "github.com/scarp3d/scarp/terrain/internal/format/raw"     // headerless height maps
	_ "github.com/scarp3d/scarp/terrain/internal/format/srtm"    // SRTM tiles
)
