package render_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gltfcheck"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

type exportedTriangle [3][3]float32

func exportedTriangles(model *mesh.Model) (triangles []exportedTriangle) {
	m := model.Meshes[0]
	for _, f := range m.Faces {
		triangles = append(triangles, exportedTriangle{m.Vertices[f.Corners[0]].Position, m.Vertices[f.Corners[1]].Position, m.Vertices[f.Corners[2]].Position})
	}
	return triangles
}

// exportedOpenEdges counts the edges that are used more often in one direction than in the other.
func exportedOpenEdges(model *mesh.Model) (open int) {
	balance := map[[2][3]float32]int{}
	for _, t := range exportedTriangles(model) {
		for k := range t {
			if a, b := t[k], t[(k+1)%3]; slices.Compare(a[:], b[:]) < 0 {
				balance[[2][3]float32{a, b}]++
			} else {
				balance[[2][3]float32{b, a}]--
			}
		}
	}
	for _, excess := range balance {
		if excess != 0 {
			open++
		}
	}
	return open
}

// exportedVolume returns the signed volume, which is positive for a closed mesh that faces outward.
func exportedVolume(model *mesh.Model) (volume float64) {
	for _, t := range exportedTriangles(model) {
		volume += vecOf(t[0]).Dot(vecOf(t[1]).Cross(vecOf(t[2]))) / 6
	}
	return volume
}

func singleObjectScene(m *mesh.Mesh, transform mesh.Transform, mat material.Material) *scarp.Scene {
	return must(scarp.NewScene(nil, &scarp.Object{Mesh: m, Transform: transform, Materials: []material.Material{mat}}))
}

// checkExportsAreClosed displaces a closed model under every partition and smoothing.
func checkExportsAreClosed(t *testing.T, r *scarp.Renderer, model *mesh.Model, mat material.Material) {
	lo, hi := model.Bounds()
	size := max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])
	mat.TileSize, mat.Relief = size, size/20
	objects := scarp.ObjectsOf(model)
	for _, object := range objects {
		object.Materials = []material.Material{mat}
	}
	scene := must(scarp.NewScene(nil, objects...))
	scene.Tessellation.Budget, scene.Tessellation.ErrorPx = 200_000, 0.7 // fine enough to divide every model
	scene.Tessellation.Factor = min(max(math.Sqrt(8000/float64(model.Triangles())), 1.3), 9.3)
	for _, smoothing := range []tess.Smoothing{tess.Flat, tess.Phong, tess.PN} {
		for _, mode := range []tess.Mode{tess.ModeUniform, tess.ModeError} {
			for _, partition := range []tess.Partition{tess.FractionalOdd, tess.FractionalEven, tess.Integer, tess.Pow2} {
				scene.Tessellation.Smoothing, scene.Tessellation.Mode, scene.Tessellation.Partition = smoothing, mode, partition
				out := must(r.Export(scene, scarp.ExportOptions{Width: 128, Height: 128}))
				if open, volume := exportedOpenEdges(out), exportedVolume(out); open != 0 || volume <= 0 || out.Triangles() <= model.Triangles() {
					t.Errorf("%s, %s, %s: %d open edges, volume %g, %d triangles from %d", smoothing, mode, partition, open, volume, out.Triangles(), model.Triangles())
				}
			}
		}
	}
}

func TestExportedRealMeshesAreClosed(t *testing.T) {
	rocks, r := grayRocks(t), newRenderer(t)
	for _, name := range []string{"Box.glb", "spot/spot_control_mesh.obj", "spot/spot_quadrangulated.obj", "spot/spot_triangulated.obj", "featuretype.STL"} {
		t.Run(name, func(t *testing.T) {
			checkExportsAreClosed(t, r, must(meshfile.Read(os.DirFS(realdata.Path(t, "meshes")), name)), rocks)
		})
	}
	t.Run("sphere", func(t *testing.T) { checkExportsAreClosed(t, r, mesh.NewModel(mesh.Sphere(1)), rocks) })
}

