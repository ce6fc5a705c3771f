package gpucluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// View is what the need for detail is judged by on the CPU.
type View struct {
	Eye vec.V3 // in the world
	// Tolerance is the error allowed, in metres per metre of distance. Distances are clamped to Range.
	Tolerance float64
	Range     [2]float64
}

// Allowed returns the error allowed at some distance, in metres.
func (v *View) Allowed(distance float64) float64 {
	return v.Tolerance * min(max(distance, v.Range[0]), v.Range[1])
}

// Placed is an instance's transform, and a bound on how much that lengthens any vector.
type Placed struct {
	Transform *mesh.Transform
	Scale     float64
}

// Sphere takes one of the mesh's spheres to the world.
func (p Placed) Sphere(s cluster.Sphere) (centre vec.V3, radius float64) {
	return vec.Of(p.Transform.Apply([3]float64{float64(s.Centre[0]), float64(s.Centre[1]), float64(s.Centre[2])})), float64(s.Radius) * p.Scale
}

// SphereIntersects reports whether a sphere may be in a convex volume whose planes are measured from some origin.
func SphereIntersects(centre vec.V3, radius float64, volume []vec.Plane, origin vec.V3) bool {
	centre = centre.Sub(origin)
	for _, p := range volume {
		if p.At(centre) < -radius*p.Normal.Len() {
			return false
		}
	}
	return true
}

// viewers is the instances of a mesh that need the most of it. All the others are taken to need all of it as much as the first of them.
type viewers struct {
	nearest [4]viewer
	rest    viewer
}

// viewer has an instance's error over what is allowed, for an error of 1 at its nearest point: as page.need and page.priority.
type viewer struct {
	Placed
	need, priority float64
	distance       float64 // to that point
}

// outOfViewPriority is the weight of what is out of view, when the pool is short of room.
const outOfViewPriority = 0.25

// Observe tells the pool of an instance of one of its meshes, with its box in the world. Call it between [Pool.Begin] and [Pool.Stream].
func (p *Pool) Observe(m *Mesh, instance Placed, box vec.Box) {
	v := viewer{Placed: instance, distance: box.Distance(p.view.Eye)}
	v.need, v.priority = p.weigh(instance.Scale/p.view.Allowed(v.distance), box.Intersects(p.frustum[:], p.origin))
	for i := range m.viewers.nearest {
		if held := &m.viewers.nearest[i]; v.priority > held.priority {
			*held, v = v, *held
		}
	}
	rest := &m.viewers.rest
	rest.need, rest.priority = max(rest.need, v.need), max(rest.priority, v.priority)
}

// ObserveEverywhere says that a mesh can be at any distance, as a scatter's is.
func (m *Mesh) ObserveEverywhere(view *View) {
	need := 1 / view.Allowed(m.Box.Diagonal()/10)
	m.viewers.rest.need, m.viewers.rest.priority = max(m.viewers.rest.need, need), max(m.viewers.rest.priority, need)
}

func (p *Pool) weigh(need float64, inView bool) (float64, float64) {
	if inView {
		return need, need
	}
	return need * p.outOfView, need * p.outOfView * outOfViewPriority
}

// judge sets the need and the priority of a mesh's streamed pages. Neither is less for a group than for one under it.
func (p *Pool) judge(m *Mesh) {
	for i := range m.pages[:m.fixed] {
		g, need, priority := &m.Hierarchy.Groups[i], m.viewers.rest.need, m.viewers.rest.priority
		for _, v := range m.viewers.nearest {
			if v.Transform == nil {
				break
			}
			centre, radius := v.Sphere(g.Bounds)
			own, weighed := p.weigh(v.Scale/p.view.Allowed(max(centre.Sub(p.view.Eye).Len()-radius, v.distance)), SphereIntersects(centre, radius, p.frustum[:], p.origin))
			need, priority = max(need, own), max(priority, weighed)
		}
		m.pages[i].need, m.pages[i].priority = float32(need)*g.Error, float32(min(priority*float64(g.Error), math.MaxFloat32))
	}
}
