package render_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// lumpRadius is that of a lumpy ball in a direction.
func lumpRadius(d scarp.Vec3) float64 {
	return 1 + 0.08*math.Sin(5*d.X)*math.Sin(6*d.Y+1)*math.Cos(4*d.Z) + 0.01*math.Sin(23*d.X+17*d.Z)*math.Sin(19*d.Y)
}

// distanceToLump returns how far a point is from that ball's surface, to first order.
func distanceToLump(p scarp.Vec3) float64 {
	const h = 1e-4
	f := func(q scarp.Vec3) float64 { return q.Len() - lumpRadius(q.Unit()) }
	gradient := v3(f(p.Add(v3(h, 0, 0)))-f(p), f(p.Add(v3(0, h, 0)))-f(p), f(p.Add(v3(0, 0, h)))-f(p)).Scale(1 / h)
	return math.Abs(f(p)) / gradient.Len()
}

// lump returns the ball with 12 n² triangles. Each sixth of it is an island of UVs.
func lump(n int) *mesh.Mesh {
	m := &mesh.Mesh{HasUV: true}
	for side := range 6 {
		first := uint32(len(m.Vertices))
		for i := range (n + 1) * (n + 1) {
			column, row := i%(n+1), i/(n+1)
			var p [3]float64
			sign := float64(1 - 2*(side/3))
			p[side%3], p[(side+1)%3], p[(side+2)%3] = sign*float64(n), sign*float64(2*column-n), float64(2*row-n)
			d := v3(p[0], p[1], p[2]).Unit()
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: d.Scale(lumpRadius(d)).Float32(), UV: [2]float32{float32(column) / float32(n), float32(row) / float32(n)}})
			if a, down := first+uint32(i), uint32(n+1); column < n && row < n {
				m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{a, a + 1, a + down + 1}, Sides: 3}, mesh.Face{Corners: [4]uint32{a, a + down + 1, a + down}, Sides: 3})
			}
		}
	}
	m.GenerateNormals(180)
	m.GenerateTangents()
	return m
}

var (
	largeLump = sync.OnceValue(func() *mesh.Mesh { return lump(100) })
	smallLump = sync.OnceValue(func() *mesh.Mesh { return lump(20) })
)

// lumpErrors returns the error in pixels of each pixel that shows the ball, and how many show the sky although their rays pass well within it.
func lumpErrors(scene *scarp.Scene, positions *scarp.Floats) (errors []float64, holes int) {
	eye, angle := scene.Camera.Eye, pixelAngle(scene.Camera, positions.Height)
	for y := range positions.Height {
		for x := range positions.Width {
			if p := positions.At(x, y); !isSky(p) {
				errors = append(errors, distanceToLump(vecOf(p))/(angle*vecOf(p).Sub(eye).Len()))
				continue
			}
			ray := rayThrough(scene.Camera, positions.Width, positions.Height, float64(x)+0.5, float64(y)+0.5).Unit()
			if along := -eye.Dot(ray); along > 0 {
				if nearest := eye.Add(ray.Scale(along)); nearest.Len() < lumpRadius(nearest.Unit())-2*angle*along {
					holes++
				}
			}
		}
	}
	return errors, holes
}

// clusterTriangles returns how many of the last frame's triangles are clusters', and how many there are in all.
func clusterTriangles(t *testing.T, r *scarp.Renderer) (ofClusters, all int) {
	vertices, indices, err := lastTriangles(r)
	if err != nil {
		t.Fatal(err)
	}
	for triangle := range slices.Chunk(indices, 3) {
		if vertices[triangle[0]].Root == gpuscene.ClusterRoot {
			ofClusters++
		}
	}
	return ofClusters, len(indices) / 3
}