func TestExportedShapesAreClosed(t *testing.T) {
	r, byUV := newRenderer(t), cobbles(1, 1)
	byUV.UV.Scale = [2]float64{1.3, 0.8} // so that heights disagree across every seam
	projected := byUV
	projected.Mapping = material.MappingTriplanar
	t.Run("sphere", func(t *testing.T) { checkExportsAreClosed(t, r, mesh.NewModel(mesh.Sphere(1)), byUV) })
	t.Run("box", func(t *testing.T) { checkExportsAreClosed(t, r, mesh.NewModel(mesh.Box(1)), byUV) })
	t.Run("projected torus", func(t *testing.T) { checkExportsAreClosed(t, r, mesh.NewModel(mesh.Torus(1, 0.4)), projected) })
}

func TestExportIsInWorldSpaceAndFacesOutward(t *testing.T) {
	r := newRenderer(t)
	for name, mirror := range map[string]float64{"upright": 1, "mirrored": -1} {
		scene := singleObjectScene(mesh.Box(1), mesh.Translate(10, 20, 30).Mul(mesh.Scale(2*mirror, 3, 4)), material.New(nil))
		scene.Camera.Target = scene.Camera.Eye.Scale(2).Sub(scene.Camera.Target) // looking away
		out := must(r.Export(scene, scarp.ExportOptions{}))
		if lo, hi := out.Bounds(); lo != [3]float64{9, 18.5, 28} || hi != [3]float64{11, 21.5, 32} {
			t.Errorf("%s: bounds %v to %v", name, lo, hi)
		}
		if volume := exportedVolume(out); math.Abs(volume-24) > 1e-3 {
			t.Errorf("%s: volume %g, want 24", name, volume)
		}
		for _, v := range out.Meshes[0].Vertices {
			if n := vecOf(v.Normal); n.Dot(vecOf(v.Position).Sub(v3(10, 20, 30))) < 0.99 || max(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z)) < 0.999 {
				t.Fatalf("%s: the normal at %v is %v", name, v.Position, v.Normal)
			}
		}
	}
}

func TestExportFollowsTheCameraUnlessGivenATolerance(t *testing.T) {
	r, scene := newRenderer(t), singleObjectScene(mesh.Plane(2), mesh.Identity(), cobbles(1, 0.1))
	count := func(height, tolerance float64) int {
		scene.Camera.Eye = v3(0, height, 1)
		return must(r.Export(scene, scarp.ExportOptions{Tolerance: tolerance, Width: 200, Height: 200})).Triangles()
	}
	if near, far := count(1, 0), count(10, 0); near < 4*far {
		t.Errorf("%d triangles from near and %d from far", near, far)
	}
	if near, far := count(1, 0.01), count(10, 0.01); near != far {
		t.Errorf("with a tolerance, %d triangles from near and %d from far", near, far)
	}
	scene.Camera.Eye, scene.Tessellation.Budget = v3(0, 1, 1), 500
	if out := must(r.Export(scene, scarp.ExportOptions{})); len(out.Notes) != 1 || !strings.Contains(out.Notes[0], "budget") {
		t.Errorf("the budget bound, and the notes are %q", out.Notes)
	}
}

// maxExportedError returns the greatest vertical distance from a height sample to the mesh.
// It is infinite if the mesh does not cover every sample.
func maxExportedError(ground *terrain.Terrain, model *mesh.Model) float64 {
	width, height := ground.Grid.Size()
	errors := slices.Repeat([]float64{math.NaN()}, width*height)
	for _, t := range exportedTriangles(model) {
		var x, z [3]float64 // in cells
		for k, p := range t {
			x[k], z[k] = float64(p[0])/ground.CellSize[0]+float64(width-1)/2, float64(p[2])/ground.CellSize[1]+float64(height-1)/2
		}
		area := (x[1]-x[0])*(z[2]-z[0]) - (x[2]-x[0])*(z[1]-z[0])
		for row := max(int(slices.Min(z[:])), 0); row <= min(int(slices.Max(z[:]))+1, height-1); row++ {
			for column := max(int(slices.Min(x[:])), 0); column <= min(int(slices.Max(x[:]))+1, width-1); column++ {
				dx, dz := float64(column)-x[0], float64(row)-z[0]
				b, c := (dx*(z[2]-z[0])-dz*(x[2]-x[0]))/area, (dz*(x[1]-x[0])-dx*(z[1]-z[0]))/area
				if min(b, c, 1-b-c) < -1e-6 {
					continue
				}
				y := (1-b-c)*float64(t[0][1]) + b*float64(t[1][1]) + c*float64(t[2][1])
				if off := math.Abs(y - float64(ground.Grid.At(column, row))*ground.HeightScale); !(errors[row*width+column] > off) {
					errors[row*width+column] = off
				}
			}
		}
	}
	if slices.ContainsFunc(errors, math.IsNaN) {
		return math.Inf(1)
	}
	return slices.Max(errors)
}

