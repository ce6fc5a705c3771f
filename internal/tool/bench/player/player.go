// Package player draws a workload from the cameras that it is given, and returns times and pictures.
//
// A [Player] does so in this process. A [Remote] is one in a child process that runs [Serve], which scripts/player.sh
// builds against another commit. So this package may use only what release 0.1.0 has too.
package player

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
	"github.com/scarp3d/scarp/material"
)

// Build is a build of Scarp that can be measured: a [Player] or a [Remote].
type Build interface {
	// Load starts afresh with a new renderer. It leaves out the settings whose key or value this build lacks, and returns the rest.
	Load(Setup) (applied []string, err error)
	// Fly draws live frames, which follow those of the last call. It returns one Frame for each of the take's Cameras.
	Fly(Take) ([]Frame, error)
	// Still draws a shaded still, with some samples a pixel.
	Still(camera scarp.Camera, samples int) (*image.RGBA, error)
}

// Setup says what to draw.
type Setup struct {
	Workload      string
	Data          string // the folder of real data
	Width, Height int
	Settings      []string // each as key=value
}

// Player is the [Build] that this package is compiled with.
type Player struct {
	device    *gpu.Device
	workloads []workload.Workload

	name   string // of the workload that flight and view belong to, or empty
	flight workload.Flight
	view   scarp.View

	scene    scarp.Scene // the flight's, with the setup's settings
	scope    *gpu.Scope
	target   *gpu.Texture
	renderer *scarp.Renderer
}

// New returns a player of some workloads. Release it before closing the device.
func New(device *gpu.Device, workloads []workload.Workload) *Player {
	return &Player{device: device, workloads: workloads}
}

// Flight returns the flight that is loaded.
func (p *Player) Flight() workload.Flight { return p.flight }

// Scene returns the scene that is loaded, with its settings.
func (p *Player) Scene() *scarp.Scene { return &p.scene }

// Release frees the renderer and the flight. The player can load another.
func (p *Player) Release() {
	p.releaseRenderer()
	if scene := p.flight.Scene; scene != nil && scene.Terrain != nil {
		_ = scene.Terrain.Grid.Close() // it was only read
	}
	*p = *New(p.device, p.workloads)
}

func (p *Player) releaseRenderer() {
	if p.renderer != nil {
		p.renderer.Release()
		p.scope.Release()
		p.renderer = nil
	}
}

// Load implements [Build].
func (p *Player) Load(s Setup) (applied []string, err error) {
	p.releaseRenderer()
	if s.Workload != p.name {
		if err := p.build(s); err != nil {
			return nil, err
		}
	}
	p.scene = *p.flight.Scene
	for _, set := range s.Settings {
		if changed := p.scene; Apply(&changed, set) == nil {
			p.scene, applied = changed, append(applied, set)
		}
	}
	p.renderer, err = scarp.NewRenderer(p.device)
	if err != nil {
		return nil, err
	}
	p.scope = p.device.NewScope()
	p.target = p.scope.Texture(gpu.TextureSpec{Label: "the picture", Width: s.Width, Height: s.Height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	if err := p.scope.Err(); err != nil {
		return nil, err
	}
	return applied, p.loadPages()
}

// Apply changes one of a scene's settings, given as key=value.
func Apply(scene *scarp.Scene, set string) error {
	key, value, _ := strings.Cut(set, "=")
	setting, err := settings.Find(settings.Of("", scene), key)
	if err != nil {
		return err
	}
	return setting.Set(value)
}

func (p *Player) build(s Setup) error {
	p.Release()
	i := slices.IndexFunc(p.workloads, func(w workload.Workload) bool { return w.Name == s.Workload })
	if i < 0 {
		return fmt.Errorf("there is no workload %s", s.Workload)
	}
	flight, err := p.workloads[i].Build(s.Data)
	if err != nil {
		return err
	}
	p.name, p.flight, p.view = s.Workload, flight, scarp.Shaded
	if !p.workloads[i].Shaded {
		p.view = scarp.PositionRelative // its geometry pass is that of any view, and it has no shadow passes
		disableParallax(flight.Scene)
	}
	return nil
}

func disableParallax(scene *scarp.Scene) {
	if scene.Terrain != nil {
		scene.Terrain.Layers[0].Material.Parallax.Mode = material.ParallaxOff
	}
	for _, object := range scene.Objects {
		object.Materials[0].Parallax.Mode = material.ParallaxOff
	}
}

// loadPages has a streamed terrain load what both ends of the path see, by drawing stills, which wait for their pages.
// Frames that are queued back to back would otherwise outrun the loading, and be timed on coarser ground.
func (p *Player) loadPages() error {
	if p.scene.Terrain == nil || !p.scene.Terrain.Grid.Paged() {
		return nil
	}
	for _, t := range []float64{1, 0} {
		if _, err := p.Still(p.flight.Camera(t), 1); err != nil {
			return err
		}
	}
	return nil
}

// Still implements [Build].
func (p *Player) Still(camera scarp.Camera, samples int) (*image.RGBA, error) {
	scene := p.scene
	scene.Camera, scene.Render.Samples = camera, samples
	width, height := p.target.Size()
	return p.renderer.Image(&scene, scarp.Shaded, width, height)
}

// Positions returns what each pixel sees, relative to the eye. The sky is NaN.
func (p *Player) Positions(camera scarp.Camera) (*scarp.Floats, error) {
	p.scene.Camera = camera
	width, height := p.target.Size()
	return p.renderer.Floats(&p.scene, scarp.PositionRelative, width, height)
}