func TestClustersKeepTheErrorBound(t *testing.T) {
	scene, r := objectScene(objectOf(largeLump())), newRenderer(t)
	previous := 2 * len(largeLump().Faces)
	for _, distance := range []float64{1.5, 4, 16, 64} {
		scene.Camera = scarp.Camera{Eye: v3(0.5, 0.3, 0.8).Unit().Scale(distance), FOV: 50}
		errors, holes := lumpErrors(scene, must(r.Floats(scene, scarp.Position, 320, 240)))
		stats := must(r.Stats())
		t.Logf("from %g m: %d triangles, and 99%% within %.2f px", distance, stats.TrianglesEmitted, percentile(errors, 0.99))
		if fractionWithin(errors, 1) < 0.99 || fractionWithin(errors, 2) < 0.999 || holes > 0 || stats.ErrorPxAchieved != 1 {
			t.Errorf("from %g m: %d holes, and an error of %g px is reported", distance, holes, stats.ErrorPxAchieved)
		}
		if distance > 4 && 2*stats.TrianglesEmitted > previous {
			t.Errorf("from %g m there are still %d triangles", distance, stats.TrianglesEmitted)
		}
		previous = stats.TrianglesEmitted
	}
}

func TestSimplifiedOriginalAndDisplacedPartsMeet(t *testing.T) {
	stones := cobbles(0.1, 0.002)
	object := objectAt(largeLump(), mesh.Translate(30, 2, -7).Mul(mesh.Rotate([3]float64{1, 2, 3}, 40)), stones)
	scene, r := objectScene(object), newRenderer(t)
	scene.Culling = tess.Culling{}
	for _, c := range []struct {
		height    float64
		smoothing tess.Smoothing
		budget    int
	}{{0.15, tess.Flat, 3e6}, {0.3, tess.Flat, 3e6}, {0.15, tess.Flat, 20_000}, {20, tess.Flat, 3e6}} {
		scene.Camera = scarp.Camera{Eye: v3(30, 3.1+c.height, -7), Target: v3(30.5, 2, -7), FOV: 50}
		scene.Tessellation.Smoothing, scene.Tessellation.Budget = c.smoothing, c.budget
		must(r.Floats(scene, scarp.Position, 200, 150))
		unpaired := len(unpairedEdges(t, r))
		ofClusters, all := clusterTriangles(t, r)
		t.Logf("%+v: %d of %d triangles are clusters'", c, ofClusters, all)
		if unpaired > 0 || ofClusters == 0 || (ofClusters == all) != (c.height == 20) {
			t.Errorf("%+v: %d edges are open", c, unpaired)
		}
	}
}

func TestClustersStreamIntoASmallPool(t *testing.T) {
	scene, r := objectScene(objectOf(largeLump())), newLiveView(t)
	scene.Render.GeometryMB = 2
	for i := range 12 {
		sin, cos := math.Sincos(float64(i) / 2)
		scene.Camera = scarp.Camera{Eye: v3(cos, 0.2, sin).Scale(1.3), FOV: 20}
		for r.draw(t, scene, scarp.Position); !r.Converged(); {
			r.draw(t, scene, scarp.Position)
		}
		live := must(liveFloats(r.Renderer, scene, scarp.Position, 203, 117))
		if errors, holes := lumpErrors(scene, live); holes > 0 || fractionWithin(errors, 1.2) < 0.99 { // the source's own error shows from here
			t.Fatalf("view %d: %d holes, and 99%% within %.2f px", i, holes, percentile(errors, 0.99))
		}
	}
	// Detail that cannot fit is reported, and leaves no crack.
	scene.Culling, scene.Tessellation.ErrorPx, scene.Camera.Eye = tess.Culling{}, 0.01, v3(0, 0, 3)
	streamed := must(r.Floats(scene, scarp.Position, 200, 150))
	_, all := clusterTriangles(t, r.Renderer)
	if unpaired := len(unpairedEdges(t, r.Renderer)); unpaired > 0 || all >= len(largeLump().Faces) || must(r.Stats()).ErrorPxAchieved <= 0.01 {
		t.Errorf("%d edges of %d triangles are open, at an error of %g px", unpaired, all, must(r.Stats()).ErrorPxAchieved)
	}
	if changed := countChangedPositions(streamed, must(newRenderer(t).Floats(scene, scarp.Position, 200, 150))); changed > 0 {
		t.Errorf("%d pixels of a still depend on earlier frames", changed)
	}
}

