package visibility

import "github.com/scarp3d/scarp/internal/render/pass"

// UsesCompute reports whether [Opaque] gives the frame's small triangles to the compute rasteriser.
func UsesCompute(c *pass.Context) bool { return rasterOptions(c, opaqueVariant(c)).Compute }
