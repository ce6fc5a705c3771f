package tess

// View is a camera as the tessellator needs it. Its space is the world's with the eye at the origin.
type View struct {
	// Clip takes that space to clip space, column by column. Clip w is the distance ahead of the eye,
	// or 1 everywhere for an orthographic view.
	Clip          [16]float32
	Width, Height int        // pixels
	Near          float64    // metres to the near plane
	PixelAngle    float64    // the size of a pixel divided by its distance
	DetailEye     [3]float32 // the point from which the level of detail is chosen; zero for the eye itself
	// DetailDistance, if above 0, is the distance in metres at which everything is taken to be, as for an orthographic camera.
	DetailDistance float64

	// Volume, if not nil, replaces the frustum for culling patches. It is up to six planes,
	// each of which keeps the points p where dot(plane.xyz, p) + plane.w >= 0.
	Volume [][4]float32
	// EitherSide keeps triangles whichever way they face, once each, for a pipeline that culls neither side.
	EitherSide bool
	// MarkedOnly keeps only the triangles of roots for which source_facing has the bit MARKED.
	MarkedOnly bool

	// Memory, from 1 to [MaxMemory], identifies a view that is run in every frame. Where the budget limits the detail, a run then starts
	// from the scale that the view's last run found, which is faster. With 0 the result does not depend on earlier runs.
	Memory int

	// Tolerance, if above 0, is the error allowed in metres at any distance. It replaces the settings' mode.
	Tolerance float64
	// AsModelled keeps every triangle of the patches in view, once and with its root's winding, for export.
	AsModelled bool
}

// MaxMemory is the most views whose scale a tessellator remembers.
const MaxMemory = 128