// lumpField returns a square of balls, 3 m apart, whose first is at the origin.
func lumpField(side int) *scarp.Scene {
	var objects []*scarp.Object
	for i := range side * side {
		objects = append(objects, objectAt(smallLump(), mesh.Translate(3*float64(i%side), 0, -3*float64(i/side))))
	}
	scene := objectScene(objects[0])
	scene.Objects, scene.Camera = objects, scarp.Camera{Eye: v3(-4, 5, 4), Target: v3(20, 0, -20), FOV: 50}
	return scene
}

func TestAnyNumberOfTrianglesIsDrawn(t *testing.T) {
	const width, height = 240, 135
	scene, r := lumpField(200), newRenderer(t) // 192 million
	for _, budget := range []int{3_000_000, 150_000, 1} {
		scene.Tessellation.Budget = budget
		positions := must(r.Floats(scene, scarp.Position, width, height))
		stats := must(r.Stats())
		var errors []float64
		for y := range height {
			for x := range width {
				if p := vecOf(positions.At(x, y)); !math.IsNaN(p.X) {
					local := v3(math.Remainder(p.X, 3), p.Y, math.Remainder(p.Z, 3))
					errors = append(errors, distanceToLump(local)/(pixelAngle(scene.Camera, height)*p.Sub(scene.Camera.Eye).Len()))
				}
			}
		}
		t.Logf("a budget of %d: %+v; 99%% within %.2f px", budget, stats, percentile(errors, 0.99))
		if len(errors) < width*height/3 || fractionWithin(errors, stats.ErrorPxAchieved) < 0.99 || budget > 1 && stats.TrianglesEmitted > budget {
			t.Errorf("a budget of %d: %d pixels are covered", budget, len(errors))
		}
	}

	scene.Tessellation.Budget = 3_000_000
	for _, i := range []int{0, 205, 39_999} {
		at := scene.Objects[i].Transform.Apply([3]float64{})
		scene.Camera = telephoto(v3(at[0], 0, at[2]), v3(at[0], 60, at[2]+1))
		if hit := must(r.Pick(scene, 33, 33, 16, 16)); hit == nil || hit.Object != scene.Objects[i] {
			t.Errorf("over object %d, the middle pixel shows %+v", i, hit)
		}
	}
}

func TestOcclusionCullingOfClustersLosesNothing(t *testing.T) {
	scene, culled, plain := lumpField(60), newRenderer(t), newRenderer(t)
	scene.Objects = append(scene.Objects, objectAt(largeLump(), mesh.Translate(9, 0, -9).Mul(mesh.Scale(5, 5, 5))))
	var with, without int
	for frame := range 8 {
		scene.Camera = scarp.Camera{Eye: v3(-4+0.25*float64(frame), 0.5, 4), Target: v3(20, 0, -20), FOV: 50}
		scene.Objects[61].Transform[13] = 0.3 * float64(frame)
		scene.Culling.Occlusion = true
		got := must(livePositions(culled, scene, 240, 135))
		scene.Culling.Occlusion = false
		if changed := countChangedPositions(got, must(livePositions(plain, scene, 240, 135))); changed > 0 {
			t.Errorf("frame %d: %d pixels differ", frame, changed)
		}
		with, without = must(culled.Stats()).TrianglesEmitted, must(plain.Stats()).TrianglesEmitted
	}
	if 2*with > without {
		t.Errorf("%d of %d triangles are left", with, without)
	}
}

func TestEachObjectHasItsColour(t *testing.T) {
	r := newRenderer(t)
	for _, scene := range []*scarp.Scene{lumpField(1), lumpField(3)} { // for the tessellator, and for clusters
		scene.Camera = lookingDown(0, 0)
		scene.Camera.Eye.Y = 10
		white := centerPixel(r, scene, scarp.Albedo)
		scene.Objects[0].Color = &[3]float64{1, 0.5, 0}
		if got := centerPixel(r, scene, scarp.Albedo); !near(got, v3(white.X, white.Y/2, 0), 0.005) {
			t.Errorf("%d objects: the albedo is %v, and was %v", len(scene.Objects), got, white)
		}
		scene.Objects[0].Color[1] = math.NaN()
		if _, err := r.Floats(scene, scarp.Albedo, 8, 8); err == nil {
			t.Error("a colour of NaN was accepted")
		}
	}
}