func TestExportedPyreneesKeepTheTolerance(t *testing.T) {
	const side, tolerance, martini = 1025, 10, 290_014 // the triangle count of Mapbox's Martini at that tolerance
	whole, values := pyrenees(t), make([]float32, side*side)
	for i := range values {
		values[i] = whole.Grid.At(i%side, i/side)
	}
	ground := terrain.New(must(terrain.NewGrid(side, side, values)), 30, 0.3048)
	out := must(newRenderer(t).Export(sceneOf(ground), scarp.ExportOptions{Tolerance: tolerance}))
	worst := maxExportedError(ground, out)
	t.Logf("%d triangles, %.2f times Martini's; the worst sample is %.3f m off", out.Triangles(), float64(out.Triangles())/martini, worst)
	if worst > tolerance || out.Triangles() > 2*martini {
		t.Error("want at most 10 m, and at most twice Martini's")
	}
}

func TestExportedTerrainKeepsTheTolerance(t *testing.T) {
	r := newRenderer(t)
	for name, ground := range map[string]*terrain.Terrain{"noise": noisyTerrain(), "cliff": cliffTerrain()} {
		for _, tolerance := range []float64{20, 4} {
			out := must(r.Export(sceneOf(ground), scarp.ExportOptions{Tolerance: tolerance}))
			if worst := maxExportedError(ground, out); worst > tolerance {
				t.Errorf("%s at %g m: a sample is %g m off", name, tolerance, worst)
			}
		}
	}
}

// The error of a material's relief is the shortest distance to the true surface. On terrain the vertical distance
// must keep the tolerance too.
func TestExportedReliefKeepsTheTolerance(t *testing.T) {
	const tolerance = 0.01
	mat := cobbles(1, 0.15)
	mat.Mapping = material.MappingTriplanar
	onTerrain := sceneOf(flatTerrain(9, 0.25), terrain.Layer{Material: mat})
	r, truth, random := newRenderer(t), newTrueSurface(onTerrain.Terrain), rand.New(rand.NewPCG(3, 4))
	for name, scene := range map[string]*scarp.Scene{"mesh": singleObjectScene(mesh.Plane(2), mesh.Identity(), mat), "terrain": onTerrain} {
		triangles := exportedTriangles(must(r.Export(scene, scarp.ExportOptions{Tolerance: tolerance})))
		var worst, worstVertical float64
		for range 50_000 {
			corners, u, v := triangles[random.IntN(len(triangles))], math.Sqrt(random.Float64()), random.Float64()
			p := vecOf(corners[0]).Scale(1 - u).Add(vecOf(corners[1]).Scale(u * v)).Add(vecOf(corners[2]).Scale(u * (1 - v)))
			worst, worstVertical = max(worst, truth.distance(p, worst)), max(worstVertical, math.Abs(truth.point(p.X, p.Z).Y-p.Y))
		}
		t.Logf("%s: %d triangles; worst %.2f tolerances, and vertically %.2f", name, len(triangles), worst/tolerance, worstVertical/tolerance)
		if worst > tolerance || (name == "terrain" && worstVertical > tolerance) {
			t.Errorf("%s: the tolerance is not kept", name)
		}
	}
}

