package material

// ParallaxMode is a method of intersecting a pixel's ray with the height map.
type ParallaxMode string

// Parallax modes. The last four march along the ray.
const (
	ParallaxOff           ParallaxMode = "off"
	ParallaxOffsetLimited ParallaxMode = "offset-limited" // one sample, and a shift no longer than its height (Welsh, 2004)
	ParallaxOffset        ParallaxMode = "offset"         // one sample, and a shift that grows at shallow angles (Kaneko et al., 2001)
	ParallaxSteep         ParallaxMode = "steep"          // equal steps, to the first one below the surface (McGuire and McGuire, 2005)
	ParallaxOcclusion     ParallaxMode = "occlusion"      // steep, then interpolation between the last two steps (Tatarchuk, 2006)
	ParallaxRelief        ParallaxMode = "relief"         // steep, then a binary search (Policarpo et al., 2005)
	ParallaxExact         ParallaxMode = "exact"          // traversal of a maximum mipmap, which misses nothing (Tevs et al., 2008)
)

// Parallax controls parallax mapping, which shows the relief that the geometry leaves out.
type Parallax struct {
	Mode         ParallaxMode `key:"mode" oneof:"occlusion,off,offset-limited,offset,steep,relief,exact" level:"basic" help:"How pixels find the relief that the geometry leaves out"`
	Steps        int          `key:"steps" range:"1,256" when:"mode=steep,occlusion,relief" help:"Most steps of the steep, occlusion and relief marches"`
	ShallowSteps int          `key:"shallow_steps" range:"0,256" when:"mode=steep,occlusion,relief" help:"If more than steps, their number rises to this as the view gets shallow"`
	SearchSteps  int          `key:"search_steps" range:"0,16" when:"mode=relief" help:"Binary search steps of the relief mode"`
	Bias         float64      `key:"bias" range:"0,1" when:"mode=offset" help:"Added to the view's cosine in the offset mode, which limits the shift at shallow angles"`
	Depth        bool         `key:"depth" when:"mode!=off" help:"Write the depth of the hit, so that other surfaces cut into the relief"`
	Shadows      bool         `key:"shadows" when:"mode!=off" help:"Let marched relief shadow itself"`
}
