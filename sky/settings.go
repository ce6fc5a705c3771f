// Package sky describes a scene's environment lighting, its haze and fog, and its exposure and tone mapping. The light comes from
// a simulated atmosphere, from a photographed [Image], or uniformly from all sides.
//
// Radiance has no unit: white ground under a high sun has about 1.
package sky

// Model is where the light comes from when there is no image.
type Model string

// Models.
const (
	Atmosphere Model = "atmosphere" // a cloudless sky that follows the sun
	Uniform    Model = "uniform"    // radiance 1 from all sides, and a white sun
)

// Background is what shows behind a scene.
type Background string

// Backgrounds.
const (
	ShowSky   Background = "sky"
	ShowColor Background = "color"
)

// ToneMap is an operator that maps radiance to the range of a display.
type ToneMap string

// Tone maps.
const (
	Vivid   ToneMap = "vivid"   // AgX, graded for more contrast and colour
	AgX     ToneMap = "agx"     // AgX (Sobotka): soft, with highlights that fade to white
	Neutral ToneMap = "neutral" // Khronos PBR Neutral, which keeps materials' colours
	Linear  ToneMap = "linear"  // none: whatever exceeds 1 is clipped
)

// Settings are a scene's environment and exposure. Start from [DefaultSettings].
type Settings struct {
	// Image, if not nil, takes the place of the model.
	Image *Image

	Model     Model      `key:"sky.model" oneof:"atmosphere,uniform" when:"!$sky_image" level:"advanced" help:"What lights the scene when there is no image: a clear sky, or radiance 1 from all sides"`
	Intensity float64    `key:"sky.intensity" range:"0,10000" help:"Multiplies the sky's light, but not the sun's"`
	Color     [3]float64 `key:"sky.color" range:"0,100" level:"advanced" help:"Multiplies the sky's light, in linear red, green and blue"`
	Turbidity float64    `key:"sky.turbidity" range:"1,10" when:"!$sky_image && sky.model=atmosphere" help:"Dust in the atmosphere: 1 is none, 3 a summer's day in the lowlands"`
	Ground    [3]float64 `key:"sky.ground" range:"0,1" when:"!$sky_image && sky.model=atmosphere" level:"advanced" help:"Albedo of the land below the atmosphere's horizon"`
	Rotation  float64    `key:"sky.rotation" range:"-360,720" unit:"degrees" when:"$sky_image" help:"Where the middle of the image lies, clockwise from north"`

	Background      Background `key:"sky.background" oneof:"sky,color" help:"What shows behind the scene. The light stays the same"`
	BackgroundColor [3]float64 `key:"sky.background_color" range:"0,1000" when:"sky.background=color" help:"Radiance of a plain background"`
	Blur            float64    `key:"sky.blur" range:"0,1" when:"$sky_image" help:"Blurs an image in the background, as a mirror of this roughness would"`

	SunIntensity float64    `key:"sun.intensity" range:"0,10000" help:"Multiplies the sun's light; 0 turns it off"`
	SunColor     [3]float64 `key:"sun.color" range:"0,100" level:"advanced" help:"Multiplies the sun's light, in linear red, green and blue"`
	SunFromImage bool       `key:"sun.from_image" when:"$sky_image" help:"With an image, the sun is the one in it, if any, whatever sun.azimuth and sun.elevation say"`

	Visibility float64 `key:"haze.visibility" range:"0.001,1000000000000" unit:"m" help:"How far one can see through the haze along a valley floor"`
	Fog        Fog     `key:"fog"`

	Exposure float64 `key:"render.exposure" range:"-16,16" unit:"stops" help:"Brightens or darkens the picture"`
	ToneMap  ToneMap `key:"render.tone_map" oneof:"vivid,agx,neutral,linear" help:"Graded AgX, plain AgX, Khronos PBR Neutral, or clipping"`
}

// Fog is a layer of cloud on the ground, lit by the sun and the sky.
type Fog struct {
	Density float64    `key:"density" range:"0,1000" unit:"per m" help:"Extinction: a distance d leaves exp(-density d) of what is behind"`
	Color   [3]float64 `key:"color" range:"0,100" when:"density!=0" level:"advanced" help:"Its albedo, in linear red, green and blue"`
	Level   float64    `key:"level" range:"-1000000,1000000" unit:"m" when:"density!=0" help:"Height up to which it has its full density, above the terrain's lowest point or else above 0"`
	Height  float64    `key:"height" range:"0,1000000" unit:"m" when:"density!=0" help:"Scale height: the rise above that level over which the density falls to 1/e; 0 for the same density everywhere"`
}

// DefaultSettings returns a clear day with neither haze nor fog.
func DefaultSettings() Settings {
	white := [3]float64{1, 1, 1}
	return Settings{
		Model: Atmosphere, Intensity: 1, Color: white, Turbidity: 1.4, Ground: [3]float64{0.16, 0.15, 0.13},
		Background: ShowSky, BackgroundColor: [3]float64{0.18, 0.18, 0.18},
		SunIntensity: 1, SunColor: white, SunFromImage: true,
		Visibility: 1e12, Fog: Fog{Color: white},
		ToneMap: Vivid,
	}
}