func TestExportInChunksEqualsExportInOne(t *testing.T) {
	const budget = 40_000
	r := newRenderer(t)
	for name, c := range map[string]struct {
		scene     *scarp.Scene
		tolerance float64
	}{
		"terrain": {sceneOf(noisyTerrain()), 2},
		"sphere":  {singleObjectScene(mesh.Sphere(1), mesh.Translate(5, -3, 40), cobbles(1, 0.2)), 0.005},
	} {
		sorted := func() []exportedTriangle {
			triangles := exportedTriangles(must(r.Export(c.scene, scarp.ExportOptions{Tolerance: c.tolerance})))
			slices.SortFunc(triangles, func(a, b exportedTriangle) int {
				return slices.CompareFunc(a[:], b[:], func(p, q [3]float32) int { return slices.Compare(p[:], q[:]) })
			})
			return triangles
		}
		whole := sorted()
		if len(whole) < 2*budget || len(whole) > c.scene.Tessellation.Budget/2 {
			t.Fatalf("%s: %d triangles are too few or too many to test chunking", name, len(whole))
		}
		c.scene.Tessellation.Budget = budget
		if chunked := sorted(); !slices.Equal(whole, chunked) {
			t.Errorf("%s: the %d triangles in chunks are not the %d in one", name, len(chunked), len(whole))
		}
	}
}

func TestExportedSolidIsClosed(t *testing.T) {
	r := newRenderer(t)
	hills := noisyTerrain()
	for name, scene := range map[string]*scarp.Scene{"bare": sceneOf(cliffTerrain()), "with relief": sceneOf(hills, terrain.Layer{Material: cobbles(200, 5)})} {
		if open := must(r.Export(scene, scarp.ExportOptions{Tolerance: 8})); exportedOpenEdges(open) == 0 {
			t.Errorf("%s: the terrain is closed without being asked", name)
		}
		out := must(r.Export(scene, scarp.ExportOptions{Tolerance: 8, Solid: true}))
		lo, _ := out.Bounds()
		width, depth := scene.Terrain.Extent()
		_, _, mean := scene.Terrain.Grid.Summary()
		want := width * depth * (mean - lo[1])
		if open, volume := exportedOpenEdges(out), exportedVolume(out); open != 0 || math.Abs(volume/want-1) > 0.02 {
			t.Errorf("%s: %d open edges, and a volume of %g for %g", name, open, volume, want)
		}
	}
}

func TestExportRefusesInvalidOptions(t *testing.T) {
	r, scene := newRenderer(t), singleObjectScene(mesh.Box(1), mesh.Identity(), material.New(nil))
	for _, c := range []struct {
		options scarp.ExportOptions
		want    string
	}{
		{scarp.ExportOptions{Solid: true}, "terrain"},
		{scarp.ExportOptions{Tolerance: -1}, "tolerance"},
		{scarp.ExportOptions{Tolerance: math.NaN()}, "tolerance"},
		{scarp.ExportOptions{Width: -4}, "pixels"},
	} {
		if _, err := r.Export(scene, c.options); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c.options, err)
		}
	}
}

// exportAsGLB exports a scene as GLB, validates the file, and returns the first mesh and material read back from it.
func exportAsGLB(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, solid bool) (*mesh.Mesh, mesh.Material) {
	t.Helper()
	scene.Tessellation.Mode = tess.ModeUniform
	var file bytes.Buffer
	if err := gltf.Write(&file, must(r.Export(scene, scarp.ExportOptions{Solid: solid}))); err != nil {
		t.Fatal(err)
	}
	gltfcheck.Validate(t, file.Bytes())
	model := must(gltf.Read(fstest.MapFS{"a.glb": {Data: file.Bytes()}}, "a.glb"))
	return model.Meshes[0], model.Materials[0]
}

// exportedTexel returns the 8-bit colour of a texture's first texel, or black if there is no texture.
func exportedTexel(texture *mesh.Texture) [3]uint32 {
	if texture == nil {
		return [3]uint32{}
	}
	r, g, b, _ := texture.Image.At(0, 0).RGBA()
	return [3]uint32{r >> 8, g >> 8, b >> 8}
}

// rampMaterial returns an orange material that has every map. Its height rises by 0.5 along U, or along X if projected.
func rampMaterial() material.Material {
	ramp := heightImage(64, func(u, _ float64) float64 { return u })
	m := material.New(&material.Set{
		Albedo: solid(255, 188, 0), Height: ramp, Normal: solid(128, 100, 250), DirectX: true,
		Occlusion: solid(200, 200, 200), Roughness: solid(102, 102, 102), Metallic: solid(51, 51, 51),
	})
	m.Relief, m.Variation, m.Color = 1, 0, [3]float64{0.5, 1, 1}
	m.UV = material.Placement{Scale: [2]float64{0.5, 2}, Offset: [2]float64{0.25, 0}, WrapU: material.Clamp, WrapV: material.Mirror}
	return m
}

func TestExportKeepsMapsAndAppliesEachSlopeOnce(t *testing.T) {
	r, mat := newRenderer(t), rampMaterial()
	for _, mat.Displace = range []bool{true, false} {
		m, out := exportAsGLB(t, r, singleObjectScene(mesh.Plane(1), mesh.Identity(), mat), false)
		slope, normalMap := 0.5, [3]uint32{}
		if !mat.Displace {
			slope, normalMap = 0, [3]uint32{128, 155, 250}
		}
		got := [][3]uint32{exportedTexel(out.AlbedoMap), exportedTexel(out.NormalMap), exportedTexel(out.MetallicRoughnessMap), exportedTexel(out.OcclusionMap)}
		if want := [][3]uint32{{255, 188, 0}, normalMap, {200, 102, 51}, {200, 102, 51}}; !slices.Equal(got, want) {
			t.Fatalf("displace %v: the maps hold %v, want %v", mat.Displace, got, want)
		}
		if a := out.AlbedoMap; a.Scale != mat.UV.Scale || a.Offset != mat.UV.Offset || a.WrapU != mesh.WrapClamp || a.WrapV != mesh.WrapMirror {
			t.Errorf("the albedo has scale %v, offset %v and wraps %v, %v", a.Scale, a.Offset, a.WrapU, a.WrapV)
		}
		if !m.HasUV || m.HasColor || out.BaseColor != [4]float64{0.5, 1, 1, 1} {
			t.Errorf("UVs %v, vertex colours %v, base colour %v", m.HasUV, m.HasColor, out.BaseColor)
		}
		for _, v := range m.Vertices {
			u, w := float64(v.UV[0])-0.5, float64(v.UV[1])-0.5
			if vecOf(v.Position).Sub(v3(u, slope*u, w)).Len() > 0.002 || vecOf(v.Normal).Dot(v3(-slope, 1, 0).Unit()) < 0.999 {
				t.Fatalf("displace %v: at UV %v the position is %v and the normal %v", mat.Displace, v.UV, v.Position, v.Normal)
			}
		}
	}
}

func TestExportBakesProjectedMaterials(t *testing.T) {
	r, mat := newRenderer(t), rampMaterial()
	mat.Mapping, mat.Relief = material.MappingTriplanar, 0.01
	for name, scene := range map[string]*scarp.Scene{
		"mesh":    singleObjectScene(mesh.Sphere(1), mesh.Identity(), mat),
		"terrain": sceneOf(flatTerrain(5, 0.5), terrain.Layer{Material: mat}),
	} {
		m, out := exportAsGLB(t, r, scene, scene.Terrain != nil)
		if m.HasUV || out.AlbedoMap != nil || out.NormalMap != nil || out.BaseColor != [4]float64{1, 1, 1, 1} {
			t.Errorf("%s: UVs %v, material %+v", name, m.HasUV, out)
		}
		if math.Abs(out.Roughness-0.4)+math.Abs(out.Metallic-0.2) > 1e-3 {
			t.Errorf("%s: roughness %g and metallic %g are not the means of their maps", name, out.Roughness, out.Metallic)
		}
		for _, f := range m.Faces {
			if c := m.Vertices[f.Corners[0]].Color; f.Material == 0 && vecOf([3]float32(c[:3])).Sub(v3(0.5, 0.503, 0)).Len() > 0.01 {
				t.Fatalf("%s: a vertex has the colour %v", name, c)
			}
		}
	}
}

func TestExportedTerrainHasOneVertexAPosition(t *testing.T) {
	ground := noisyTerrain()
	m := must(newRenderer(t).Export(sceneOf(ground, twoLayers(ground)...), scarp.ExportOptions{Tolerance: 10})).Meshes[0]
	positions := map[[3]float32]bool{}
	for _, v := range m.Vertices {
		positions[v.Position] = true
	}
	if len(positions) != len(m.Vertices) {
		t.Errorf("%d vertices at %d positions", len(m.Vertices), len(positions))
	}
}
